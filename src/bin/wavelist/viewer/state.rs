//! All that the user can set. It knows nothing of windows, GL or files.

use std::collections::HashSet;
use std::sync::Arc;

use clap::ValueEnum;
use wavelist::glam::{Vec2, Vec3};
use wavelist::model::{Model, Name, Normals, Part};

use super::args::{Lighting, Shading, ViewArgs, Weighting};
use super::camera::{self, Camera};
use crate::args::Axis;

/// One way to shade the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Look {
    /// One normal for each polygon
    Flat,
    /// Smooth normals, lit at each vertex
    Gouraud,
    /// Smooth normals, lit at each pixel
    #[value(alias = "pixel")]
    Smooth,
    /// The file's own normals
    File,
    /// The next file, with its own normals
    Second,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Layout {
    /// Two pictures with one camera
    SideBySide,
    /// One picture, cut by a line that can be dragged
    Divider,
    /// The surface coloured by the angle between the two sides' normals
    Difference,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum BackFaces {
    #[default]
    Lit,
    Tinted,
    Culled,
}

/// A plane that cuts away the side that `axis` points to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    pub axis: Axis,
    /// From 0 to 1 across the model's bounds, from the low coordinate to the high.
    pub place: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    Gradient,
    Plain(Vec3),
    Transparent,
}

/// Groups and materials go by name, so that they stay hidden when the file is loaded again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hidden {
    pub groups: HashSet<Name>,
    pub materials: HashSet<Name>,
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
    NextSection,
    MoveSection(f32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    switches: [bool; 8],
    /// The shading when nothing is compared.
    pub single: Look,
    pub sides: [Look; 2],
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
    pub section: Option<Section>,
    pub hidden: Arc<Hidden>,
    /// The camera's angles, its zoom and the light that a reset returns to.
    home: (Vec2, f32, Vec2),
}

impl State {
    pub fn new(args: &ViewArgs) -> Self {
        let smooth = if args.lighting == Lighting::Vertex { Look::Gouraud } else { Look::Smooth };
        let compares = args.shading == Shading::Compare || args.layout.is_some() || args.left.or(args.right).is_some();
        let [left, right] =
            if compares && args.files.len() == 2 { [Look::File, Look::Second] } else { [Look::Flat, smooth] };
        let names = |names: &[String]| names.iter().map(|name| name.as_bytes().into()).collect();
        let angles = Vec2::new(args.azimuth, args.elevation);
        let plain = if args.no_background { Background::Transparent } else { Background::Gradient };
        Self {
            switches: [
                compares,
                args.wireframe,
                args.show_normals,
                args.control_net,
                args.bounds,
                args.grid,
                false,
                false,
            ],
            single: match args.shading {
                Shading::File | Shading::Compare => Look::File,
                Shading::Flat => Look::Flat,
                Shading::Smooth => smooth,
            },
            sides: [args.left.unwrap_or(left), args.right.unwrap_or(right)],
            layout: args.layout.unwrap_or(Layout::SideBySide),
            divider: args.divider,
            crease: args.crease,
            weighting: args.weighting,
            lighting: args.lighting,
            light: args.light,
            camera: Camera { angles, target: Vec3::ZERO, distance: 4.0, is_orthographic: args.orthographic },
            framing: Some(args.zoom),
            up: args.up,
            background: args.background.map_or(plain, Background::Plain),
            back_faces: args.back_faces,
            section: args.section,
            hidden: Arc::new(Hidden {
                groups: names(&args.hide),
                materials: names(&args.hide_material),
                ..Hidden::default()
            }),
            home: (angles, args.zoom, args.light),
        }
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

    pub fn looks(&self) -> &[Look] {
        if self.is_on(Switch::Compare) { &self.sides } else { std::slice::from_ref(&self.single) }
    }

    pub fn normals(&self, look: Look) -> Normals {
        match look {
            Look::Flat => Normals::Flat,
            Look::Gouraud | Look::Smooth => Normals::Smooth { crease: self.crease, weighting: self.weighting.into() },
            Look::File | Look::Second => Normals::File,
        }
    }

    pub fn is_lit_per_pixel(&self, look: Look) -> bool {
        look == Look::Smooth || (look != Look::Gouraud && self.lighting == Lighting::Pixel)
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
            Change::Toggle(switch) => *self.switch(switch) ^= true,
            Change::Orbit(degrees) => self.take_camera().angles = camera::turned(self.camera.angles, degrees),
            Change::View(angles) => (self.camera.angles, self.framing) = (angles, Some(1.0)),
            Change::Reset => {
                (self.camera.angles, self.framing, self.light) = (self.home.0, Some(self.home.1), self.home.2)
            }
            Change::Orthographic => self.camera.is_orthographic ^= true,
            Change::FlatOrSmooth if self.is_on(Switch::Compare) => self.sides.reverse(),
            Change::FlatOrSmooth => {
                let is_flat = self.single == Look::Flat || (self.single == Look::File && file_is_flat);
                let smooth = if self.lighting == Lighting::Vertex { Look::Gouraud } else { Look::Smooth };
                self.single = if is_flat { smooth } else { Look::Flat };
            }
            Change::NextLayout if self.is_on(Switch::Compare) => self.layout = following(self.layout),
            Change::NextLayout => *self.switch(Switch::Compare) = true,
            Change::Crease(degrees) => self.crease = (self.crease + degrees).clamp(0.0, 180.0),
            Change::NextBackFaces => self.back_faces = following(self.back_faces),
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

fn following<T: ValueEnum + PartialEq + Copy>(value: T) -> T {
    T::value_variants().iter().copied().cycle().skip_while(|&variant| variant != value).nth(1).unwrap_or(value)
}
