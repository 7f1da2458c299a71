//! Draws a scene through `legacy`.
//!
//! Ambient occlusion and the difference in colour are worked out on the CPU, from what has been drawn.

pub mod blank;
pub mod explanation;
mod guides;
pub mod heat;
mod lists;
mod occlusion;
mod shadow;
mod shadow_map;
pub mod stage;
mod surface;

use std::time::Duration;

use glam::{Vec2, Vec3};
use web_time::Instant;

use super::scene::Scene;
use super::scene::loaded_model::LoadedModel;
use super::scene::mesh_key::{Measurement, MeshKey, MeshKind, PaneMeshes};
use super::tools::pick::Explanation;
use super::view::choices::{Channel, Difference, TextureFilter};
use super::view::panes::{Pane, panes};
use super::view::side::Side;
use super::view::state::{Background, Switch};
use crate::legacy::{Attribs, Capability, ClipPlane, Comparison, Context, Error, Filter, Texture};
use crate::mesh::Normals;
use crate::render::{CompiledModel, Look};
use crate::window::Detail;
use explanation::{CREASE_COLOR, Colors, FACE_NORMAL_COLOR, VERTEX_NORMAL_COLOR};
use lists::{Entry, Lists};
use shadow::Shadows;
use surface::Pass;

/// How many translucent faces are put in order for each pixel.
const LAYERS: usize = 12;
const DRAFT_LAYERS: usize = 2;

/// With fewer faces, a second pass for their backs costs little.
const MIN_DRAWN_IN_ONE_PASS: usize = 100_000;

const WIRE_COLOR: [f32; 4] = [0.02, 0.02, 0.04, 0.75];
const FLAT_WIRE_COLOR: [f32; 4] = [1.0, 0.9, 0.55, 0.7];
const SILHOUETTE_COLOR: [f32; 4] = [1.0, 0.35, 0.9, 1.0];
const CAP_COLOR: [f32; 4] = [0.93, 0.66, 0.42, 1.0];
const OUTLINE_COLOR: [f32; 4] = [1.0, 1.0, 0.85, 1.0];
const NET_COLOR: [f32; 4] = [1.0, 0.8, 0.2, 1.0];

/// Draws scenes, and keeps their display lists and textures between frames.
#[derive(Default)]
pub struct Painter {
    pub lists: Lists,
    shadows: Shadows,
    /// For a difference, and for a deviation.
    heat_textures: [Option<Texture>; 2],
    /// What the colours of the last picture mean.
    pub legend: Option<Measurement>,
    /// What is explained in the last picture, and for a point its colours.
    pub explained: Option<(Explanation, Option<Colors>)>,
    /// What the last picture spent on something that a moving view does without.
    pub time_at_rest: Duration,
}

impl Painter {
    /// The next mesh to build for the scene.
    pub fn missing(&self, scene: &Scene) -> Option<MeshKey> {
        scene.all_mesh_keys().into_iter().find(|key| self.lists.exact(key).is_none())
    }

    /// Whether the picture has all its meshes, though an outline may lag.
    pub fn is_ready(&self, scene: &Scene) -> bool {
        self.missing(scene).is_none_or(|key| key.follows_camera())
    }

    /// The next mesh on show that could be drawn faster.
    pub fn unrefined(&self, scene: &Scene) -> Option<MeshKey> {
        scene.all_mesh_keys().into_iter().find(|key| self.lists.exact(key).is_some_and(Entry::needs_refining))
    }

    pub fn draw(&mut self, gl: &mut Context, scene: &Scene, size: [u32; 2], detail: Detail) -> Result<(), Error> {
        let (state, panes) = (&scene.state, panes(&scene.state, size));
        self.lists.retain_useful(scene, self.is_ready(scene));
        let is_nearest = state.texture_filter == TextureFilter::Nearest;
        gl.model_filter(if is_nearest { Filter::Nearest } else { Filter::Linear });
        gl.translucent_layers(if detail == Detail::Draft { DRAFT_LAYERS } else { LAYERS });
        (self.legend, self.time_at_rest) = (None, self.shadows.prepare(scene, &self.lists, &panes, detail));
        self.explain(gl, scene)?;
        if scene.difference() == Some(Difference::Color) {
            self.draw_color_difference(gl, scene, panes[0], detail)?;
            return self.draw_guides(gl, scene, panes[0], detail);
        }
        stage::draw_background(gl, state.background, size);
        self.shadows.draw(gl, state.background)?;
        for &pane in &panes {
            self.draw_faces(gl, scene, pane, detail, Pass::Solid)?;
        }
        if detail == Detail::Full && scene.has_occlusion() {
            for sharing_a_view in panes.chunk_by(|one, next| one.view == next.view) {
                self.draw_occlusion(gl, scene, sharing_a_view[0])?;
            }
        }
        for pane in panes {
            self.draw_floor(gl, scene, pane)?;
            self.draw_faces(gl, scene, pane, detail, Pass::Translucent)?;
            self.draw_guides(gl, scene, pane, detail)?;
        }
        Ok(())
    }

    fn explain(&mut self, gl: &mut Context, scene: &Scene) -> Result<(), Error> {
        self.explained = match scene.explanation().zip(scene.picks.last()) {
            Some((Explanation::Point(blend), pick)) => {
                Some((Explanation::Point(blend), explanation::colors(gl, scene, pick, &blend)?))
            }
            other => other.map(|(explanation, _)| (explanation, None)),
        };
        Ok(())
    }

    /// The normals of the surface that a side has on screen, which lag behind the state while another is built.
    pub fn drawn_normals(&self, scene: &Scene, side: Side) -> Option<Normals> {
        match self.lists.nearest(&scene.mesh_keys(side).surface?)?.kind() {
            &MeshKind::Surface { normals, .. } => Some(normals),
            _ => None,
        }
    }

    /// What the section of a side has found, once it is built.
    pub fn section(&self, scene: &Scene, side: Side) -> Option<Measurement> {
        self.lists.exact(&scene.mesh_keys(side).section?)?.measurement
    }

    fn layers(&self, key: Option<MeshKey>) -> &[CompiledModel] {
        key.and_then(|key| self.lists.exact(&key)).map_or(&[], |entry| &entry.layers)
    }

    fn list(&self, scene: &Scene, pane: Pane, detail: Detail, key: &MeshKey) -> Option<CompiledModel> {
        let error = if detail == Detail::Draft { scene.pixel_size(&key.loaded, pane) } else { 0.0 };
        Some(self.lists.nearest(key)?.list(error).clone())
    }

    fn draw_faces(
        &mut self,
        gl: &mut Context,
        scene: &Scene,
        pane: Pane,
        detail: Detail,
        pass: Pass,
    ) -> Result<(), Error> {
        let (state, PaneMeshes { surface: Some(key), wireframe, section, defects, .. }) =
            (&scene.state, scene.mesh_keys(pane.side))
        else {
            return Ok(());
        };
        let Some(list) = self.list(scene, pane, detail, &key) else { return Ok(()) };
        in_pane(gl, scene, pane, |gl, loaded, pixel| {
            let has_edges = state.is_on(Switch::Creases) || state.is_on(Switch::Outline);
            let is_lined = wireframe.is_some() || defects.is_some() || has_edges || !scene.picks.is_empty();
            if let [cap, _] = self.layers(section.filter(|_| pass == Pass::Solid)) {
                gl.enable(Capability::PolygonOffsetFill);
                gl.polygon_offset(1.0, 1.0);
                gl.color4(CAP_COLOR);
                gl.call_list(cap.whole())?;
            }
            cut(gl, scene, loaded);
            if let MeshKind::Surface { .. } = key.kind {
                stage::light(gl, state, pane.side, scene.placement(loaded));
            } else {
                let is_signed = matches!(key.kind, MeshKind::Deviation(..));
                let (kept, image) = (
                    &mut self.heat_textures[usize::from(is_signed)],
                    if is_signed { heat::signed_ramp } else { heat::disc },
                );
                let texture = kept.take().map_or_else(|| stage::plain_texture(gl, &image()), Ok)?;
                gl.bind_texture(&*kept.insert(texture));
                gl.enable(Capability::Texture2d);
                gl.color(Vec3::ONE);
                if is_signed && !loaded.model.faces().is_empty() {
                    stage::light_evenly(gl);
                }
                self.legend = self.lists.nearest(&key).and_then(|entry| entry.measurement);
            }
            stage::style_lines_and_points(gl, &loaded.model, &state.camera, pixel);
            let is_dense = loaded.model.faces().len() >= MIN_DRAWN_IN_ONE_PASS;
            let drawn = surface::draw(gl, &list, pass, state.back_faces, is_lined.into(), is_dense);
            gl.model_look(Look::default());
            drawn
        })
    }

    /// Shades the hollows of what has been drawn.
    fn draw_occlusion(&mut self, gl: &mut Context, scene: &Scene, pane: Pane) -> Result<(), Error> {
        let (depths, start) = (occlusion::Depths::read(gl, scene, pane)?, Instant::now());
        let projection = scene.state.camera.projection(pane.aspect());
        let method = occlusion::Method::of(scene, pane);
        if let Some(shade) = occlusion::shade(&depths, projection, method, scene.state.occlusion) {
            shade.draw(gl, pane.view)?;
        }
        self.time_at_rest += start.elapsed();
        Ok(())
    }

    /// Draws each side over nothing, and then how much they differ in their place.
    fn draw_color_difference(
        &mut self,
        gl: &mut Context,
        scene: &Scene,
        pane: Pane,
        detail: Detail,
    ) -> Result<(), Error> {
        let size = pane.view.size();
        let mut shoot = |place: usize| {
            stage::draw_background(gl, Background::Transparent, size.into());
            for pass in [Pass::Solid, Pass::Translucent] {
                self.draw_faces(gl, scene, Pane { side: scene.state.sides[place], ..pane }, detail, pass)?;
            }
            gl.read_pixels(0, 0, size.x, size.y)
        };
        let (colors, largest) = heat::between(shoot(1)?, &shoot(0)?);
        self.legend = Some(Measurement::Color(largest));
        // The guides still need the depths.
        gl.depth_mask(false);
        stage::draw_background(gl, scene.state.background, size.into());
        gl.depth_mask(true);
        let texture = stage::plain_texture(gl, &colors)?;
        stage::cover(gl, pane.view, [Vec2::ZERO, size.as_vec2()], &texture, guides::BLEND)?;
        self.draw_floor(gl, scene, pane)
    }

    fn draw_floor(&self, gl: &mut Context, scene: &Scene, pane: Pane) -> Result<(), Error> {
        in_pane(gl, scene, pane, |gl, loaded, pixel| {
            if scene.state.channel == Channel::UvLayout {
                guides::unit_square(gl, pixel);
            } else if scene.state.is_on(Switch::Grid) {
                guides::grid(gl, loaded, scene.state.up, pixel);
            }
            Ok(())
        })
    }

    fn draw_guides(&self, gl: &mut Context, scene: &Scene, pane: Pane, detail: Detail) -> Result<(), Error> {
        let (state, is_laid_flat) = (&scene.state, scene.state.channel == Channel::UvLayout);
        let PaneMeshes { wireframe, normal_lines, creases, outline, control_net, section, defects, .. } =
            scene.mesh_keys(pane.side);
        let [wireframe, normals, creases, silhouette, control_net] =
            [wireframe, normal_lines, creases, outline, control_net].map(|key| self.list(scene, pane, detail, &key?));
        in_pane(gl, scene, pane, |gl, loaded, pixel| {
            cut(gl, scene, loaded);
            guides::blend(gl);
            gl.depth_func(Comparison::LessOrEqual);
            gl.line_width(pixel);
            gl.point_size(5.0 * pixel);
            // Control points may lie far outside the depth range.
            gl.set_enabled(Capability::DepthClamp, control_net.is_some());
            let wire_color = if is_laid_flat { FLAT_WIRE_COLOR } else { WIRE_COLOR };
            let normal_color = if scene.is_flat(pane.side) { FACE_NORMAL_COLOR } else { VERTEX_NORMAL_COLOR };
            for (list, color, width) in [
                (wireframe, wire_color, 1.0),
                (creases, CREASE_COLOR.extend(1.0).into(), 2.0),
                (silhouette, SILHOUETTE_COLOR, 1.5),
                (normals, normal_color.extend(0.9).into(), 1.0),
                (control_net, NET_COLOR, 1.0),
            ] {
                gl.color4(color);
                gl.line_width(width * pixel);
                if let Some(list) = list {
                    gl.call_list(list.whole())?;
                }
            }
            gl.push_attrib(Attribs::ALL);
            guides::defects(gl, self.layers(defects), pixel).and(gl.pop_attrib())?;
            gl.disable(ClipPlane::P0);
            if let [_, outline] = self.layers(section) {
                gl.color4(OUTLINE_COLOR);
                gl.line_width(2.0 * pixel);
                gl.call_list(outline.whole())?;
                gl.line_width(pixel);
            }
            if let Some(bounds) = loaded.bounds.filter(|_| !is_laid_flat) {
                if state.is_on(Switch::Bounds) {
                    guides::bounding_box(gl, bounds);
                }
                if let Some(cut) = scene.cut(loaded) {
                    guides::section_plane(gl, bounds, cut);
                }
                let picks = scene.picks.iter().filter(|pick| std::ptr::eq(&*pick.loaded, loaded));
                match self.explained.as_ref().filter(|_| picks.clone().next().is_some()) {
                    Some((explained, _)) => explanation::draw(gl, explained, pixel),
                    None => guides::picked_triangles(gl, picks.clone(), pixel),
                }
                guides::picks(gl, picks, pixel);
            }
            Ok(())
        })
    }
}

/// Draws in the coordinates of a pane's model, if that is there. `draw` also gets the width for a thin line.
fn in_pane(
    gl: &mut Context,
    scene: &Scene,
    pane: Pane,
    draw: impl FnOnce(&mut Context, &LoadedModel, f32) -> Result<(), Error>,
) -> Result<(), Error> {
    let (camera, Some(loaded)) = (scene.state.camera, scene.model(pane.side.model())) else { return Ok(()) };
    gl.push_attrib(Attribs::ALL);
    let (x, y, width, height) = pane.view.for_gl();
    gl.viewport(x, y, width, height);
    let (x, y, width, height) = pane.shown.for_gl();
    gl.scissor(x, y, width, height);
    gl.enable(Capability::ScissorTest);
    gl.enable(Capability::DepthTest);
    stage::load_matrices(gl, camera.projection(pane.aspect()), camera.view() * scene.placement(loaded));
    draw(gl, loaded, (pane.size().y / 720.0).max(1.0)).and(gl.pop_attrib())
}

fn cut(gl: &mut Context, scene: &Scene, loaded: &LoadedModel) {
    if let Some(cut) = scene.cut(loaded) {
        gl.clip_plane(ClipPlane::P0, cut.plane() / loaded.radius());
        gl.enable(ClipPlane::P0);
    }
}
