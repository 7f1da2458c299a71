//! The state together with the models that it is about.
//!
//! The state has a list of sides, each a shading of one model. The scene names the geometry that they need as
//! [`MeshKey`]s. Each model is placed in world space, where its [`FramingBox`] fits a unit sphere at the origin.

mod focus;
pub mod framing_box;
pub mod loaded_model;
pub mod material_override;
pub mod mesh_key;

use std::sync::Arc;

use glam::{DAffine3, DVec3, Mat4, Vec2, Vec3};

use super::tools::defects::{Defect, Visit};
use super::view::camera::{Camera, orientation};
use super::view::choices::{Channel, Difference, Layout, Look, Sweep};
use super::view::panes::{Pane, panes};
use super::view::side::Side;
use super::view::state::{State, Switch};
use crate::mesh::Hit;
use framing_box::{Cut, FramingBox};
use loaded_model::LoadedModel;
use mesh_key::{MeshKey, MeshKind, PaneMeshes};

/// How much of the picture a framed model may fill, across and down.
const FILL: Vec2 = Vec2::splat(0.88);
const FILL_UNDER_LABELS: Vec2 = Vec2::new(0.88, 0.76);

/// In radii. From farther off, nothing of a model shows.
const FARTHEST: f32 = 1e3;

/// A point of a model that the user has clicked.
#[derive(Clone)]
pub struct Pick {
    pub loaded: Arc<LoadedModel>,
    pub position: Vec3,
    /// `None` on the cap of a section.
    pub hit: Option<Hit>,
    /// The one that it has snapped to.
    pub vertex: Option<usize>,
    pub in_world: Vec3,
    /// As the pane shades it.
    pub normal: Vec3,
}

/// All that a picture depends on.
#[derive(Clone)]
pub struct Scene {
    pub state: State,
    /// The current file and those after it, as far as a side has asked for them and they have loaded.
    models: Vec<Option<Arc<LoadedModel>>>,
    /// The point that is inspected, and the one that it is measured to.
    pub picks: Vec<Pick>,
    /// The defect that the camera was last sent to.
    pub visited: Option<Visit>,
}

impl Scene {
    pub fn new(state: State) -> Self {
        Self { state, models: Vec::new(), picks: Vec::new(), visited: None }
    }

    pub fn model(&self, place: usize) -> Option<&Arc<LoadedModel>> {
        self.models.get(place)?.as_ref()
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
        self.models.iter().flatten()
    }

    pub fn has(&self, loaded: &Arc<LoadedModel>) -> bool {
        self.models().any(|model| Arc::ptr_eq(model, loaded))
    }

    pub fn shown_models(&self) -> impl Iterator<Item = &Arc<LoadedModel>> {
        self.models.iter().take(self.state.models_shown()).flatten()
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

    /// Places the camera for a picture of this size, unless the user has it.
    pub fn frame(&mut self, size: [u32; 2]) {
        if let Some(zoom) = self.state.framing {
            self.state.camera = self.framed(size);
            self.state.camera.zoom(zoom, Vec2::ZERO, 1.0);
        }
        let Some(loaded) = self.current().filter(|_| self.state.aim != [None; 2]) else { return };
        let (to_world, origin) = (self.placement(loaded).as_dmat4(), loaded.model.origin());
        let in_world = |point: DVec3| to_world.transform_point3(point - origin).as_vec3().clamp_length_max(FARTHEST);
        let [eye, target] = std::mem::take(&mut self.state.aim).map(|point| point.map(in_world));
        let camera = self.state.take_camera();
        camera.target = target.filter(|target| target.is_finite()).unwrap_or(camera.target);
        if let Some(eye) = eye.filter(|eye| eye.is_finite()) {
            camera.aim(eye, camera.target);
        }
    }

    /// When the panes change shape, a model that has only been orbited and zoomed keeps its share of each.
    pub fn keep_in_view(&mut self, before: &State, size: [u32; 2]) {
        let [then, now] = [before, &self.state].map(|state| panes(state, size)[0].view);
        let camera = self.state.camera;
        if then != now && self.state.framing.is_none() && camera.target == Vec3::ZERO && camera.distance >= 1.5 {
            let earlier = Self { state: before.clone(), ..self.clone() };
            self.state.framing =
                Some((100.0 * earlier.framed(size).distance / camera.distance).round().max(1.0) / 100.0);
        }
    }

    /// The camera that just holds the models, from its present angles or from all that it is to turn through.
    pub fn framed(&self, size: [u32; 2]) -> Camera {
        let state = &self.state;
        let (aspect, mut camera) = (panes(state, size)[0].aspect(), state.camera);
        let is_laid_flat = state.channel == Channel::UvLayout;
        let points = self.shown_models().flat_map(|loaded| {
            let placement = self.placement(loaded);
            let bounds = if is_laid_flat { loaded.layout_bounds() } else { loaded.bounds };
            let corners = bounds.filter(|_| is_laid_flat || state.is_on(Switch::Bounds)).map(|bounds| bounds.corners());
            let net = if state.is_on(Switch::ControlNet) { loaded.model.control_net() } else { &[] };
            let net = net.iter().flatten().map(|&end| loaded.model.positions()[end as usize]);
            let own = (!is_laid_flat).then(|| loaded.drawn_points().chain(net)).into_iter().flatten();
            own.chain(corners.into_iter().flatten()).map(move |point| placement.transform_point3(point))
        });
        let fill = if state.has_labels() { FILL_UNDER_LABELS } else { FILL };
        let fill = if state.is_on(Switch::NormalLines) { 0.85 * fill } else { fill };
        if state.sweeping() == Some(Sweep::Camera) && !is_laid_flat {
            camera.frame_turning(points, aspect, fill);
        } else {
            camera.frame(points, aspect, fill);
        }
        camera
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
        let other = |place: usize| self.model(state.sides[place].model()).cloned();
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
            control_net: wanted(Switch::ControlNet, MeshKind::ControlNet),
            section: self.cut(loaded).map(|cut| key(plain, MeshKind::Section(cut))),
            defects: wanted(Switch::Defects, MeshKind::Defects),
        }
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
        mesh_keys
    }
}
