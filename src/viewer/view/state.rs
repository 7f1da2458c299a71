//! All that the user can set. It knows nothing of windows, GL or files.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};

use super::camera::{self, Camera};
use super::choices::*;
use super::hidden::Hidden;
use super::section::Section;
use super::side::{MAX_SIDES, Side};
use crate::mesh::{Normals, Weighting};

const USUAL_FRAMES: u32 = 60;

/// A deviation is between two files, whatever the panes are.
const TWO_FILES: [Side; 2] = [Side::FILE, Side::of(Shading::Second)];

/// What is done to a copy of the model, which then takes the place of the second file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edit {
    pub repairs: bool,
    /// Of the triangles, to keep.
    pub share: Option<f32>,
}

/// Where the camera and the main light are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Pose {
    angles: Vec2,
    framing: Option<f32>,
    /// The target and the distance, of a camera that does not keep the model framed.
    placed: Option<(Vec3, f32)>,
    light: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Background {
    #[default]
    Gradient,
    Plain(Vec3),
    Transparent,
}

/// What can be switched on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Compare,
    Wireframe,
    NormalLines,
    ControlNet,
    Bounds,
    Grid,
    Creases,
    Outline,
    Inspector,
    /// The panel of settings.
    Display,
    /// The panel that explains the shading at a point.
    Explain,
    /// A plain click measures.
    Measure,
    Help,
    /// The camera turns on the spot, and keys move it.
    Fly,
    Defects,
    /// Each model of a comparison is framed by itself.
    FitEach,
}

impl Switch {
    /// These share the panel at the side, so at most one is on.
    pub const PAGES: [Self; 4] = [Self::Inspector, Self::Display, Self::Explain, Self::Help];
}

/// A change that a key makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Toggle(Switch),
    Orbit(Vec2),
    /// Frames the model from these angles.
    View(Vec2),
    Reset,
    Orthographic,
    FlatOrSmooth,
    NextLayout,
    Crease(f32),
    NextLook,
    NextChannel,
    Spin,
    NextBackFaces,
    NextTextureFilter,
    NextSection,
    MoveSection(f32),
}

/// Its `Default` is only a blank, which [`View`](crate::viewer::View) fills in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    switches: [bool; 16],
    /// The shading when nothing is compared.
    pub single: Side,
    pub single_label: String,
    /// The sides of a comparison, in reading order. There is at least one.
    pub sides: Vec<Side>,
    /// For each side. An empty one leaves it the name of its shading.
    pub labels: [String; MAX_SIDES],
    pub layout: Layout,
    pub difference: Difference,
    pub divider: f32,
    /// The shares of the picture's width between which the model lies, for the strips to divide. The scene sets it.
    pub span: Option<[f32; 2]>,
    pub edit: Edit,
    /// The step, from 1. Its ball takes the place of the model.
    pub lesson: Option<usize>,
    pub crease: f32,
    pub weighting: Weighting,
    pub lighting: Lighting,
    /// The main light's angles from the camera.
    pub light: Vec2,
    pub look: Look,
    pub channel: Channel,
    /// In stops.
    pub exposure: f32,
    pub occlusion: f32,
    pub shadow: f32,
    /// In place of the materials' own.
    pub shininess: Option<f32>,
    pub specular: Option<f32>,
    pub normal_length: f32,
    pub camera: Camera,
    /// The camera's position and target in the file's coordinates, until there is a model to place it by.
    pub aim: [Option<DVec3>; 2],
    /// The shape of the picture that the camera was placed for, until there is a model and a picture to fit.
    pub placed_for: Option<f32>,
    pub fly_speed: f32,
    /// The frames of the animation, while there is one.
    pub turntable: Option<u32>,
    pub sweep: Sweep,
    /// How far through the animation it is, from 0 to 1.
    pub phase: f32,
    /// Until the user moves the camera, it keeps the model framed at this zoom, whatever else changes.
    pub framing: Option<f32>,
    /// As it was chosen, or else as is usual for the model's format.
    pub up: Axis,
    pub chosen_up: Option<Axis>,
    pub background: Background,
    pub back_faces: BackFaces,
    pub texture_filter: TextureFilter,
    pub section: Option<Section>,
    pub hidden: Arc<Hidden>,
    /// What the file opened with, and the defaults.
    homes: [Pose; 2],
}

impl State {
    /// Has a reset return to the present view.
    pub fn make_home(&mut self) {
        self.homes[0] = self.pose();
    }

    /// Takes the present view for the default one.
    pub fn make_default_home(&mut self) {
        self.homes[1] = self.pose();
    }

    fn pose(&self) -> Pose {
        let placed = self.framing.is_none().then_some((self.camera.target, self.camera.distance));
        Pose { angles: self.camera.angles, framing: self.framing, placed, light: self.light }
    }

    /// A camera that was placed may be one that the user wants to get away from, so from there it goes to the default.
    fn reset(&mut self) {
        let [opened, default] = self.homes;
        let home = if self.pose() == opened && opened.placed.is_some() { default } else { opened };
        (self.camera.angles, self.framing, self.light) = (home.angles, home.framing, home.light);
        if let Some(placed) = home.placed {
            (self.camera.target, self.camera.distance) = placed;
        }
    }

    /// The page that the panel at the side shows.
    pub fn page(&self) -> Option<Switch> {
        Switch::PAGES.into_iter().find(|&page| self.is_on(page))
    }

    pub fn show_page(&mut self, shown: Option<Switch>) {
        for page in Switch::PAGES {
            *self.switch(page) = Some(page) == shown;
        }
    }

    pub fn choose_up(&mut self, up: Axis) {
        (self.up, self.chosen_up) = (up, Some(up));
    }

    /// Of an axis and its opposite, the one that points at the camera.
    pub fn facing_camera(&self, axis: Axis) -> Axis {
        let to_world = glam::Quat::from_rotation_arc(self.up.direction(), Vec3::Y);
        let towards_eye = camera::orientation(self.camera.angles) * Vec3::Z;
        // Seen edge on, rounding must not choose.
        if (to_world * axis.direction()).dot(towards_eye) < -1e-4 { axis.opposite() } else { axis }
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches[switch as usize]
    }

    pub fn switch(&mut self, switch: Switch) -> &mut bool {
        &mut self.switches[switch as usize]
    }

    /// The layout of the comparison, if one is on show.
    pub fn comparison(&self) -> Option<Layout> {
        let has_two = self.sides.len() > 1 || self.layout == Layout::Deviation;
        self.is_on(Switch::Compare).then_some(if has_two { self.layout } else { Layout::SideBySide })
    }

    pub fn set_layout(&mut self, layout: Layout) {
        (self.layout, *self.switch(Switch::Compare)) = (layout, true);
    }

    /// Puts the second file, or the edited copy, beside the first.
    pub fn compare_two_files(&mut self) {
        (self.sides, self.labels) = (TWO_FILES.into(), Default::default());
        *self.switch(Switch::Compare) = true;
    }

    /// Whether there is a comparison, on show or put aside, that is not the one that Compare gives by itself.
    pub fn has_own_panes(&self) -> bool {
        self.sides != [Side::FLAT, self.smooth_side()]
            || (self.layout, self.difference) != Default::default()
            || self.is_edited()
            || self.labels.iter().any(|label| !label.is_empty())
    }

    pub fn forget_panes(&mut self) {
        self.sides = vec![Side::FLAT, self.smooth_side()];
        (self.labels, self.layout, self.difference, self.edit) = Default::default();
        *self.switch(Switch::Compare) = false;
    }

    pub fn is_edited(&self) -> bool {
        self.edit != Edit::default()
    }

    /// The result comes beside the original, and goes with the last edit.
    pub fn set_edit(&mut self, edit: Edit) {
        let was_edited = self.is_edited();
        self.edit = edit;
        if self.is_edited() && self.models_shown() < 2 {
            self.compare_two_files();
        } else if was_edited && !self.is_edited() {
            self.forget_panes();
        }
    }

    pub fn has_divider(&self) -> bool {
        self.comparison() == Some(Layout::Divider) && self.sides.len() == 2
    }

    /// Whether the picture itself has any text.
    pub fn has_captions(&self) -> bool {
        self.has_labels() || self.section.is_some() || self.is_on(Switch::Defects)
    }

    /// Whether each pane says what it is.
    pub fn has_labels(&self) -> bool {
        self.comparison().is_some() || self.sweeping() == Some(Sweep::Crease) || !self.single_label.is_empty()
    }

    pub fn shown_sides(&self) -> &[Side] {
        match self.comparison() {
            None => std::slice::from_ref(&self.single),
            Some(_) if self.replaces_sides() => &TWO_FILES,
            Some(_) => &self.sides,
        }
    }

    /// The user's own label for one of those sides, or nothing.
    pub fn shown_label(&self, place: usize) -> &str {
        match self.comparison() {
            None => self.single_label.trim(),
            Some(_) if self.replaces_sides() => "",
            Some(_) => self.labels[place].trim(),
        }
    }

    fn replaces_sides(&self) -> bool {
        self.layout == Layout::Deviation && !matches!(self.sides[..], [one, other] if one.model() != other.model())
    }

    /// How many of the models on show come from files.
    pub fn files_shown(&self) -> usize {
        match (self.lesson, self.is_edited()) {
            (Some(_), _) => 0,
            (None, true) => 1,
            (None, false) => self.models_shown(),
        }
    }

    pub fn models_shown(&self) -> usize {
        self.shown_sides().iter().map(|side| side.model() + 1).max().unwrap_or(1)
    }

    pub fn smooth_side(&self) -> Side {
        if self.lighting == Lighting::Vertex { Side::GOURAUD } else { Side::SMOOTH }
    }

    pub fn normals(&self, side: Side) -> Normals {
        let (crease, weighting) = (side.crease.unwrap_or(self.crease), side.weighting.unwrap_or(self.weighting));
        match side.shading {
            Shading::Flat => Normals::Flat,
            Shading::Gouraud | Shading::Smooth => Normals::Smooth { crease, weighting },
            Shading::File | Shading::Second => Normals::File,
        }
    }

    pub fn is_lit_per_pixel(&self, side: Side) -> bool {
        match side.shading {
            _ if matches!(self.channel, Channel::Normals | Channel::Zebra) => true,
            Shading::Smooth => true,
            Shading::Gouraud => false,
            _ => side.lighting.unwrap_or(self.lighting) == Lighting::Pixel,
        }
    }

    /// Whether anything that can be dragged is elsewhere than in `before`.
    pub fn has_moved_from(&self, before: &Self) -> bool {
        let place = |state: &Self| (state.camera, state.light, state.divider, state.section);
        place(self) != place(before)
    }

    /// The camera, for the user to move.
    pub fn take_camera(&mut self) -> &mut Camera {
        self.framing = None;
        &mut self.camera
    }

    /// Moves the camera along its own axes, but up along the model's.
    pub fn fly(&mut self, step: Vec3) {
        let step = (camera::orientation(self.camera.angles) * step.with_y(0.0) + Vec3::Y * step.y) * self.fly_speed;
        self.take_camera().target += step;
    }

    /// What the animation varies, while there is one.
    pub fn sweeping(&self) -> Option<Sweep> {
        self.turntable.map(|_| self.sweep)
    }

    /// Has an animation start from here, and gives its frames.
    pub fn start_turntable(&mut self) -> u32 {
        if self.sweep == Sweep::Crease && !self.single.is_smooth() {
            self.single = self.smooth_side();
        }
        self.phase = 0.0;
        *self.turntable.get_or_insert(USUAL_FRAMES)
    }

    pub fn start_sweep(&mut self, sweep: Sweep) {
        self.sweep = sweep;
        self.start_turntable();
    }

    pub fn stop_turntable(&mut self) {
        // Framing this one angle afresh would make the model jump.
        if self.sweeping() == Some(Sweep::Camera) && self.phase > 0.0 {
            self.take_camera();
        }
        (self.turntable, self.phase) = (None, 0.0);
    }

    /// Goes to a place in the animation, if there is one.
    pub fn seek(&mut self, phase: f32) {
        let Some(frames) = self.turntable.map(|frames| frames as f32) else { return };
        let turn = Vec2::X * 360.0 * (phase - std::mem::replace(&mut self.phase, phase));
        match self.sweep {
            _ if turn == Vec2::ZERO && self.sweep != Sweep::Crease => {}
            Sweep::Camera => self.camera.angles = camera::turned(self.camera.angles, turn),
            Sweep::Light => self.light = camera::turned(self.light, turn),
            Sweep::Crease => self.crease = (180.0 * phase * frames / (frames - 1.0).max(1.0)).round().min(180.0),
        }
    }

    pub fn at_frame(&self, index: u32) -> Self {
        let (mut state, frames) = (self.clone(), self.turntable.unwrap_or(1));
        state.seek((index % frames) as f32 / frames as f32);
        state
    }

    /// `file_is_flat` says whether the file's own shading is flat.
    pub fn apply(&mut self, change: Change, file_is_flat: bool) {
        match change {
            Change::Toggle(page) if Switch::PAGES.contains(&page) => {
                self.show_page((!self.is_on(page)).then_some(page))
            }
            Change::Toggle(Switch::Fly) => {
                *self.switch(Switch::Fly) ^= true;
                self.camera.is_orthographic &= !self.is_on(Switch::Fly);
            }
            Change::Orbit(degrees) if self.is_on(Switch::Fly) => self.take_camera().look_around(degrees),
            Change::Toggle(switch) => *self.switch(switch) ^= true,
            Change::Orbit(degrees) => self.take_camera().angles = camera::turned(self.camera.angles, degrees),
            Change::View(angles) => (self.camera.angles, self.framing) = (angles, Some(1.0)),
            Change::Reset => self.reset(),
            Change::Orthographic => self.camera.is_orthographic ^= true,
            Change::FlatOrSmooth if self.is_on(Switch::Compare) => {
                self.sides.reverse();
                self.labels[..self.sides.len()].reverse();
            }
            Change::FlatOrSmooth => {
                let is_flat = self.single == Side::FLAT || (self.single == Side::FILE && file_is_flat);
                self.single = if is_flat { self.smooth_side() } else { Side::FLAT };
            }
            Change::NextLayout if self.is_on(Switch::Compare) => {
                let is_skipped = self.layout.following() == Layout::Deviation && self.models_shown() < 2;
                self.layout = if is_skipped { Layout::default() } else { self.layout.following() };
            }
            Change::NextLayout => *self.switch(Switch::Compare) = true,
            Change::Crease(degrees) => self.crease = (self.crease + degrees).clamp(0.0, 180.0),
            Change::NextLook => self.look = self.look.following(),
            Change::NextChannel => self.channel = self.channel.following(),
            Change::Spin if self.turntable.is_some() => self.stop_turntable(),
            Change::Spin => _ = self.start_turntable(),
            Change::NextBackFaces => self.back_faces = self.back_faces.following(),
            Change::NextTextureFilter => self.texture_filter = self.texture_filter.following(),
            Change::NextSection => {
                let next = self.section.map_or(0, |section| section.axis.index() + 1);
                self.section = Axis::POSITIVE.get(next).map(|&axis| Section::halving(self.facing_camera(axis)));
            }
            Change::MoveSection(by) => {
                if let Some(section) = &mut self.section {
                    (section.place, section.level) = ((section.place + by).clamp(0.0, 1.0), None);
                }
            }
        }
    }
}
