//! The state together with the models that it is about.

mod focus;
pub mod framing_box;
pub mod loaded_model;
pub mod material_override;
pub mod mesh_key;

use std::sync::Arc;

use glam::{DAffine3, DVec3, Mat4, Vec2, Vec3};

use super::tools::defects::{Defect, Visit};
use super::tools::pick::Pick;
use super::view::camera::{Camera, orientation};
use super::view::choices::{Channel, Difference, Layout, Look, Sweep};
use super::view::panes::{Pane, panes};
use super::view::side::Side;
use super::view::state::{State, Switch};
use framing_box::{Cut, Frame};
use loaded_model::Subject;
use mesh_key::{Product, Recipe, Recipes};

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
    /// The defect that the camera was last sent to.
    pub visited: Option<Visit>,
}

impl Scene {
    pub fn new(state: State) -> Self {
        Self { state, models: Vec::new(), picks: Vec::new(), visited: None }
    }

    pub fn model(&self, place: usize) -> Option<&Arc<Subject>> {
        self.models.get(place)?.as_ref()
    }

    pub fn set_model(&mut self, place: usize, subject: Option<Arc<Subject>>) {
        self.models.resize(self.models.len().max(place + 1), None);
        self.models[place] = subject;
        (self.picks, self.visited) = Default::default();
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

    pub fn shown_models(&self) -> impl Iterator<Item = &Arc<Subject>> {
        self.models.iter().take(self.state.models_shown()).flatten()
    }

    /// The models on show share one, so that a change of size or place shows as one. That of the first serves if it can.
    pub fn frame_of(&self, subject: &Subject) -> Frame {
        let frames = self.shown_models().filter(|it| it.bounds.is_some()).map(|it| it.frame());
        let shared = frames.reduce(|first, other| if first.is_like(other) { first } else { first.with(other) });
        shared.filter(|_| !self.state.is_on(Switch::FitEach)).unwrap_or(subject.frame())
    }

    pub fn cut(&self, subject: &Subject) -> Option<Cut> {
        let section = self.state.section.filter(|_| self.state.channel != Channel::UvLayout);
        section.map(|section| self.frame_of(subject).cut(subject.model.origin(), section))
    }

    /// Sends the camera to the next defect or the one before, of one kind or of any.
    pub fn visit(&mut self, is_forward: bool, kind: Option<Defect>) -> Option<()> {
        *self.state.switch(Switch::Defects) = true;
        let subject = self.current()?.clone();
        let (soundness, placement) = (&subject.measure().soundness, self.placement(&subject));
        self.visited = Visit::after(self.visited, is_forward, kind, soundness);
        self.visited?.aim(self.state.take_camera(), &subject.model, soundness, placement)
    }

    /// From a model's coordinates to the stage's.
    pub fn placement(&self, subject: &Subject) -> Mat4 {
        if let Some(bounds) = (self.state.channel == Channel::UvLayout).then(|| subject.layout_bounds()).flatten() {
            // The layout faces the camera wherever that is, so it pans and zooms like a model.
            let (scale, turn) = (Vec3::splat(2.0 / bounds.size().length()), orientation(self.state.camera.angles));
            return Mat4::from_scale_rotation_translation(scale, turn, Vec3::ZERO)
                * Mat4::from_translation(-bounds.center());
        }
        self.frame_of(subject).placement(subject.model.origin(), self.state.up)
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
        self.model(side.model()).is_some_and(|subject| subject.is_flat_with(self.state.normals(side)))
    }

    pub fn has_occlusion(&self) -> bool {
        let state = &self.state;
        let is_wanted =
            matches!(state.look, Look::Studio | Look::Matcap) && state.channel.is_lit() && state.occlusion > 0.0;
        is_wanted && !self.is_measured() && self.current().is_some_and(|it| !it.model.faces().is_empty())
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
        let points = self.shown_models().flat_map(|subject| {
            let placement = self.placement(subject);
            let bounds = if is_laid_flat { subject.layout_bounds() } else { subject.bounds };
            let corners = bounds.filter(|_| is_laid_flat || state.is_on(Switch::Bounds)).map(|bounds| bounds.corners());
            let net = if state.is_on(Switch::ControlNet) { subject.model.control_net() } else { &[] };
            let net = net.iter().flatten().map(|&end| subject.model.positions()[end as usize]);
            let own = (!is_laid_flat).then(|| subject.drawn_points().chain(net)).into_iter().flatten();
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
    pub fn pixel_size(&self, subject: &Subject, pane: Pane) -> f32 {
        let (camera, to_eye) = (self.state.camera, self.state.camera.view() * self.placement(subject));
        let corners = subject.bounds.into_iter().flat_map(|bounds| bounds.corners());
        let nearest = corners.map(|corner| -to_eye.transform_point3(corner).z).fold(camera.distance, f32::min);
        let share = if camera.is_orthographic { 1.0 } else { nearest.max(0.0) / camera.distance };
        share * 2.0 * camera.half_view(1.0).y / pane.size().y * self.frame_of(subject).radius()
    }

    /// What a pane draws, if its model is there.
    pub fn recipes(&self, side: Side) -> Recipes {
        let (state, Some(subject)) = (&self.state, self.model(side.model())) else { return Recipes::default() };
        let (normals, is_laid_flat) = (state.normals(side), state.channel == Channel::UvLayout);
        let plain = if is_laid_flat { Channel::UvLayout } else { Channel::Shaded };
        let recipe =
            |channel, product| Recipe { subject: subject.clone(), hidden: state.hidden.clone(), channel, product };
        let wanted = |switch, product| (state.is_on(switch) && !is_laid_flat).then(|| recipe(plain, product));
        let other = |place: usize| self.model(state.sides[place].model()).cloned();
        let surface = if self.difference() == Some(Difference::Normals) {
            other(1).map(|other| recipe(plain, Product::Difference(normals, other, state.normals(state.sides[1]))))
        } else if state.comparison() == Some(Layout::Deviation) && !is_laid_flat {
            other(0).map(|other| recipe(plain, Product::Deviation(self.transform_between(subject, &other), other)))
        } else {
            let channel = match state.channel {
                Channel::Normals | Channel::Zebra => Channel::Shaded,
                // The model's own colours could be taken for those of defects.
                Channel::Shaded if state.is_on(Switch::Defects) => Channel::Clay,
                other => other,
            };
            Some(recipe(channel, Product::Surface { normals, is_lit_per_pixel: state.is_lit_per_pixel(side) }))
        };
        Recipes {
            surface,
            wireframe: (state.is_on(Switch::Wireframe) || is_laid_flat).then(|| recipe(plain, Product::Wireframe)),
            normal_lines: wanted(Switch::NormalLines, Product::NormalLines(normals, state.normal_length)),
            control_net: wanted(Switch::ControlNet, Product::ControlNet),
            section: self.cut(subject).map(|cut| recipe(plain, Product::Section(cut))),
            defects: wanted(Switch::Defects, Product::Defects),
        }
    }

    /// From one model's coordinates to another's, as they stand on the stage.
    fn transform_between(&self, from: &Subject, to: &Subject) -> DAffine3 {
        let ([ours, theirs], [start, end]) =
            ([from, to].map(|it| self.frame_of(it)), [from, to].map(|it| it.model.origin()));
        if ours == theirs {
            return DAffine3::from_translation(start - end);
        }
        let scale = f64::from(theirs.radius() / ours.radius());
        DAffine3::from_translation(theirs.center() - end)
            * DAffine3::from_scale(DVec3::splat(scale))
            * DAffine3::from_translation(start - ours.center())
    }

    /// Everything that the picture needs, each once.
    pub fn all_recipes(&self) -> Vec<Recipe> {
        let mut sides: Vec<_> = panes(&self.state, [1, 1]).iter().map(|pane| pane.side).collect();
        sides.extend((self.difference() == Some(Difference::Color)).then(|| self.state.sides[1]));
        let mut recipes = Vec::new();
        for recipe in sides.into_iter().flat_map(|side| self.recipes(side).all()) {
            if !recipes.contains(&recipe) {
                recipes.push(recipe);
            }
        }
        recipes
    }
}
