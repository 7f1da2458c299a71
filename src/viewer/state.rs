//! All that the user can set. It knows nothing of windows, GL or files.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::camera::{self, Camera};
use super::choices::{Axis, BackFaces, Choice, Layout, Lighting, Shading, Side, TextureFilter};
use crate::model::{Model, Name, Normals, Part, Weighting};

/// A plane that cuts away the side that `axis` points to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    pub axis: Axis,
    /// From 0 to 1 across the model's bounds, from the low coordinate to the high.
    pub place: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Background {
    #[default]
    Gradient,
    Plain(Vec3),
    Transparent,
}

/// Groups and materials go by name, so that they stay hidden when the file is loaded again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hidden {
    pub groups: BTreeSet<Name>,
    pub materials: BTreeSet<Name>,
    /// A group on its own. It shows even the faces that it shares with other groups.
    pub solo_group: Option<Name>,
    pub solo_material: Option<Name>,
}

impl Hidden {
    pub fn hides(&self, model: &Model, part: Part) -> bool {
        let mut groups = part.groups().iter().map(|&group| &model.groups()[group]);
        let material = part.material().map(|material| model.materials()[material].name());
        let by_group = match &self.solo_group {
            Some(solo) => !groups.any(|group| group == solo),
            None => groups.any(|group| self.groups.contains(group)),
        };
        by_group
            || match &self.solo_material {
                Some(solo) => material != Some(solo),
                None => material.is_some_and(|material| self.materials.contains(material)),
            }
    }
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
    Inspector,
    /// The panel of settings, which takes the inspector's place.
    Display,
    /// A plain click measures.
    Measure,
    Help,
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
    NextBackFaces,
    NextTextureFilter,
    NextSection,
    MoveSection(f32),
}

/// Its `Default` is only a blank, which [`View`](super::View) fills in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    switches: [bool; 10],
    /// The shading when nothing is compared.
    pub single: Side,
    /// Those of a comparison, from left to right. There are at least two.
    pub sides: Vec<Side>,
    pub layout: Layout,
    pub divider: f32,
    pub crease: f32,
    pub weighting: Weighting,
    pub lighting: Lighting,
    /// The main light's angles from the camera.
    pub light: Vec2,
    pub camera: Camera,
    /// Until the user moves the camera, it keeps the model framed at this zoom, whatever else changes.
    pub framing: Option<f32>,
    pub up: Axis,
    pub background: Background,
    pub back_faces: BackFaces,
    pub texture_filter: TextureFilter,
    pub section: Option<Section>,
    pub hidden: Arc<Hidden>,
    /// The camera's angles, its zoom and the light that a reset returns to.
    home: (Vec2, Option<f32>, Vec2),
}

impl State {
    /// Has a reset return to another state's view.
    pub fn make_home(&mut self, home: &Self) {
        self.home = (home.camera.angles, home.framing, home.light);
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches[switch as usize]
    }

    pub fn switch(&mut self, switch: Switch) -> &mut bool {
        &mut self.switches[switch as usize]
    }

    /// The layout of the comparison, if one is on show.
    pub fn comparison(&self) -> Option<Layout> {
        self.is_on(Switch::Compare).then_some(self.layout)
    }

    pub fn shown_sides(&self) -> &[Side] {
        if self.is_on(Switch::Compare) { &self.sides } else { std::slice::from_ref(&self.single) }
    }

    pub fn models_shown(&self) -> usize {
        self.shown_sides().iter().map(|side| side.model + 1).max().unwrap_or(1)
    }

    pub fn smooth_side(&self) -> Side {
        if self.lighting == Lighting::Vertex { Side::GOURAUD } else { Side::SMOOTH }
    }

    pub fn normals(&self, side: Side) -> Normals {
        match side.shading {
            Shading::Flat => Normals::Flat,
            Shading::Gouraud | Shading::Smooth => Normals::Smooth { crease: self.crease, weighting: self.weighting },
            Shading::File => Normals::File,
        }
    }

    pub fn is_lit_per_pixel(&self, Side { shading, .. }: Side) -> bool {
        shading == Shading::Smooth || (shading != Shading::Gouraud && self.lighting == Lighting::Pixel)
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

    /// `file_is_flat` says whether the file's own shading is flat.
    pub fn apply(&mut self, change: Change, file_is_flat: bool) {
        match change {
            Change::Toggle(panel @ (Switch::Inspector | Switch::Display)) => {
                let was_on = self.is_on(panel);
                *self.switch(Switch::Inspector) = false;
                *self.switch(Switch::Display) = false;
                *self.switch(panel) = !was_on;
            }
            Change::Toggle(switch) => *self.switch(switch) ^= true,
            Change::Orbit(degrees) => self.take_camera().angles = camera::turned(self.camera.angles, degrees),
            Change::View(angles) => (self.camera.angles, self.framing) = (angles, Some(1.0)),
            Change::Reset => (self.camera.angles, self.framing, self.light) = self.home,
            Change::Orthographic => self.camera.is_orthographic ^= true,
            Change::FlatOrSmooth if self.is_on(Switch::Compare) => self.sides.reverse(),
            Change::FlatOrSmooth => {
                let is_flat = self.single == Side::FLAT || (self.single == Side::FILE && file_is_flat);
                self.single = if is_flat { self.smooth_side() } else { Side::FLAT };
            }
            Change::NextLayout if self.is_on(Switch::Compare) => self.layout = self.layout.following(),
            Change::NextLayout => *self.switch(Switch::Compare) = true,
            Change::Crease(degrees) => self.crease = (self.crease + degrees).clamp(0.0, 180.0),
            Change::NextBackFaces => self.back_faces = self.back_faces.following(),
            Change::NextTextureFilter => self.texture_filter = self.texture_filter.following(),
            Change::NextSection => {
                let axes = [None, Some(Axis::X), Some(Axis::Y), Some(Axis::Z)];
                let now = axes.iter().position(|&axis| axis == self.section.map(|section| section.axis));
                self.section =
                    axes[now.map_or(0, |now| (now + 1) % axes.len())].map(|axis| Section { axis, place: 0.5 });
            }
            Change::MoveSection(by) => {
                self.section.iter_mut().for_each(|section| section.place = (section.place + by).clamp(0.0, 1.0));
            }
        }
    }
}
