//! The viewer in a window: ties input, files, jobs, drawing and panels together.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2, Vec3};
use web_time::Instant;

use super::draw::{Painter, blank};
use super::input::bindings::{self, Action};
use super::input::motion::Motion;
use super::input::mouse::{Click, Mouse, MouseContext};
use super::jobs::files::{Files, Playlist};
use super::jobs::scheduler::{JobKind, JobResult, Scheduler};
use super::output::export::{self, Export};
use super::panels::overlay::Overlay;
use super::panels::{self, Panels, Status};
use super::scene::Scene;
use super::view::camera::Camera;
use super::view::panes::pane_at;
use super::view::state::{State, Switch};
use super::{Host, Message, View};
use crate::legacy::Context;
use crate::source::File;
use crate::window::{App, AppResult, Event, Key, QualityControl, Window};

/// How long a passing message stays.
const NOTICE_TIME: Duration = Duration::from_secs(4);
/// In points: how near a vertex must be for a measurement to snap to it.
const SNAP_REACH: f32 = 10.0;
/// How often a progress bar moves.
const PROGRESS_STEP: Duration = Duration::from_millis(100);
/// How long after its last frame the viewer has glibc give the heap's free pages back.
const RELEASE_DELAY: Duration = Duration::from_secs(1);

/// The viewer in a window. Give it to [`window::run`](crate::window::run).
///
/// A host with work of its own, such as opening [dropped files](Event::FileDropped), wraps it in another [`App`].
/// What it asks for between events begins with the next one that it passes on.
pub struct Viewer {
    scene: Scene,
    files: Files,
    jobs: Scheduler,
    mouse: Mouse,
    motion: Motion,
    quality: QualityControl,
    /// The camera of the picture on show.
    drawn_camera: Camera,
    painter: Painter,
    overlay: Overlay,
    panels: Panels,
    export: Option<Export>,
    /// The first picture of a model has yet to be checked for showing nothing.
    needs_blank_check: bool,
    held_keys: HashSet<Key>,
    notice: Option<(String, Instant)>,
    release_time: Option<Instant>,
}

impl Viewer {
    /// A viewer that invites the user to drop a file, until it is given some to [`open`](Self::open).
    pub fn new(host: Arc<dyn Host>, view: &View, window: &Window) -> Self {
        Self {
            scene: Scene::new(view.state()),
            files: Files::default(),
            jobs: Scheduler::new(host.clone(), window.waker()),
            mouse: Mouse::default(),
            motion: Motion::default(),
            quality: QualityControl::default(),
            drawn_camera: Camera::default(),
            painter: Painter::default(),
            overlay: Overlay::new(host),
            panels: Panels::default(),
            export: None,
            needs_blank_check: false,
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
        models.map(File::path).chain(self.scene.models().flat_map(|loaded| loaded.paths.iter().map(AsRef::as_ref)))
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
    fn viewport_size(&self, window: &Window) -> [u32; 2] {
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
            Action::Open => self.jobs.choose_files(self.file().cloned()),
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
                    Some(Export::animation(self.jobs.host.clone(), &self.scene.state, self.viewport_size(window)));
                window.redraw();
            }
            Action::Back if self.scene.state.is_on(Switch::Help) => *self.scene.state.switch(Switch::Help) = false,
            Action::Back if self.scene.state.is_on(Switch::Fly) => *self.scene.state.switch(Switch::Fly) = false,
            Action::Back | Action::Quit if self.jobs.host.is_embedded() => {}
            Action::Back | Action::Quit => window.close(),
        }
    }

    fn receive(&mut self, result: JobResult, gl: &mut Context, window: &mut Window) -> AppResult {
        match result {
            JobResult::Loaded(loading, outcome) => {
                self.needs_blank_check = true;
                self.files.arrive(&loading, outcome, &mut self.scene, &*self.jobs.host);
            }
            JobResult::Built(key, mesh) => self.painter.lists.add(gl, key, &mesh)?,
            // The picture stays the same, so it is not drawn again.
            JobResult::Refined(key, refined) => return Ok(self.painter.lists.refine(gl, &key, &refined)?),
            JobResult::Picked(click, pick) => self.scene.apply_pick(click, pick),
            JobResult::Measured => {}
            JobResult::Chosen(Ok(files)) => self.open(files),
            JobResult::Chosen(Err(error)) => self.notify(error.to_string()),
        }
        window.redraw();
        Ok(())
    }

    /// Starts whatever the state now calls for.
    fn update(&mut self, gl: &Context, window: &mut Window) {
        self.start_jobs();
        self.run_timers(window);
        if self.export.is_some() {
            self.quality.demand_full();
        }
        self.quality.apply(gl, window, self.scene.face_count());
    }

    fn start_jobs(&mut self) {
        self.files.start_loads(&self.jobs, &self.scene);
        if let Some(key) = self.painter.missing(&self.scene) {
            self.jobs.build_mesh(key);
        }
        if let Some(key) = self.painter.unrefined(&self.scene) {
            self.jobs.refine(key);
        }
        if let Some(loaded) = self.scene.current()
            && self.scene.state.is_on(Switch::Inspector)
            && loaded.measures.get().is_none()
        {
            self.jobs.measure(loaded.clone());
        }
    }

    /// Does what is due by now, and asks to be woken for the next such thing.
    fn run_timers(&mut self, window: &mut Window) {
        let now = Instant::now();
        self.notice.take_if(|(_, until)| *until <= now);
        if self.release_time.take_if(|time| *time <= now).is_some() {
            crate::huge_pages::release_free();
        }
        let progress = self.files.loading.iter().any(Option::is_some).then(|| now + PROGRESS_STEP);
        let notice = self.notice.as_ref().map(|(_, until)| *until);
        if let Some(next) = [progress, notice, self.release_time].into_iter().flatten().min() {
            window.wake_after(next.saturating_duration_since(now));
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
            self.quality.note_movement();
        }
        self.scene.keep_in_view(before, self.viewport_size(window));
        let has_changed = self.scene.state != *before;
        if has_changed {
            window.redraw();
        }
        has_changed
    }

    /// The point in world space that the picture on show has at a pixel.
    fn seen_at(&self, gl: &mut Context, size: [u32; 2], pixel: Vec2) -> Option<Vec3> {
        let (pane, camera) = (pane_at(&self.scene.state, size, pixel), self.drawn_camera);
        let depths = gl.read_depths([pixel.x as i32, size[1] as i32 - 1 - pixel.y as i32, 1, 1]).ok()?;
        let depth = Some(f64::from(*depths.first()?) / f64::from(u32::MAX)).filter(|&depth| depth < 1.0 - 1e-7)?;
        let to_world = (camera.projection(pane.aspect()).as_dmat4() * camera.view().as_dmat4()).inverse();
        Some(to_world.project_point3(pane.place(pixel).as_dvec2().extend(2.0 * depth - 1.0)).as_vec3())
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
        let size = self.viewport_size(window);
        window.set_title(&self.title());
        let start = Instant::now();
        if let Some(export) = &self.export {
            export.pose(&mut self.scene.state);
        } else if self.scene.current().is_some()
            && self.motion.step(&mut self.scene.state, window.modifiers().shift, start)
        {
            self.quality.note_movement();
            window.redraw();
        }
        self.scene.frame(size);
        self.drawn_camera = self.scene.state.camera;
        self.painter.draw(gl, &self.scene, size, self.quality.detail())?;
        gl.finish()?;
        self.quality.note_frame(start.elapsed().saturating_sub(self.painter.time_at_rest));
        self.jobs.note_frame();
        self.release_time = cfg!(target_os = "linux").then(|| Instant::now() + RELEASE_DELAY);
        if self.needs_blank_check && self.painter.missing(&self.scene).is_none() {
            self.needs_blank_check = false;
            if let Some(warning) = blank::warning(&gl.read_pixels(0, 0, size[0], size[1])?, &self.scene, &self.painter)
            {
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
            viewport_size: self.viewport_size(window),
            files: &self.files,
            drawn: &self.painter,
            is_busy: self.jobs.is_running(JobKind::BuildMesh),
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
        self.update(gl, window);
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
                while let Some(result) = self.jobs.next_result() {
                    self.receive(result, gl, window)?;
                }
            }
            mouse => {
                let size = self.viewport_size(window);
                let pixel = window.pointer() - Vec2::Y * (window.size()[1] - size[1]) as f32;
                let mouse = if let Event::MouseMove(_) = mouse { &Event::MouseMove(pixel) } else { mouse };
                // Only a camera that is close to its target can be held up by it.
                let may_stall =
                    matches!(mouse, Event::Wheel(_) | Event::Pinch(_)) && self.scene.state.camera.distance < 1.0;
                let context = MouseContext {
                    pointed: may_stall.then(|| self.seen_at(gl, size, pixel)).flatten(),
                    size,
                    scale_factor: window.scale_factor(),
                    modifiers: window.modifiers(),
                    now: Instant::now(),
                };
                if let Some(click) = self.mouse.handle(mouse, &mut self.scene.state, context) {
                    let is_measuring = matches!(click, Click::Measure | Click::MeasureAnew);
                    let reach = if is_measuring { SNAP_REACH * window.scale_factor() } else { 0.0 };
                    let (scene, pane) = (self.scene.clone(), pane_at(&self.scene.state, size, pixel));
                    self.jobs.spawn(move || JobResult::Picked(click, scene.pick(pane, pixel, reach)));
                }
            }
        }
        let changes_panels = !matches!(event, Event::MouseMove(_)) || self.overlay.follows_pointer();
        if !self.note_changes(&before, window) && changes_panels {
            window.redraw_overlay();
        }
        self.update(gl, window);
        Ok(())
    }
}
