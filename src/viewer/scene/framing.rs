//! Fitting the models into a picture.

use glam::{DVec3, Vec2, Vec3};

use super::Scene;
use super::loaded_model::LoadedModel;
use crate::viewer::view::camera::Camera;
use crate::viewer::view::choices::{Channel, Layout, Sweep};
use crate::viewer::view::panes::panes;
use crate::viewer::view::state::{State, Switch};

/// How much of the picture a framed model may fill, across and down.
const FILL: Vec2 = Vec2::splat(0.88);
const FILL_UNDER_LABELS: Vec2 = Vec2::new(0.88, 0.76);

/// In radii. From farther off, nothing of a model shows.
const FARTHEST: f32 = 1e3;

/// In radii. A camera that is farther off than this looks at the model, and not from within it.
const OUTSIDE: f32 = 1.5;

impl Scene {
    /// Places the camera for a picture of this size, unless the user has it, and works out all else that follows from the
    /// models.
    pub fn frame(&mut self, size: [u32; 2]) {
        let Some(loaded) = self.current().cloned() else { return };
        self.state.up = self.state.chosen_up.unwrap_or(loaded.usual_up);
        if let Some(zoom) = self.state.framing {
            self.state.camera = self.framed(size);
            self.state.camera.zoom(zoom, Vec2::ZERO, 1.0);
        }
        if let Some(aspect) = self.state.placed_for.take() {
            self.back_off(aspect, size);
            self.state.make_home();
        }
        if self.state.aim != [None; 2] {
            self.aim(&loaded);
            self.state.make_home();
        }
        let framing_box = self.framing_box_of(&loaded);
        if let Some(section) = &mut self.state.section {
            section.place = framing_box.place_of(*section);
        }
        let has_strips = self.state.comparison() == Some(Layout::Divider) && !self.state.has_divider();
        self.state.span = has_strips.then(|| self.span(size)).flatten();
    }

    /// Shows as much of the model as a picture of another shape did, but no more than all of it.
    fn back_off(&mut self, aspect: f32, size: [u32; 2]) {
        let distance = self.state.camera.distance;
        if self.state.framing.is_none() && distance >= OUTSIDE && !self.state.is_on(Switch::Fly) {
            let earlier = [(size[1] as f32 * aspect).round() as u32, size[1]];
            let [then, now] = [earlier, size].map(|size| self.framed(size).distance);
            // The ratio is given to two decimals.
            if now > 1.02 * then {
                self.state.camera.distance = distance.max((distance * now / then).min(now));
            }
        }
    }

    /// The shares of the picture's width between which the models lie, as far as they are in it.
    fn span(&self, [width, height]: [u32; 2]) -> Option<[f32; 2]> {
        let camera = self.state.camera;
        let to_picture = camera.projection(width as f32 / height.max(1) as f32) * camera.view();
        let in_front = self.points().map(|point| to_picture * point.extend(1.0)).filter(|point| point.w > 0.0);
        let shares = in_front.map(|point| (0.5 + 0.5 * point.x / point.w).clamp(0.0, 1.0));
        let [left, right] = shares.fold([1.0_f32, 0.0_f32], |[left, right], it| [left.min(it), right.max(it)]);
        (left < right).then_some([left, right])
    }

    fn aim(&mut self, loaded: &LoadedModel) {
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
        if then != now && self.state.framing.is_none() && camera.target == Vec3::ZERO && camera.distance >= OUTSIDE {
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
        let points = self.points();
        let fill = if state.has_labels() { FILL_UNDER_LABELS } else { FILL };
        let fill = if state.is_on(Switch::NormalLines) { 0.85 * fill } else { fill };
        if state.sweeping() == Some(Sweep::Camera) && !is_laid_flat {
            camera.frame_turning(points, aspect, fill);
        } else {
            camera.frame(points, aspect, fill);
        }
        camera
    }

    /// All that is framed, in world space.
    fn points(&self) -> impl Iterator<Item = Vec3> {
        let (state, is_laid_flat) = (&self.state, self.state.channel == Channel::UvLayout);
        self.shown_models().flat_map(move |loaded| {
            let placement = self.placement(loaded);
            let bounds = if is_laid_flat { loaded.layout_bounds() } else { loaded.bounds };
            let corners = bounds.filter(|_| is_laid_flat || state.is_on(Switch::Bounds)).map(|bounds| bounds.corners());
            let net = if state.is_on(Switch::ControlNet) { loaded.model.control_net() } else { &[] };
            let net = net.iter().flatten().map(|&end| loaded.model.positions()[end as usize]);
            let own = (!is_laid_flat).then(|| loaded.drawn_points().chain(net)).into_iter().flatten();
            own.chain(corners.into_iter().flatten()).map(move |point| placement.transform_point3(point))
        })
    }
}
