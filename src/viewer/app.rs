//! The viewer in a window: ties input, files, jobs, drawing and panels together.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2, Vec3};
use web_time::Instant;

use super::bindings::{self, Action};
use super::camera::Camera;
use super::draw::Painter;
use super::export::{self, Export};
use super::files::Files;
use super::input::{Click, Mouse, Surroundings};
use super::jobs::{Done, Jobs};
use super::motion::Motion;
use super::overlay::Overlay;
use super::pace::Pace;
use super::panels::{self, Panels, Status};
use super::panes::pane_at;
use super::playlist::Playlist;
use super::scene::Scene;
use super::state::{State, Switch};
use super::{Host, Message, View, blank};
use crate::legacy::Context;
use crate::source::File;
use crate::window::{App, AppResult, Event, Key, Window};

/// How long a passing message stays.
const NOTICE_TIME: Duration = Duration::from_secs(4);
/// In points: how near a vertex must be for a measurement to snap to it.
const SNAP_REACH: f32 = 10.0;
/// How often a progress bar moves.
const PROGRESS_STEP: Duration = Duration::from_millis(100);
/// How long after its last frame the viewer gives back the memory that it has freed.
const RELEASE_DELAY: Duration = Duration::from_secs(1);

/// The viewer in a window. Give it to [`window::run`](crate::window::run).
///
/// A host with work of its own, such as opening [dropped files](Event::FileDropped), wraps it in another [`App`].
/// What it asks for between events begins with the next one that it passes on.
pub struct Viewer {
    scene: Scene,
    files: Files,
    jobs: Jobs,
    mouse: Mouse,
    motion: Motion,
    pace: Pace,
    /// That of the picture on show.
    drawn_camera: Camera,
    painter: Painter,
    overlay: Overlay,
    panels: Panels,
    /// One recipe is made at a time, so that dragging a slider queues no work that is already out of date.
    is_making: bool,
    /// The last thing made has been drawn.
    is_drawn: bool,
    is_refining: bool,
    is_measuring: bool,
    is_choosing: bool,
    export: Option<Export>,
    /// The first picture of a model has yet to be checked for showing nothing.
    is_unseen: bool,
    held_keys: HashSet<Key>,
    notice: Option<(String, Instant)>,
    release_time: Option<Instant>,
}

impl Viewer {
    /// A viewer that invites the user to drop a file, until it is given some to [`open`](Self::open).
    pub fn new(host: Arc<dyn Host>, view: &View, window: &Window) -> Self {
        let overlay = Overlay::new(host.clone());
        let (scene, jobs) = (Scene::new(view.state()), Jobs::new(host, window.waker()));
        let (mouse, motion, pace, drawn_camera, painter, panels) = Default::default();
        let [is_making, is_drawn, is_refining, is_measuring, is_choosing, is_unseen] = [false; 6];
        Self {
            scene,
            files: Files::default(),
            jobs,
            mouse,
            motion,
            pace,
            drawn_camera,
            painter,
            overlay,
            panels,
            is_making,
            is_drawn,
            is_refining,
            is_measuring,
            is_choosing,
            export: None,
            is_unseen,
            held_keys: HashSet::new(),
            notice: None,
            release_time: None,
        }
    }

    /// Adds to the files that the user steps through, and goes to the first of them.
    pub fn open(&mut self, files: Vec<File>) {
        if !files.is_empty() {
            self.files.playlist.add(files);
            self.files.reload(false);
        }
    }

    /// Loads what is on show again, and keeps the camera. A version that seems broken or half written is not taken.
    pub fn refresh(&mut self) {
        self.files.reload(true);
    }

    /// Shows the user a failure of the host's own, until the next file is loaded.
    pub fn alert(&mut self, reason: &str) {
        self.files.fail(reason.into(), &*self.jobs.host);
    }

    /// The [paths](File::path) of the models that are asked for, and of the libraries and textures of those on show.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let models = (0..self.scene.state.models_shown()).filter_map(|place| self.files.playlist.ahead(place));
        models.map(File::path).chain(self.scene.models().flat_map(|subject| subject.paths.iter().map(AsRef::as_ref)))
    }

    /// The file that is on show, or on its way.
    pub fn file(&self) -> Option<&File> {
        self.files.playlist.ahead(0)
    }

    /// Goes to one of the files that were opened.
    pub fn go_to(&mut self, file: &File) {
        if let Some(place) = self.files.playlist.files.iter().position(|known| known == file) {
            self.files.playlist.place = place;
            self.files.reload(false);
        }
    }

    /// The view as the user has it now. A viewer or a [`picture`](super::picture) that is given it shows the same.
    pub fn view(&self) -> View {
        let state = self.export.as_ref().and_then(Export::users_state).unwrap_or(&self.scene.state);
        // An animation is given as it started, without the noise that turning back leaves.
        let mut start = state.at_frame(0);
        if state.phase > 0.0 {
            for angle in [&mut start.camera.angles.x, &mut start.light.x] {
                *angle = (*angle * 10.0).round() / 10.0;
            }
        }
        View::of(&start)
    }

    /// The pixels left for the model, which reach the window's bottom left corner.
    fn stage_size(&self, window: &Window) -> [u32; 2] {
        let size = UVec2::from(window.size());
        let taken = panels::room_taken(&self.scene, size.as_vec2() / window.scale_factor()) * window.scale_factor();
        (size - taken.as_uvec2()).max(UVec2::ONE).into()
    }

    fn act(&mut self, action: Action, window: &mut Window) {
        match action {
            Action::Set(change) => self.scene.state.apply(change, self.scene.current().is_some_and(|it| it.is_flat)),
            Action::Step(by) => {
                self.files.playlist.add_neighbours();
                if self.files.playlist.files.len() > 1 {
                    self.files.playlist.step(by);
                    self.files.reload(false);
                }
            }
            Action::Open if std::mem::replace(&mut self.is_choosing, true) => {}
            Action::Open => {
                let (host, shown) = (self.jobs.host.clone(), self.file().cloned());
                self.jobs.spawn(move || Done::Chosen(host.choose_files(shown.as_ref())));
            }
            Action::CopyView => {
                let flags = export::flags(&self.scene);
                self.notify(match (!flags.is_empty()).then(|| self.jobs.host.copy(&flags)) {
                    None => "This is the default view, which needs no flags".into(),
                    Some(Ok(())) => format!("Copied {flags}"),
                    Some(Err(error)) => format!("Not copied ({error}): {flags}"),
                });
            }
            Action::Visit { is_forward } => _ = self.scene.visit(is_forward, None),
            Action::Reload => self.files.reload(false),
            Action::Fullscreen => window.set_fullscreen(!window.is_fullscreen()),
            Action::Screenshot => {
                self.export = Some(Export::screenshot(self.jobs.host.clone()));
                window.redraw();
            }
            Action::Record => {
                self.export =
                    Some(Export::animation(self.jobs.host.clone(), &self.scene.state, self.stage_size(window)));
                window.redraw();
            }
            Action::Back if self.scene.state.is_on(Switch::Help) => *self.scene.state.switch(Switch::Help) = false,
            Action::Back if self.scene.state.is_on(Switch::Fly) => *self.scene.state.switch(Switch::Fly) = false,
            Action::Back | Action::Quit if self.jobs.host.is_embedded() => {}
            Action::Back | Action::Quit => window.close(),
        }
    }

    fn receive(&mut self, done: Done, gl: &mut Context, window: &mut Window) -> AppResult {
        match done {
            Done::Loaded(loading, outcome) => {
                self.is_unseen = true;
                self.files.arrive(&loading, outcome, &mut self.scene, &*self.jobs.host);
            }
            Done::Made(recipe, made) => {
                (self.is_making, self.is_drawn) = (false, false);
                self.painter.add(gl, recipe, &made)?;
            }
            Done::Refined(recipe, refined) => {
                self.is_refining = false;
                // The picture stays the same, so it is not drawn again.
                return Ok(self.painter.refine(gl, &recipe, &refined)?);
            }
            Done::Picked(click, pick) => self.scene.apply_pick(click, pick),
            Done::Measured => self.is_measuring = false,
            Done::Chosen(files) => {
                self.is_choosing = false;
                match files {
                    Ok(files) => self.open(files),
                    Err(error) => self.notify(error.to_string()),
                }
            }
        }
        window.redraw();
        Ok(())
    }

    /// Starts whatever the state now calls for.
    fn start_jobs(&mut self, gl: &Context, window: &mut Window) {
        let now = Instant::now();
        self.files.start_loads(&self.jobs, &self.scene);
        let loading = self.files.loading.iter().flatten().map(|_| now + PROGRESS_STEP);
        self.notice.take_if(|(_, until)| *until <= now);
        if self.release_time.take_if(|time| *time <= now).is_some() {
            crate::huge_pages::release_free();
        }
        if self.pace.comes_to_rest(now) {
            window.redraw();
        }
        if self.export.is_some() {
            self.pace.demand_full();
        }
        window.set_sampling(self.pace.detail.sampling(&self.scene, gl.is_software()));
        let notice = self.notice.as_ref().map(|(_, until)| *until);
        if let Some(next) = loading.chain(notice).chain(self.pace.rest).chain(self.release_time).min() {
            window.wake_after(next.saturating_duration_since(now));
        }

        if let Some(recipe) = self.painter.missing(&self.scene).filter(|_| !self.is_making) {
            self.is_making = true;
            self.jobs.spawn(move || {
                let made = recipe.make().into_owned();
                Done::Made(recipe, made)
            });
        }
        // This waits for the picture, which would otherwise share the processor with it.
        let is_idle = self.is_drawn && !self.is_making && !self.is_refining;
        if let Some(recipe) = self.painter.unrefined(&self.scene).filter(|_| is_idle) {
            self.is_refining = true;
            self.jobs.refine(recipe);
        }
        let unmeasured = self.scene.current().cloned().filter(|subject| subject.measures.get().is_none());
        if let Some(subject) = unmeasured.filter(|_| self.scene.state.is_on(Switch::Inspector) && !self.is_measuring) {
            self.is_measuring = true;
            self.jobs.spawn(move || {
                subject.measure();
                Done::Measured
            });
        }
    }

    fn notify(&mut self, text: String) {
        let _ = self.jobs.host.report(Message::Note(&text));
        self.notice = Some((text, Instant::now() + NOTICE_TIME));
    }

    fn end_export(&mut self) {
        if let Some(state) = self.export.take().as_ref().and_then(Export::users_state) {
            self.scene.state = state.clone();
        }
    }

    /// Follows up whatever the user has changed since `before`, and says whether there is anything.
    fn note_changes(&mut self, before: &State, window: &mut Window) -> bool {
        if self.scene.state.has_moved_from(before) {
            self.pace.note_movement();
        }
        self.scene.keep_in_view(before, self.stage_size(window));
        (self.scene.state != *before).then(|| window.redraw()).is_some()
    }

    /// The point of the stage that the picture on show has at a pixel.
    fn seen_at(&self, gl: &mut Context, size: [u32; 2], pixel: Vec2) -> Option<Vec3> {
        let (pane, camera) = (pane_at(&self.scene.state, size, pixel), self.drawn_camera);
        let depths = gl.read_depths([pixel.x as i32, size[1] as i32 - 1 - pixel.y as i32, 1, 1]).ok()?;
        let depth = Some(f64::from(*depths.first()?) / f64::from(u32::MAX)).filter(|&depth| depth < 1.0 - 1e-7)?;
        let to_stage = (camera.projection(pane.aspect()).as_dmat4() * camera.view().as_dmat4()).inverse();
        Some(to_stage.project_point3(pane.place(pixel).as_dvec2().extend(2.0 * depth - 1.0)).as_vec3())
    }

    fn title(&self) -> String {
        let Playlist { files, place, .. } = &self.files.playlist;
        let Some(file) = self.files.playlist.ahead(0) else { return "wavelist".into() };
        let position = if files.len() > 1 { format!(" ({} of {})", place + 1, files.len()) } else { String::new() };
        format!("{file}{position} - wavelist")
    }
}

impl App for Viewer {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        let size = self.stage_size(window);
        window.set_title(&self.title());
        let start = Instant::now();
        if let Some(export) = &self.export {
            export.pose(&mut self.scene.state);
        } else if self.scene.current().is_some()
            && self.motion.step(&mut self.scene.state, window.modifiers().shift, start)
        {
            self.pace.note_movement();
            window.redraw();
        }
        self.scene.frame(size);
        self.drawn_camera = self.scene.state.camera;
        self.painter.draw(gl, &self.scene, size, self.pace.detail)?;
        gl.finish()?;
        self.pace.note_frame(start + self.painter.time_at_rest, Instant::now());
        self.is_drawn = true;
        self.release_time = cfg!(target_os = "linux").then(|| Instant::now() + RELEASE_DELAY);
        if self.is_unseen && self.painter.missing(&self.scene).is_none() {
            self.is_unseen = false;
            if let Some(warning) = blank::warning(&gl.read_pixels(0, 0, size[0], size[1])?, &self.scene) {
                let _ = self.jobs.host.report(Message::Note(&format!("warning: {warning}")));
                self.files.failure.get_or_insert(warning);
            }
            if self.files.loading.iter().all(Option::is_none) {
                let _ = self.jobs.host.report(Message::Shown);
            }
        }
        if let Some(export) = self.export.as_mut().filter(|_| self.painter.missing(&self.scene).is_none()) {
            if let Some(outcome) = export.take(gl, &self.scene, &self.painter, size).transpose() {
                self.end_export();
                self.notify(outcome.map_or_else(|error| error.to_string(), |name| format!("Saved {name}")));
            }
            window.redraw();
        }
        Ok(())
    }

    fn overlay(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        let before = self.scene.state.clone();
        let progress = self.export.as_ref().and_then(Export::progress);
        let status = Status {
            stage_size: self.stage_size(window),
            files: &self.files,
            drawn: &self.painter,
            is_busy: self.is_making,
            is_embedded: self.jobs.host.is_embedded(),
            notice: progress.as_deref().or(self.notice.as_ref().map(|(text, _)| text.as_str())),
        };
        let mut actions = Vec::new();
        let show = |context: &egui::Context| actions.extend(self.panels.show(context, &mut self.scene, &status));
        match self.overlay.run(gl, window.size(), window.scale_factor(), show)? {
            Some(Duration::ZERO) => window.redraw_overlay(),
            Some(delay) => window.wake_after(delay),
            None => {}
        }
        for action in actions {
            self.act(action, window);
        }
        self.note_changes(&before, window);
        self.start_jobs(gl, window);
        Ok(())
    }

    fn event(&mut self, event: Event, gl: &mut Context, window: &mut Window) -> AppResult {
        let is_recording = self.export.as_ref().and_then(Export::users_state).is_some();
        if is_recording && matches!(event, Event::KeyDown(_) | Event::MouseDown(_)) {
            self.end_export();
            self.notify("The recording has stopped".into());
            window.redraw();
            return Ok(());
        }
        let before = self.scene.state.clone();
        let is_for_panels = self.overlay.take(&event, window) && !self.mouse.is_dragging();
        let is_repeat = match event {
            Event::KeyDown(key) => !self.held_keys.insert(key),
            // Shift can make a key come up as another, so one that comes up frees all but the function keys.
            Event::KeyUp(key) => {
                self.held_keys.retain(|held| *held != key && matches!(held, Key::Function(_)));
                false
            }
            Event::FocusLost => {
                self.held_keys.clear();
                false
            }
            _ => false,
        };
        match &event {
            _ if is_for_panels => {}
            Event::KeyDown(Key::Function(_)) if self.jobs.host.is_embedded() => {}
            Event::MouseDown(_) | Event::Wheel(_) | Event::Pinch(_) if self.scene.current().is_none() => {}
            _ if self.motion.steer(&event, window, &mut self.scene.state) => {}
            &Event::KeyDown(key) => {
                let is_command =
                    (window.modifiers().control || window.modifiers().logo) && !self.jobs.host.is_embedded();
                let command = bindings::command(window.latin(key)).filter(|_| is_command);
                let action = window.shortcut(key).and_then(bindings::action).or(command);
                if let Some(it) = action.filter(|action| !is_repeat || action.repeats()) {
                    self.act(it, window);
                }
            }
            Event::Woken => {
                while let Some(done) = self.jobs.finished() {
                    self.receive(done, gl, window)?;
                }
            }
            mouse => {
                let size = self.stage_size(window);
                let pixel = window.pointer() - Vec2::Y * (window.size()[1] - size[1]) as f32;
                let mouse = if let Event::MouseMove(_) = mouse { &Event::MouseMove(pixel) } else { mouse };
                // Only a camera that is close to its target can be held up by it.
                let may_stall =
                    matches!(mouse, Event::Wheel(_) | Event::Pinch(_)) && self.scene.state.camera.distance < 1.0;
                let around = Surroundings {
                    pointed: may_stall.then(|| self.seen_at(gl, size, pixel)).flatten(),
                    size,
                    scale_factor: window.scale_factor(),
                    modifiers: window.modifiers(),
                    now: Instant::now(),
                };
                if let Some(click) = self.mouse.handle(mouse, &mut self.scene.state, around) {
                    let is_measuring = matches!(click, Click::Measure | Click::MeasureAnew);
                    let reach = if is_measuring { SNAP_REACH * window.scale_factor() } else { 0.0 };
                    let (scene, pane) = (self.scene.clone(), pane_at(&self.scene.state, size, pixel));
                    self.jobs.spawn(move || Done::Picked(click, scene.pick(pane, pixel, reach)));
                }
            }
        }
        let changes_panels = !matches!(event, Event::MouseMove(_)) || self.overlay.follows_pointer();
        if !self.note_changes(&before, window) && changes_panels {
            window.redraw_overlay();
        }
        self.start_jobs(gl, window);
        Ok(())
    }
}
