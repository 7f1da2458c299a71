//! The state together with the models that it is about.

use std::sync::Arc;

use glam::{DVec3, Mat4, Vec2, Vec3};

use super::camera::{Camera, orientation};
use super::choices::{BackFaces, Channel, Difference, Layout, Look, Sweep};
use super::input::Click;
use super::panes::{Pane, panes};
use super::recipe::{Product, Recipe};
use super::side::Side;
use super::state::{State, Switch};
use super::subject::Subject;
use crate::model::{Hit, Model, Normals, cast_once};

/// How much of the picture a framed model may fill, across and down.
const FILL: Vec2 = Vec2::splat(0.88);
const FILL_UNDER_LABELS: Vec2 = Vec2::new(0.88, 0.76);

/// In radii. From farther off, nothing of a model shows.
const FARTHEST: f32 = 1e3;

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
        if let Some(bounds) = (self.state.channel == Channel::UvLayout).then(|| subject.layout_bounds()).flatten() {
            // The layout faces the camera wherever that is, so it pans and zooms like a model.
            let (scale, turn) = (Vec3::splat(2.0 / bounds.size().length()), orientation(self.state.camera.angles));
            return Mat4::from_scale_rotation_translation(scale, turn, Vec3::ZERO)
                * Mat4::from_translation(-bounds.center());
        }
        let is_alike = |first: &&Subject| {
            let apart = first.center().distance(subject.center()) + (first.radius() - subject.radius()).abs();
            apart < 0.5 * first.radius()
        };
        self.current().map(Arc::as_ref).filter(is_alike).unwrap_or(subject).placement(self.state.up)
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
        self.model(side.model()).is_some_and(|subject| subject.is_flat_with(self.state.normals(side)))
    }

    pub fn has_occlusion(&self) -> bool {
        let state = &self.state;
        let is_wanted =
            matches!(state.look, Look::Studio | Look::Matcap) && state.channel.is_lit() && state.occlusion > 0.0;
        is_wanted && self.difference().is_none() && self.current().is_some_and(|it| !it.model.faces().is_empty())
    }

    /// What the channel is about, if the model has none of that.
    pub fn lack(&self) -> Option<&'static str> {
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
        let Some(subject) = self.current().filter(|_| self.state.aim != [None; 2]) else { return };
        let (to_stage, origin) = (self.placement(subject).as_dmat4(), subject.model.origin());
        let on_stage = |point: DVec3| to_stage.transform_point3(point - origin).as_vec3().clamp_length_max(FARTHEST);
        let [eye, target] = std::mem::take(&mut self.state.aim).map(|point| point.map(on_stage));
        let camera = self.state.take_camera();
        camera.target = target.filter(|target| target.is_finite()).unwrap_or(camera.target);
        eye.filter(|eye| eye.is_finite()).inspect(|&eye| camera.aim(eye, camera.target));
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
        let points = self.models.iter().take(state.models_shown()).flatten().flat_map(|subject| {
            let placement = self.placement(subject);
            let bounds = if is_laid_flat { subject.layout_bounds() } else { subject.bounds };
            let corners = bounds.filter(|_| is_laid_flat || state.is_on(Switch::Bounds)).map(|bounds| bounds.corners());
            let net = if state.is_on(Switch::ControlNet) { subject.model.control_net() } else { &[] };
            let net = net.iter().flatten().map(|&end| subject.model.positions()[end as usize]);
            let own = (!is_laid_flat).then(|| subject.drawn_points().chain(net)).into_iter().flatten();
            own.chain(corners.into_iter().flatten()).map(move |point| placement.transform_point3(point))
        });
        let fill = if state.has_captions() { FILL_UNDER_LABELS } else { FILL };
        let fill = if state.is_on(Switch::NormalLines) { 0.85 * fill } else { fill };
        if state.sweeping() == Some(Sweep::Camera) && !is_laid_flat {
            camera.frame_turning(points, aspect, fill);
        } else {
            camera.frame(points, aspect, fill);
        }
        camera
    }

    /// The size of a pixel, in the model's units, where the model is nearest.
    pub fn pixel_size(&self, subject: &Subject, pane: Pane) -> f32 {
        let (camera, to_eye) = (self.state.camera, self.state.camera.view() * self.placement(subject));
        let corners = subject.bounds.into_iter().flat_map(|bounds| bounds.corners());
        let nearest = corners.map(|corner| -to_eye.transform_point3(corner).z).fold(camera.distance, f32::min);
        let share = if camera.is_orthographic { 1.0 } else { nearest.max(0.0) / camera.distance };
        share * 2.0 * camera.half_view(1.0).y / pane.size().y * subject.radius()
    }

    /// What a pane draws: its surface, its wireframe, its normals and its control net.
    pub fn recipes(&self, side: Side) -> [Option<Recipe>; 4] {
        let state = &self.state;
        let normals = state.normals(side);
        let surface = if self.difference() == Some(Difference::Normals) {
            let other = self.model(state.sides[1].model()).cloned();
            other.map(|other| Product::Difference(normals, other, state.normals(state.sides[1])))
        } else {
            Some(Product::Surface { normals, is_lit_per_pixel: state.is_lit_per_pixel(side) })
        };
        let is_laid_flat = state.channel == Channel::UvLayout;
        let wanted = |switch, product| (state.is_on(switch) && !is_laid_flat).then_some(product);
        let wireframe = (state.is_on(Switch::Wireframe) || is_laid_flat).then_some(Product::Wireframe);
        let normal_lines = wanted(Switch::NormalLines, Product::NormalLines(normals, state.normal_length));
        [surface, wireframe, normal_lines, wanted(Switch::ControlNet, Product::ControlNet)].map(|product| {
            let is_dressed = matches!(product, Some(Product::Surface { .. })) || is_laid_flat;
            let has_dress = !matches!(state.channel, Channel::Normals | Channel::Zebra);
            let channel = if is_dressed && has_dress { state.channel } else { Channel::Shaded };
            Some(Recipe {
                subject: self.model(side.model())?.clone(),
                hidden: state.hidden.clone(),
                channel,
                product: product?,
            })
        })
    }

    /// Everything that the picture needs, each once.
    pub fn all_recipes(&self) -> Vec<Recipe> {
        let (sides, mut recipes) = (self.state.shown_sides(), Vec::new());
        let drawn = self.difference().map_or(sides.len(), |it| 1 + usize::from(it == Difference::Color));
        for recipe in sides[..drawn].iter().flat_map(|&side| self.recipes(side)).flatten() {
            if !recipes.contains(&recipe) {
                recipes.push(recipe);
            }
        }
        recipes
    }

    pub fn apply_pick(&mut self, click: Click, pick: Option<Pick>) {
        // The model may have been replaced while the ray was on its way.
        let pick = pick.filter(|pick| self.has(&pick.subject));
        match (click, pick) {
            (Click::Inspect, pick) | (Click::MeasureAnew, pick @ None) => self.picks = pick.into_iter().collect(),
            (Click::Measure, Some(pick)) => {
                self.picks.truncate(1);
                self.picks.push(pick);
            }
            (Click::MeasureAnew, Some(pick)) => {
                self.picks.truncate(self.picks.len() % 2);
                self.picks.push(pick);
            }
            (Click::Recenter, Some(pick)) => self.state.take_camera().target = pick.on_stage,
            (_, None) => {}
        }
    }

    /// The point of the model that is seen at a pixel.
    pub fn pick(&self, pane: Pane, pixel: Vec2) -> Option<Pick> {
        let (state, subject) =
            (&self.state, self.model(pane.side.model()).filter(|_| self.state.channel != Channel::UvLayout)?);
        let (model, placement) = (&*subject.model, self.placement(subject));
        let (start, heading) = state.camera.ray(pane.place(pixel), pane.aspect());
        let to_model = placement.as_dmat4().inverse();
        let (start, heading) =
            (to_model.transform_point3(start.as_dvec3()), to_model.transform_vector3(heading.as_dvec3()));
        let is_hidden = state.hidden.in_model(model);
        let is_visible = |hit: &Hit| {
            let [a, b, c] = hit.triangle.corners().map(|corner| model.positions()[corner.position()].as_dvec3());
            let is_culled = state.back_faces == BackFaces::Culled && (b - a).cross(c - a).dot(heading) > 0.0;
            let is_cut = state.section.is_some_and(|it| subject.section_plane(it).dot(hit.position.extend(1.0)) < 0.0);
            !is_culled && !is_cut && model.part_of_face(hit.face).is_some_and(|part| !is_hidden(part))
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
