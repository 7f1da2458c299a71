//! Draws a scene through `legacy`.

mod guides;
mod lists;
mod stage;

use glam::Vec3;

use super::choices::{BackFaces, Layout, TextureFilter};
use super::errand::Refined;
use super::pace::Detail;
use super::panes::{Pane, panes};
use super::recipe::{Made, Recipe};
use super::scene::Scene;
use super::state::Switch;
use crate::legacy::{
    Attribs, Capability, ClipPlane, Comparison, Context, Error, Face, Filter, Fog, FogMode, Texture, TextureOptions,
    Wrap,
};
use crate::render::CompiledModel;
use lists::{Entry, Lists};
pub use stage::background_at;

/// How many translucent faces are put in order for each pixel.
const LAYERS: usize = 12;
const DRAFT_LAYERS: usize = 2;

/// With fewer faces, a second pass for their backs costs little.
const FEWEST_DRAWN_IN_ONE_PASS: usize = 100_000;

const BACK_FACE_TINT: [f32; 4] = [1.0, 0.15, 0.6, 1.0];
const WIRE_COLOR: [f32; 4] = [0.02, 0.02, 0.04, 0.75];
const NORMAL_COLOR: [f32; 4] = [0.35, 0.95, 1.0, 0.85];
const NET_COLOR: [f32; 4] = [1.0, 0.8, 0.2, 1.0];

#[derive(Default)]
pub struct Painter {
    lists: Lists,
    heat_texture: Option<Texture>,
}

impl Painter {
    /// The next thing to make for the scene.
    pub fn missing(&self, scene: &Scene) -> Option<Recipe> {
        scene.all_recipes().into_iter().find(|recipe| self.lists.exact(recipe).is_none())
    }

    pub fn add(&mut self, gl: &mut Context, recipe: Recipe, made: &Made) -> Result<(), Error> {
        self.lists.add(gl, recipe, made)
    }

    /// The next thing on show that could be drawn faster.
    pub fn unrefined(&self, scene: &Scene) -> Option<Recipe> {
        scene.all_recipes().into_iter().find(|recipe| self.lists.exact(recipe).is_some_and(Entry::needs_refining))
    }

    pub fn refine(&mut self, gl: &mut Context, recipe: &Recipe, refined: &Refined) -> Result<(), Error> {
        self.lists.refine(gl, recipe, refined)
    }

    /// The end of the difference view's colour scale, once it is made; within that, `None` if there can be none.
    pub fn difference_scale(&self, scene: &Scene) -> Option<Option<f32>> {
        let [surface, ..] = scene.recipes(scene.state.sides[0]);
        self.lists.nearest(&surface?).map(|entry| entry.scale)
    }

    pub fn draw(&mut self, gl: &mut Context, scene: &Scene, size: [u32; 2], detail: Detail) -> Result<(), Error> {
        self.lists.retain_useful(scene, self.missing(scene).is_none());
        gl.model_filter(if scene.state.texture_filter == TextureFilter::Nearest {
            Filter::Nearest
        } else {
            Filter::Linear
        });
        gl.translucent_layers(if detail == Detail::Draft { DRAFT_LAYERS } else { LAYERS });
        stage::draw_background(gl, scene.state.background, size);
        for pane in panes(&scene.state, size) {
            gl.push_attrib(Attribs::ALL);
            self.draw_pane(gl, scene, pane, detail)?;
            gl.pop_attrib()?;
        }
        Ok(())
    }

    fn draw_pane(&mut self, gl: &mut Context, scene: &Scene, pane: Pane, detail: Detail) -> Result<(), Error> {
        let (state, camera) = (&scene.state, scene.state.camera);
        let Some(subject) = scene.model(pane.side.model) else { return Ok(()) };
        let error = if detail == Detail::Draft { scene.pixel_size(subject, pane) } else { 0.0 };
        let [surface, wireframe, normals, control_net] =
            scene.recipes(pane.side).map(|it| Some(self.lists.nearest(&it?)?.list(error).clone()));
        let pixel = (pane.height as f32 / 720.0).max(1.0);

        gl.viewport(pane.view[0] as i32, 0, pane.view[1] - pane.view[0], pane.height);
        gl.scissor(pane.shown[0] as i32, 0, pane.shown[1] - pane.shown[0], pane.height);
        gl.enable(Capability::ScissorTest);
        gl.enable(Capability::DepthTest);
        stage::light(gl, state.light);
        stage::load_matrices(gl, camera.projection(pane.aspect()), camera.view() * scene.placement(subject));
        if state.is_on(Switch::Grid) {
            guides::grid(gl, subject, state.up, pixel)?;
        }
        if let Some(section) = state.section {
            gl.clip_plane(ClipPlane::P0, subject.section_plane(section));
            gl.enable(ClipPlane::P0);
        }

        gl.push_attrib(Attribs::ALL);
        if state.comparison() == Some(Layout::Difference) {
            self.use_heat_texture(gl)?;
        } else {
            gl.enable(Capability::Lighting);
            gl.set_enabled(Capability::PerPixelLighting, state.is_lit_per_pixel(pane.side));
        }
        stage::style_lines_and_points(gl, &subject.model, &camera, pixel);
        // Faces step back a little, so that lines on them show.
        let offset = f32::from(wireframe.is_some() || !scene.picks.is_empty());
        let is_dense = subject.model.faces().len() >= FEWEST_DRAWN_IN_ONE_PASS;
        surface.map_or(Ok(()), |model| draw_surface(gl, &model, state.back_faces, offset, is_dense))?;
        gl.pop_attrib()?;

        guides::blend(gl);
        gl.depth_func(Comparison::LessOrEqual);
        gl.line_width(pixel);
        gl.point_size(5.0 * pixel);
        // Control points may lie far outside the stage.
        gl.set_enabled(Capability::DepthClamp, control_net.is_some());
        for (list, color) in [(wireframe, WIRE_COLOR), (normals, NORMAL_COLOR), (control_net, NET_COLOR)] {
            gl.color4(color);
            list.map_or(Ok(()), |list| gl.call_list(list.whole()))?;
        }
        gl.disable(ClipPlane::P0);
        if let Some(bounds) = subject.bounds {
            if state.is_on(Switch::Bounds) {
                guides::bounding_box(gl, bounds);
            }
            state.section.inspect(|&section| guides::section_outline(gl, bounds, section));
        }
        guides::picks(gl, scene.picks.iter().filter(|pick| std::sync::Arc::ptr_eq(&pick.subject, subject)), pixel);
        Ok(())
    }

    /// Colours by distance from the middle of the texture, which is how a difference gives its angle.
    fn use_heat_texture(&mut self, gl: &mut Context) -> Result<(), Error> {
        const SIDE: u32 = 256;
        if self.heat_texture.is_none() {
            let from_middle = |texel: u32| (texel as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0;
            let image =
                crate::image::Image::from_fn(SIDE, SIDE, |x, y| heat_color(from_middle(x).hypot(from_middle(y))));
            let options = TextureOptions::new().mipmaps(None).wrap(Wrap::ClampToEdge, Wrap::ClampToEdge);
            self.heat_texture = Some(gl.texture_from_image(&image, options)?);
        }
        gl.bind_texture(self.heat_texture.as_ref());
        gl.enable(Capability::Texture2d);
        gl.color(Vec3::ONE);
        Ok(())
    }
}

fn draw_surface(
    gl: &mut Context,
    model: &CompiledModel,
    back_faces: BackFaces,
    offset: f32,
    is_dense: bool,
) -> Result<(), Error> {
    let draw = |gl: &mut Context, list, culled: Option<Face>| {
        // A back yields to a front in the same place, however the two are cut into triangles.
        let [factor, units] = if culled == Some(Face::Front) { [offset + 0.1, offset + 8.0] } else { [offset; 2] };
        gl.push_attrib(Attribs::FOG | Attribs::POLYGON);
        gl.set_enabled(Capability::PolygonOffsetFill, units > 0.0);
        gl.polygon_offset(factor, units);
        gl.set_enabled(Capability::CullFace, culled.is_some());
        gl.cull_face(culled.unwrap_or(Face::Back));
        if culled == Some(Face::Front) && back_faces == BackFaces::Tinted {
            // Fog that is equally thick at every depth tints any material, textured or not.
            gl.enable(Capability::Fog);
            let settings = [Fog::Mode(FogMode::Linear), Fog::Start(-6e5), Fog::End(4e5), Fog::Color(BACK_FACE_TINT)];
            settings.into_iter().for_each(|setting| gl.fog(setting));
        }
        gl.call_list(list).and(gl.pop_attrib())
    };
    let (both, fronts, backs) = (None, Some(Face::Back), Some(Face::Front));
    let (solid, translucent): (&[_], &[_]) = match back_faces {
        BackFaces::Lit if is_dense => (&[both], &[both]),
        BackFaces::Lit => (&[fronts, backs], &[both]),
        BackFaces::Tinted => (&[fronts, backs], &[backs, fronts]),
        BackFaces::Culled => (&[fronts], &[fronts]),
    };
    solid.iter().try_for_each(|&culled| draw(gl, model.solid(), culled))?;
    translucent.iter().try_for_each(|&culled| draw(gl, model.translucent(), culled))
}

/// The colour for a share of the difference scale. It brightens steadily, so it also reads in grey.
pub fn heat_color(share: f32) -> [u8; 4] {
    const STOPS: [[f32; 3]; 5] =
        [[20.0, 24.0, 110.0], [120.0, 30.0, 150.0], [215.0, 70.0, 95.0], [250.0, 155.0, 45.0], [255.0, 250.0, 150.0]];
    let place = share.clamp(0.0, 1.0) * 4.0;
    let below = (place as usize).min(3);
    let color = Vec3::from(STOPS[below]).lerp(STOPS[below + 1].into(), place - below as f32);
    color.extend(255.0).to_array().map(|channel| channel.round() as u8)
}
