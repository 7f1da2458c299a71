//! The state together with the models that it is about.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};

use super::choices::{BackFaces, Layout, Side};
use super::panes::{Pane, panes};
use super::recipe::{Product, Recipe};
use super::state::{State, Switch};
use super::subject::Subject;
use crate::model::{Hit, Model, Normals, cast_once};

/// How much of the picture a framed model may fill, across and down.
const FILL: Vec2 = Vec2::splat(0.88);
const FILL_UNDER_LABELS: Vec2 = Vec2::new(0.88, 0.76);

#[derive(Clone)]
pub struct Scene {
    pub state: State,
    /// The current file and those after it, as far as a side has asked for them and they have loaded.
    models: Vec<Option<Arc<Subject>>>,
    /// The point that is inspected, and the one that it is measured to.
    pub picks: Vec<Pick>,
}

#[derive(Clone)]
pub struct Pick {
    pub subject: Arc<Subject>,
    pub hit: Hit,
    pub on_stage: Vec3,
    /// As the pane shades it.
    pub normal: Vec3,
}

impl Scene {
    pub fn new(state: State) -> Self {
        Self { state, models: Vec::new(), picks: Vec::new() }
    }

    pub fn model(&self, place: usize) -> Option<&Arc<Subject>> {
        self.models.get(place)?.as_ref()
    }

    pub fn set_model(&mut self, place: usize, subject: Option<Arc<Subject>>) {
        self.models.resize(self.models.len().max(place + 1), None);
        self.models[place] = subject;
        self.picks.clear();
    }

    /// The model of the current file, which the panels describe.
    pub fn current(&self) -> Option<&Arc<Subject>> {
        self.model(0)
    }

    pub fn models(&self) -> impl Iterator<Item = &Arc<Subject>> {
        self.models.iter().flatten()
    }

    pub fn has(&self, subject: &Arc<Subject>) -> bool {
        self.models().any(|model| Arc::ptr_eq(model, subject))
    }

    /// Another version of the current model stands where that does, so that a change of shape shows as one.
    pub fn placement(&self, subject: &Subject) -> Mat4 {
        let is_alike = |first: &&Subject| {
            let apart = first.center().distance(subject.center()) + (first.radius() - subject.radius()).abs();
            apart < 0.5 * first.radius()
        };
        self.current().map(Arc::as_ref).filter(is_alike).unwrap_or(subject).placement(self.state.up)
    }

    /// Frames the models in a picture of this size, unless the user has the camera.
    pub fn frame(&mut self, size: [u32; 2]) {
        let Some(zoom) = self.state.framing else { return };
        let (aspect, mut camera) = (panes(&self.state, size)[0].aspect(), self.state.camera);
        let shows_box = self.state.is_on(Switch::Bounds);
        let points = self.models.iter().take(self.state.models_shown()).flatten().flat_map(|subject| {
            let placement = self.placement(subject);
            let corners = subject.bounds.filter(|_| shows_box).into_iter().flat_map(|bounds| bounds.corners());
            let net = if self.state.is_on(Switch::ControlNet) { subject.model.control_net() } else { &[] };
            let net = net.iter().flatten().map(|&end| subject.model.positions()[end as usize]);
            subject.drawn_points().chain(corners).chain(net).map(move |point| placement.transform_point3(point))
        });
        camera.frame(points, aspect, if self.state.comparison().is_some() { FILL_UNDER_LABELS } else { FILL });
        camera.zoom(zoom, Vec2::ZERO, aspect);
        self.state.camera = camera;
    }

    /// The size of a pixel, in the model's units, where the model is nearest.
    pub fn pixel_size(&self, subject: &Subject, pane: Pane) -> f32 {
        let (camera, to_eye) = (self.state.camera, self.state.camera.view() * self.placement(subject));
        let corners = subject.bounds.into_iter().flat_map(|bounds| bounds.corners());
        let nearest = corners.map(|corner| -to_eye.transform_point3(corner).z).fold(camera.distance, f32::min);
        let share = if camera.is_orthographic { 1.0 } else { nearest.max(0.0) / camera.distance };
        share * 2.0 * camera.half_view(1.0).y / pane.height as f32 * subject.radius()
    }

    /// What a pane draws: its surface, its wireframe, its normals and its control net.
    pub fn recipes(&self, side: Side) -> [Option<Recipe>; 4] {
        let state = &self.state;
        let normals = state.normals(side);
        let surface = if state.comparison() == Some(Layout::Difference) {
            let other = self.model(state.sides[1].model).cloned();
            other.map(|other| Product::Difference(normals, other, state.normals(state.sides[1])))
        } else {
            Some(Product::Surface { normals, is_lit_per_pixel: state.is_lit_per_pixel(side) })
        };
        let wireframe = state.is_on(Switch::Wireframe).then_some(Product::Wireframe);
        let normal_lines = state.is_on(Switch::NormalLines).then_some(Product::NormalLines(normals));
        let control_net = state.is_on(Switch::ControlNet).then_some(Product::ControlNet);
        [surface, wireframe, normal_lines, control_net].map(|product| {
            Some(Recipe { subject: self.model(side.model)?.clone(), hidden: state.hidden.clone(), product: product? })
        })
    }

    /// Everything that the picture needs, each once.
    pub fn all_recipes(&self) -> Vec<Recipe> {
        let mut recipes = Vec::new();
        for recipe in panes(&self.state, [1, 1]).iter().flat_map(|pane| self.recipes(pane.side)).flatten() {
            if !recipes.contains(&recipe) {
                recipes.push(recipe);
            }
        }
        recipes
    }

    /// The point of the model that is seen at a pixel.
    pub fn pick(&self, pane: Pane, pixel: Vec2) -> Option<Pick> {
        let (state, subject) = (&self.state, self.model(pane.side.model)?);
        let (model, placement) = (&*subject.model, self.placement(subject));
        let (start, heading) = state.camera.ray(pane.place(pixel), pane.aspect());
        let to_model = placement.as_dmat4().inverse();
        let (start, heading) =
            (to_model.transform_point3(start.as_dvec3()), to_model.transform_vector3(heading.as_dvec3()));
        let is_visible = |hit: &Hit| {
            let [a, b, c] = hit.triangle.corners().map(|corner| model.positions()[corner.position()].as_dvec3());
            let is_culled = state.back_faces == BackFaces::Culled && (b - a).cross(c - a).dot(heading) > 0.0;
            let is_cut = state.section.is_some_and(|it| subject.section_plane(it).dot(hit.position.extend(1.0)) < 0.0);
            !is_culled && !is_cut && model.part_of_face(hit.face).is_some_and(|part| !state.hidden.hides(model, part))
        };
        let hit = cast_once(model, start, heading, is_visible)?;
        let normal = shaded_normal(subject, &hit, state.normals(pane.side)).unwrap_or(hit.normal);
        Some(Pick { subject: subject.clone(), hit, on_stage: placement.transform_point3(hit.position), normal })
    }
}

/// The normal at a hit, where that is not the one that the hit has.
fn shaded_normal(subject: &Subject, hit: &Hit, normals: Normals) -> Option<Vec3> {
    let corners = hit.triangle.corners();
    let is_given = normals == Normals::File && corners.iter().all(|corner| corner.normal().is_some());
    if is_given || (subject.is_flat && matches!(normals, Normals::File | Normals::Flat)) {
        return None;
    }
    let mut model = Model::clone(&subject.model);
    model.set_normals(normals);
    let face = model.faces().get(hit.face)?;
    let weighted = corners.into_iter().zip(hit.barycentric.to_array()).map(|(corner, weight)| {
        let shaded = face.corners().find(|it| it.position() == corner.position())?;
        Some(model.normals()[shaded.normal()?] * weight)
    });
    weighted.sum::<Option<Vec3>>()?.try_normalize()
}
