//! The point of a model that is seen at a pixel.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};

use super::explain::{Blend, Fan, Patch};
use super::section::slice;
use crate::bake::Batch;
use crate::mesh::queries::raycast::{cast_once, intersect};
use crate::mesh::{Hit, Normals};
use crate::model::Model;
use crate::viewer::input::mouse::Click;
use crate::viewer::scene::loaded_model::LoadedModel;
use crate::viewer::scene::{Pick, Scene};
use crate::viewer::view::choices::{BackFaces, Channel};
use crate::viewer::view::panes::Pane;
use crate::viewer::view::state::Switch;

/// Of the vertices near the pointer, so many are tried for one that can be seen.
const MAX_TRIED: usize = 8;

/// As a share of a pane's height: how near a click must be to a point of a cloud.
const POINT_REACH: f32 = 0.015;

/// What the panel explains of the last click.
pub enum Explanation {
    Vertex(Fan),
    Point(Blend),
}

impl Scene {
    /// With the crease angle and the weighting of the pane that was clicked.
    pub fn explanation(&self) -> Option<Explanation> {
        let pick = self.picks.last().filter(|_| self.state.is_on(Switch::Explain))?;
        let (patch, side) = (pick.patch.as_ref()?, self.side_of(pick));
        let (crease, weighting) =
            (side.crease.unwrap_or(self.state.crease), side.weighting.unwrap_or(self.state.weighting));
        match pick.vertex {
            Some(_) => patch.fan(pick.position, crease, weighting).map(Explanation::Vertex),
            None => patch.blend(pick.hit.as_ref()?, crease, weighting).map(Explanation::Point),
        }
    }

    pub fn apply_pick(&mut self, click: Click, pick: Option<Pick>) {
        // The model may have been replaced while the ray was on its way.
        let pick = pick.filter(|pick| self.has(&pick.loaded));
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
            (Click::Recenter, Some(pick)) => self.state.take_camera().target = pick.in_world,
            (_, None) => {}
        }
    }

    /// It snaps to a vertex, or a corner of a section, that is seen within `reach` pixels.
    pub fn pick(&self, pane: Pane, pixel: Vec2, reach: f32) -> Option<Pick> {
        let state = &self.state;
        let loaded = self.model(pane.side.model()).filter(|_| state.channel != Channel::UvLayout)?;
        let (model, placement, camera) = (&*loaded.model, self.placement(loaded), state.camera);
        let (to_model, is_hidden, cut) =
            (placement.as_dmat4().inverse(), state.hidden.in_model(model), self.cut(loaded));
        let (start, heading) = camera.ray(pane.place(pixel), pane.aspect());
        let (start, heading) =
            (to_model.transform_point3(start.as_dvec3()), to_model.transform_vector3(heading.as_dvec3()));
        let shown: Vec<_> = model.parts().filter(|&part| !is_hidden(part)).collect();
        let cap = cut.and_then(|cut| slice(loaded.oriented(), &shown, cut).cap);
        let cast = |start: DVec3, heading: DVec3| {
            let to_cap = cap.as_ref().and_then(|cap| distance_to(cap, start, heading));
            cast_once(model, start, heading, |hit| {
                let [a, b, c] = hit.triangle.corners().map(|corner| model.positions()[corner.position()].as_dvec3());
                let is_culled = state.back_faces == BackFaces::Culled && (b - a).cross(c - a).dot(heading) > 0.0;
                let is_cut = cut.is_some_and(|cut| cut.plane().dot(hit.position.extend(1.0)) < 0.0);
                let is_capped = to_cap.is_some_and(|to_cap| f64::from(hit.distance) > 1.000_01 * to_cap);
                !is_culled && !is_cut && !is_capped && model.part_of_face(hit.face).is_some_and(|part| !is_hidden(part))
            })
        };
        let direct = cast(start, heading);

        let to_picture = camera.projection(pane.aspect()) * camera.view() * placement;
        let pixels_within = |point: Vec3, reach: f32| {
            let clip = to_picture * point.extend(1.0);
            let pixels = ((Vec2::new(clip.x, clip.y) / clip.w - pane.place(pixel)) * pane.size() / 2.0).length();
            (clip.w > 0.0 && pixels < reach).then_some(pixels)
        };
        let pixels_to = |point: Vec3| pixels_within(point, reach);
        let apart = |vertex: usize| Some((pixels_to(model.positions()[vertex])?, vertex));
        // The corners of what is under the pointer come first, and a corner of the outline is often just missed.
        let under = direct.iter().flat_map(|hit| hit.triangle.corners()).filter_map(|corner| apart(corner.position()));
        let others = (0..if reach > 0.0 { model.positions().len() } else { 0 }).filter_map(apart);
        let mut near: Vec<_> = under.map(|it| (false, it)).chain(others.map(|it| (true, it))).collect();
        near.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.0.total_cmp(&b.1.0)));
        let snapped = near.into_iter().take(MAX_TRIED).find_map(|(_, (_, vertex))| {
            let position = model.positions()[vertex];
            let back = if camera.is_orthographic {
                heading * (position.as_dvec3() - start).dot(heading) / heading.length_squared()
            } else {
                position.as_dvec3() - start
            };
            let hit = cast(position.as_dvec3() - back, back).filter(|hit| (hit.distance - 1.0).abs() < 1e-5)?;
            Some((Hit { position, ..hit }, Some(vertex)))
        });
        let pick = |position: Vec3, hit: Option<Hit>, vertex, normal| {
            let in_world = placement.transform_point3(position);
            let side = state.shown_sides().iter().position(|&side| side == pane.side).unwrap_or(0);
            let patch = hit.and_then(|hit| Patch::round(model, &hit)).map(Arc::new);
            Pick { loaded: loaded.clone(), position, hit, vertex, in_world, normal, side, patch }
        };
        let on_face = |(hit, vertex): (Hit, _)| {
            let normal = shaded_normal(loaded, &hit, state.normals(pane.side)).unwrap_or(hit.normal);
            pick(hit.position, Some(hit), vertex, normal)
        };
        let on_cap = || {
            let (cap, cut) = cap.as_ref().zip(cut)?;
            // From the side that is cut away, nothing hides a corner.
            let is_in_view = cut.plane().as_dvec4().dot(start.extend(1.0)) < 0.0;
            let corners = cap.positions().iter().filter(|_| is_in_view).filter_map(|&it| Some((pixels_to(it)?, it)));
            let corner = corners.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, corner)| corner);
            let under = distance_to(cap, start, heading).filter(|_| direct.is_none());
            let position = corner.or(under.map(|distance| (start + heading * distance).as_vec3()))?;
            Some(pick(position, None, None, cut.axis.direction()))
        };
        let on_point = || {
            let reach = reach.max(POINT_REACH * pane.size().y);
            let listed = shown.iter().flat_map(|part| part.points()).filter_map(|element| model.points().get(element));
            let listed = listed.flat_map(|element| element.positions()).map(|&vertex| vertex as usize);
            let points = listed.chain(0..if model.is_point_cloud() { model.positions().len() } else { 0 });
            let along = |point: Vec3| (point.as_dvec3() - start).dot(heading) / heading.length_squared();
            let is_seen = |point: Vec3| {
                cut.is_none_or(|cut| cut.plane().dot(point.extend(1.0)) >= 0.0)
                    && direct.is_none_or(|hit| along(point) < f64::from(hit.distance))
            };
            // Of those that are about as near to the pointer, the one in front hides the others.
            let ranked = points.filter_map(|vertex| {
                let point = model.positions()[vertex];
                let pixels = pixels_within(point, reach).filter(|_| is_seen(point))?;
                Some(((3.0 * pixels / reach) as u32, along(point), vertex))
            });
            let (.., vertex) = ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
            Some(pick(model.positions()[vertex], None, Some(vertex), Vec3::ZERO))
        };
        snapped.map(on_face).or_else(on_cap).or_else(on_point).or_else(|| direct.map(|hit| on_face((hit, None))))
    }
}

fn distance_to(cap: &Batch, start: DVec3, heading: DVec3) -> Option<f64> {
    let corners = |triangle: &[u32; 3]| triangle.map(|corner| cap.positions()[corner as usize].as_dvec3());
    cap.indices().as_chunks().0.iter().find_map(|triangle| Some(intersect(start, heading, corners(triangle))?.0))
}

/// The normal at a hit, where that is not the one that the hit has.
fn shaded_normal(loaded: &LoadedModel, hit: &Hit, normals: Normals) -> Option<Vec3> {
    let corners = hit.triangle.corners();
    let is_given = normals == Normals::File && corners.iter().all(|corner| corner.normal().is_some());
    if is_given || (loaded.is_flat && matches!(normals, Normals::File | Normals::Flat)) {
        return None;
    }
    let mut model = Model::clone(&loaded.model);
    model.set_normals(normals);
    let face = model.faces().get(hit.face)?;
    let weighted = corners.into_iter().zip(hit.barycentric.to_array()).map(|(corner, weight)| {
        let shaded = face.corners().find(|it| it.position() == corner.position())?;
        Some(model.normals()[shaded.normal()?] * weight)
    });
    weighted.sum::<Option<Vec3>>()?.try_normalize()
}
