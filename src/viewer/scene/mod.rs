//! The state together with the models that it is about.
//!
//! The state has a list of sides, each a shading of one model. The scene names the geometry that they need as
//! [`MeshKey`]s. Each model is placed in world space, where its [`FramingBox`] fits a unit sphere at the origin.

pub mod edges;
pub mod edited;
mod focus;
mod framing;
pub mod framing_box;
pub mod loaded_model;
pub mod material_override;
pub mod mesh_key;

use std::sync::{Arc, LazyLock};

use glam::{DAffine3, DVec3, Mat4, Vec2, Vec3, Vec4};

use super::tools::defects::{Defect, Visit};
use super::tools::explain::Patch;
use super::view::camera::orientation;
use super::view::choices::{Channel, Difference, Layout, Look};
use super::view::panes::{Pane, panes};
use super::view::side::Side;
use super::view::state::{Edit, State, Switch};
use crate::mesh::Hit;
use crate::source::File;
use framing_box::{Cut, FramingBox};
use loaded_model::LoadedModel;
use mesh_key::{MeshKey, MeshKind, PaneMeshes};

/// The model of the lesson.
static BALL: LazyLock<Arc<LoadedModel>> = LazyLock::new(|| {
    let text = include_bytes!("../../../media/ball.obj");
    let loaded = crate::formats::loader::parse(text).expect("a test loads it");
    Arc::new(LoadedModel::new(File::from_bytes("ball.obj", text), loaded))
});

/// A point of a model that the user has clicked.
#[derive(Clone)]
pub struct Pick {
    pub loaded: Arc<LoadedModel>,
    pub position: Vec3,
    /// `None` on the cap of a section, and for a point of a cloud.
    pub hit: Option<Hit>,
    /// The one that it has snapped to.
    pub vertex: Option<usize>,
    pub in_world: Vec3,
    /// As the pane shades it.
    pub normal: Vec3,
    /// Which of the sides on show was clicked.
    pub side: usize,
    /// The faces round it.
    pub patch: Option<Arc<Patch>>,
}

/// All that a picture depends on.
#[derive(Clone)]
pub struct Scene {
    pub state: State,
    /// The current file and those after it, as far as a side has asked for them and they have loaded.
    models: Vec<Option<Arc<LoadedModel>>>,
    /// The latest edited copy of the current model.
    edited: Option<Arc<LoadedModel>>,
    /// The point that is inspected, and the one that it is measured to.
    pub picks: Vec<Pick>,
    /// The defect that the camera was last sent to.
    pub visited: Option<Visit>,
}

impl Scene {
    pub fn new(state: State) -> Self {
        Self { state, models: Vec::new(), edited: None, picks: Vec::new(), visited: None }
    }

    pub fn model(&self, place: usize) -> Option<&Arc<LoadedModel>> {
        match place {
            0 if self.state.lesson.is_some() => Some(&BALL),
            1 if self.state.is_edited() => self.edited.as_ref().filter(|edited| self.is_copy_of_current(edited)),
            _ => self.of_file(place),
        }
    }

    /// The model of the current file or of one after it, even while another takes its place.
    pub fn of_file(&self, place: usize) -> Option<&Arc<LoadedModel>> {
        self.models.get(place)?.as_ref()
    }

    fn is_copy_of_current(&self, edited: &LoadedModel) -> bool {
        edited.origin.as_ref().zip(self.current()).is_some_and(|(origin, current)| origin.is(current))
    }

    /// The edit that has yet to be made, and the model to make it to.
    pub fn missing_edit(&self) -> Option<(Arc<LoadedModel>, Edit)> {
        let made = self.model(1).and_then(|edited| edited.origin.as_ref()).map(|origin| origin.edit);
        let is_missing = self.state.is_edited() && made != Some(self.state.edit);
        self.current().filter(|_| is_missing).map(|current| (current.clone(), self.state.edit))
    }

    pub fn set_edited(&mut self, edited: Arc<LoadedModel>) {
        self.edited = Some(edited);
        self.drop_stale();
    }

    /// Lets go of a copy that is no longer wanted, and of points on models that have gone.
    pub fn drop_stale(&mut self) {
        if !self.state.is_edited() {
            self.edited = None;
        }
        if !self.picks.iter().all(|pick| self.has(&pick.loaded)) {
            self.picks.clear();
        }
    }

    /// The side that a point was clicked in, as it is now.
    pub fn side_of(&self, pick: &Pick) -> Side {
        let sides = self.state.shown_sides();
        sides.get(pick.side).copied().unwrap_or(sides[0])
    }

    pub fn set_model(&mut self, place: usize, loaded: Option<Arc<LoadedModel>>) {
        self.models.resize(self.models.len().max(place + 1), None);
        self.models[place] = loaded;
        self.picks.clear();
        self.visited = None;
    }

    /// The model of the current file, which the panels describe.
    pub fn current(&self) -> Option<&Arc<LoadedModel>> {
        self.model(0)
    }

    /// How many faces the current model has.
    pub fn face_count(&self) -> usize {
        self.current().map_or(0, |loaded| loaded.model.faces().len())
    }

    pub fn models(&self) -> impl Iterator<Item = &Arc<LoadedModel>> {
        (0..2).filter_map(|place| self.model(place))
    }

    pub fn has(&self, loaded: &Arc<LoadedModel>) -> bool {
        self.models().any(|model| Arc::ptr_eq(model, loaded))
    }

    pub fn shown_models(&self) -> impl Iterator<Item = &Arc<LoadedModel>> {
        (0..self.state.models_shown()).filter_map(|place| self.model(place))
    }

    /// The box that a model is framed by. The models on show share one, so that a change of size or place shows as one. That of the first serves if it can.
    pub fn framing_box_of(&self, loaded: &LoadedModel) -> FramingBox {
        let boxes = self.shown_models().filter(|it| it.bounds.is_some()).map(|it| it.framing_box());
        let shared = boxes.reduce(|first, other| if first.is_like(other) { first } else { first.with(other) });
        shared.filter(|_| !self.state.is_on(Switch::FitEach)).unwrap_or(loaded.framing_box())
    }

    pub fn cut(&self, loaded: &LoadedModel) -> Option<Cut> {
        let section = self.state.section.filter(|_| self.state.channel != Channel::UvLayout);
        section.map(|section| self.framing_box_of(loaded).cut(loaded.model.origin(), section))
    }

    /// Sends the camera to the next defect or the one before, of one kind or of any.
    pub fn visit(&mut self, is_forward: bool, kind: Option<Defect>) -> Option<()> {
        *self.state.switch(Switch::Defects) = true;
        let loaded = self.current()?.clone();
        let (soundness, placement) = (&loaded.measure().soundness, self.placement(&loaded));
        self.visited = Visit::after(self.visited, is_forward, kind, soundness);
        self.visited?.aim(self.state.take_camera(), &loaded.model, soundness, placement)
    }

    /// From a model's coordinates to world space.
    pub fn placement(&self, loaded: &LoadedModel) -> Mat4 {
        if let Some(bounds) = (self.state.channel == Channel::UvLayout).then(|| loaded.layout_bounds()).flatten() {
            // The layout faces the camera wherever that is, so it pans and zooms like a model.
            let (scale, turn) = (Vec3::splat(2.0 / bounds.size().length()), orientation(self.state.camera.angles));
            return Mat4::from_scale_rotation_translation(scale, turn, Vec3::ZERO)
                * Mat4::from_translation(-bounds.center());
        }
        self.framing_box_of(loaded).placement(loaded.model.origin(), self.state.up)
    }

    /// Whether the surface shows a measure in place of its materials.
    pub fn is_measured(&self) -> bool {
        matches!(self.state.comparison(), Some(Layout::Difference | Layout::Deviation))
    }

    /// What the difference layout measures, if that is on show.
    pub fn difference(&self) -> Option<Difference> {
        let state = &self.state;
        let (Some(Layout::Difference), &[one, other, ..]) = (state.comparison(), &state.sides[..]) else { return None };
        let are_same = state.normals(one) == state.normals(other) || (self.is_flat(one) && self.is_flat(other));
        Some(match state.difference {
            _ if state.channel == Channel::UvLayout => Difference::Color,
            Difference::Auto if are_same && one.model() == other.model() => Difference::Color,
            Difference::Auto => Difference::Normals,
            chosen => chosen,
        })
    }

    /// Whether a side has one normal for each face.
    pub fn is_flat(&self, side: Side) -> bool {
        self.model(side.model()).is_some_and(|loaded| loaded.is_flat_with(self.state.normals(side)))
    }

    pub fn has_occlusion(&self) -> bool {
        let state = &self.state;
        let is_wanted =
            matches!(state.look, Look::Studio | Look::Matcap) && state.channel.is_lit() && state.occlusion > 0.0;
        let has_depth = self.face_count() > 0 || self.current().is_some_and(|loaded| loaded.model.is_point_cloud());
        is_wanted && !self.is_measured() && has_depth
    }

    /// What the channel is about, if the model has none of that.
    pub fn missing_attribute(&self) -> Option<&'static str> {
        let model = &self.current()?.model;
        match self.state.channel {
            Channel::UvChecker | Channel::UvLayout if model.faces.texcoords.is_empty() => {
                Some("no texture coordinates")
            }
            Channel::VertexColors if !model.has_colors() => Some("no vertex colours"),
            _ => None,
        }
    }

    /// The size of a pixel, in the model's units, where the model is nearest.
    pub fn pixel_size(&self, loaded: &LoadedModel, pane: Pane) -> f32 {
        let (camera, to_eye) = (self.state.camera, self.state.camera.view() * self.placement(loaded));
        let corners = loaded.bounds.into_iter().flat_map(|bounds| bounds.corners());
        let nearest = corners.map(|corner| -to_eye.transform_point3(corner).z).fold(camera.distance, f32::min);
        let share = if camera.is_orthographic { 1.0 } else { nearest.max(0.0) / camera.distance };
        share * 2.0 * camera.half_view(1.0).y / pane.size().y * self.framing_box_of(loaded).radius()
    }

    /// The meshes that a pane draws, if its model is there.
    pub fn mesh_keys(&self, side: Side) -> PaneMeshes {
        let (state, Some(loaded)) = (&self.state, self.model(side.model())) else { return PaneMeshes::default() };
        let (normals, is_laid_flat) = (state.normals(side), state.channel == Channel::UvLayout);
        let plain = if is_laid_flat { Channel::UvLayout } else { Channel::Shaded };
        let key = |channel, kind| MeshKey { loaded: loaded.clone(), hidden: state.hidden.clone(), channel, kind };
        let wanted = |switch, kind| (state.is_on(switch) && !is_laid_flat).then(|| key(plain, kind));
        let other = |place: usize| self.model(state.shown_sides()[place].model()).cloned();
        let surface = if self.difference() == Some(Difference::Normals) {
            other(1).map(|other| key(plain, MeshKind::Difference(normals, other, state.normals(state.sides[1]))))
        } else if state.comparison() == Some(Layout::Deviation) && !is_laid_flat {
            other(0).map(|other| key(plain, MeshKind::Deviation(self.transform_between(loaded, &other), other)))
        } else {
            let channel = match state.channel {
                Channel::Normals | Channel::Zebra => Channel::Shaded,
                // The model's own colours could be taken for those of defects.
                Channel::Shaded if state.is_on(Switch::Defects) => Channel::Clay,
                other => other,
            };
            Some(key(channel, MeshKind::Surface { normals, is_lit_per_pixel: state.is_lit_per_pixel(side) }))
        };
        PaneMeshes {
            surface,
            wireframe: (state.is_on(Switch::Wireframe) || is_laid_flat).then(|| key(plain, MeshKind::Wireframe)),
            normal_lines: wanted(Switch::NormalLines, MeshKind::NormalLines(normals, state.normal_length)),
            creases: wanted(Switch::Creases, MeshKind::Creases(side.crease.unwrap_or(state.crease))),
            outline: wanted(Switch::Outline, MeshKind::Outline(self.eye_in(loaded))),
            control_net: wanted(Switch::ControlNet, MeshKind::ControlNet),
            section: self.cut(loaded).map(|cut| key(plain, MeshKind::Section(cut))),
            defects: wanted(Switch::Defects, MeshKind::Defects),
        }
    }

    /// The camera in a model's coordinates: a point, or with no perspective a direction.
    pub fn eye_in(&self, loaded: &LoadedModel) -> Vec4 {
        let to_model = (self.state.camera.view() * self.placement(loaded)).as_dmat4().inverse();
        if self.state.camera.is_orthographic { to_model.z_axis } else { to_model.w_axis }.as_vec4()
    }

    /// The pixel of a pane at which a point of a model lies, if it is before the camera.
    pub fn pixel_of(&self, pane: Pane, loaded: &LoadedModel, point: Vec3) -> Option<Vec2> {
        let camera = self.state.camera;
        let clip = camera.projection(pane.aspect()) * camera.view() * self.placement(loaded) * point.extend(1.0);
        let share = 0.5 + Vec2::new(0.5, -0.5) * Vec2::new(clip.x, clip.y) / clip.w;
        (clip.w > 0.0).then(|| pane.view.min.as_vec2() + share * pane.size())
    }

    /// From one model's coordinates to another's, as both are placed in world space.
    fn transform_between(&self, from: &LoadedModel, to: &LoadedModel) -> DAffine3 {
        let ([ours, theirs], [start, end]) =
            ([from, to].map(|it| self.framing_box_of(it)), [from, to].map(|it| it.model.origin()));
        if ours == theirs {
            return DAffine3::from_translation(start - end);
        }
        let scale = f64::from(theirs.radius() / ours.radius());
        DAffine3::from_translation(theirs.center() - end)
            * DAffine3::from_scale(DVec3::splat(scale))
            * DAffine3::from_translation(start - ours.center())
    }

    /// Everything that the picture needs, each once.
    pub fn all_mesh_keys(&self) -> Vec<MeshKey> {
        let mut sides: Vec<_> = panes(&self.state, [1, 1]).iter().map(|pane| pane.side).collect();
        sides.extend((self.difference() == Some(Difference::Color)).then(|| self.state.sides[1]));
        let mut mesh_keys = Vec::new();
        for key in sides.into_iter().flat_map(|side| self.mesh_keys(side).all()) {
            if !mesh_keys.contains(&key) {
                mesh_keys.push(key);
            }
        }
        mesh_keys.sort_by_key(MeshKey::follows_camera);
        mesh_keys
    }
}
