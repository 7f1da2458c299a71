//! Draws a scene through `legacy`.

mod guides;
pub mod heat;
mod lists;
mod occlusion;
mod stage;
mod surface;

use std::time::Duration;

use glam::{Vec2, Vec3};
use web_time::Instant;

use super::choices::{Channel, Difference, TextureFilter};
use super::errand::Refined;
use super::pace::Detail;
use super::panes::{Pane, panes};
use super::recipe::{Finding, Made, Product, Recipe, Recipes};
use super::scene::Scene;
use super::side::Side;
use super::state::{Background, Switch};
use super::subject::Subject;
use crate::legacy::{
    Attribs, BlendFactor, Capability, ClipPlane, Comparison, Context, Error, Filter, PixelFormat, Texture,
};
use crate::render::{CompiledModel, Look};
use lists::{Entry, Lists};
pub use stage::background_at;
use surface::Pass;

/// How many translucent faces are put in order for each pixel.
const LAYERS: usize = 12;
const DRAFT_LAYERS: usize = 2;

/// With fewer faces, a second pass for their backs costs little.
const MIN_DRAWN_IN_ONE_PASS: usize = 100_000;

const WIRE_COLOR: [f32; 4] = [0.02, 0.02, 0.04, 0.75];
const FLAT_WIRE_COLOR: [f32; 4] = [1.0, 0.9, 0.55, 0.7];
const VERTEX_NORMAL_COLOR: [f32; 4] = [0.2, 0.9, 1.0, 0.9];
const FACE_NORMAL_COLOR: [f32; 4] = [1.0, 0.8, 0.1, 0.9];
const CAP_COLOR: [f32; 4] = [0.93, 0.66, 0.42, 1.0];
const OUTLINE_COLOR: [f32; 4] = [1.0, 1.0, 0.85, 1.0];
const NET_COLOR: [f32; 4] = [1.0, 0.8, 0.2, 1.0];

#[derive(Default)]
pub struct Painter {
    lists: Lists,
    /// For a difference, and for a deviation.
    heat_textures: [Option<Texture>; 2],
    /// What the colours of the last picture mean.
    pub legend: Option<Finding>,
    /// What the last picture spent on something that a moving view does without.
    pub time_at_rest: Duration,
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

    pub fn draw(&mut self, gl: &mut Context, scene: &Scene, size: [u32; 2], detail: Detail) -> Result<(), Error> {
        let (state, panes) = (&scene.state, panes(&scene.state, size));
        self.lists.retain_useful(scene, self.missing(scene).is_none());
        let is_nearest = state.texture_filter == TextureFilter::Nearest;
        gl.model_filter(if is_nearest { Filter::Nearest } else { Filter::Linear });
        gl.translucent_layers(if detail == Detail::Draft { DRAFT_LAYERS } else { LAYERS });
        (self.legend, self.time_at_rest) = (None, Duration::ZERO);
        if scene.difference() == Some(Difference::Color) {
            self.draw_color_difference(gl, scene, panes[0], detail)?;
            return self.draw_guides(gl, scene, panes[0], detail);
        }
        stage::draw_background(gl, state.background, size);
        panes.iter().try_for_each(|&pane| self.draw_faces(gl, scene, pane, detail, Pass::Solid))?;
        if detail == Detail::Full && scene.has_occlusion() {
            let mut views = panes.chunk_by(|one, next| one.view == next.view);
            views.try_for_each(|panes| self.darken(gl, scene, panes[0]))?;
        }
        for pane in panes {
            self.draw_floor(gl, scene, pane)?;
            self.draw_faces(gl, scene, pane, detail, Pass::Translucent)?;
            self.draw_guides(gl, scene, pane, detail)?;
        }
        Ok(())
    }

    /// What the section of a side has found, once it is made.
    pub fn section(&self, scene: &Scene, side: Side) -> Option<Finding> {
        self.lists.exact(&scene.recipes(side).section?)?.finding
    }

    fn layers(&self, recipe: Option<Recipe>) -> &[CompiledModel] {
        recipe.and_then(|recipe| self.lists.exact(&recipe)).map_or(&[], |entry| &entry.layers)
    }

    fn list(&self, scene: &Scene, pane: Pane, detail: Detail, recipe: &Recipe) -> Option<CompiledModel> {
        let error = if detail == Detail::Draft { scene.pixel_size(&recipe.subject, pane) } else { 0.0 };
        Some(self.lists.nearest(recipe)?.list(error).clone())
    }

    fn draw_faces(
        &mut self,
        gl: &mut Context,
        scene: &Scene,
        pane: Pane,
        detail: Detail,
        pass: Pass,
    ) -> Result<(), Error> {
        let (state, Recipes { surface: Some(recipe), wireframe, section, defects, .. }) =
            (&scene.state, scene.recipes(pane.side))
        else {
            return Ok(());
        };
        let Some(list) = self.list(scene, pane, detail, &recipe) else { return Ok(()) };
        in_pane(gl, scene, pane, |gl, subject, pixel| {
            let is_lined = wireframe.is_some() || defects.is_some() || !scene.picks.is_empty();
            if let [cap, _] = self.layers(section.filter(|_| pass == Pass::Solid)) {
                gl.enable(Capability::PolygonOffsetFill);
                gl.polygon_offset(1.0, 1.0);
                gl.color4(CAP_COLOR);
                gl.call_list(cap.whole())?;
            }
            cut(gl, scene, subject);
            if let Product::Surface { .. } = recipe.product {
                stage::light(gl, state, pane.side, scene.placement(subject));
            } else {
                let is_signed = matches!(recipe.product, Product::Deviation(..));
                let (kept, image) = (
                    &mut self.heat_textures[usize::from(is_signed)],
                    if is_signed { heat::signed_ramp } else { heat::disc },
                );
                let texture = kept.take().map_or_else(|| stage::plain_texture(gl, &image()), Ok)?;
                gl.bind_texture(&*kept.insert(texture));
                gl.enable(Capability::Texture2d);
                gl.color(Vec3::ONE);
                if is_signed && !subject.model.faces().is_empty() {
                    stage::light_evenly(gl);
                }
                self.legend = self.lists.nearest(&recipe).and_then(|entry| entry.finding);
            }
            stage::style_lines_and_points(gl, &subject.model, &state.camera, pixel);
            let is_dense = subject.model.faces().len() >= MIN_DRAWN_IN_ONE_PASS;
            let drawn = surface::draw(gl, &list, pass, state.back_faces, is_lined.into(), is_dense);
            gl.model_look(Look::default());
            drawn
        })
    }

    /// Shades the hollows of what has been drawn.
    fn darken(&mut self, gl: &mut Context, scene: &Scene, pane: Pane) -> Result<(), Error> {
        use BlendFactor::{One, SrcColor, Zero};

        let (x, y, width, height) = pane.view.for_gl();
        let (depths, start) = (gl.read_depths([x, y, width as i32, height as i32])?, Instant::now());
        let projection = scene.state.camera.projection(pane.aspect());
        if let Some(shade) = occlusion::shade(&depths, width as usize, projection, scene.state.occlusion) {
            let texture =
                gl.tex_image_2d(shade.size, PixelFormat::Rgba, shade.greys.as_flattened(), stage::plain_options())?;
            stage::cover(gl, pane.view, shade.corners, &texture, [Zero, SrcColor, Zero, One])?;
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
        self.legend = Some(Finding::Color(largest));
        // The guides still need the depths.
        gl.depth_mask(false);
        stage::draw_background(gl, scene.state.background, size.into());
        gl.depth_mask(true);
        let texture = stage::plain_texture(gl, &colors)?;
        stage::cover(gl, pane.view, [Vec2::ZERO, size.as_vec2()], &texture, guides::BLEND)?;
        self.draw_floor(gl, scene, pane)
    }

    fn draw_floor(&self, gl: &mut Context, scene: &Scene, pane: Pane) -> Result<(), Error> {
        in_pane(gl, scene, pane, |gl, subject, pixel| {
            if scene.state.channel == Channel::UvLayout {
                guides::unit_square(gl, pixel);
            } else if scene.state.is_on(Switch::Grid) {
                guides::grid(gl, subject, scene.state.up, pixel);
            }
            Ok(())
        })
    }

    fn draw_guides(&self, gl: &mut Context, scene: &Scene, pane: Pane, detail: Detail) -> Result<(), Error> {
        let (state, is_laid_flat) = (&scene.state, scene.state.channel == Channel::UvLayout);
        let Recipes { wireframe, normal_lines, control_net, section, defects, .. } = scene.recipes(pane.side);
        let [wireframe, normals, control_net] =
            [wireframe, normal_lines, control_net].map(|recipe| self.list(scene, pane, detail, &recipe?));
        in_pane(gl, scene, pane, |gl, subject, pixel| {
            cut(gl, scene, subject);
            guides::blend(gl);
            gl.depth_func(Comparison::LessOrEqual);
            gl.line_width(pixel);
            gl.point_size(5.0 * pixel);
            // Control points may lie far outside the stage.
            gl.set_enabled(Capability::DepthClamp, control_net.is_some());
            let wire_color = if is_laid_flat { FLAT_WIRE_COLOR } else { WIRE_COLOR };
            let normal_color = if scene.is_flat(pane.side) { FACE_NORMAL_COLOR } else { VERTEX_NORMAL_COLOR };
            for (list, color) in [(wireframe, wire_color), (normals, normal_color), (control_net, NET_COLOR)] {
                gl.color4(color);
                list.map_or(Ok(()), |list| gl.call_list(list.whole()))?;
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
            if let Some(bounds) = subject.bounds.filter(|_| !is_laid_flat) {
                if state.is_on(Switch::Bounds) {
                    guides::bounding_box(gl, bounds);
                }
                if let Some(cut) = scene.cut(subject) {
                    guides::section_plane(gl, bounds, cut);
                }
                guides::picks(gl, scene.picks.iter().filter(|pick| std::ptr::eq(&*pick.subject, subject)), pixel);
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
    draw: impl FnOnce(&mut Context, &Subject, f32) -> Result<(), Error>,
) -> Result<(), Error> {
    let (camera, Some(subject)) = (scene.state.camera, scene.model(pane.side.model())) else { return Ok(()) };
    gl.push_attrib(Attribs::ALL);
    let (x, y, width, height) = pane.view.for_gl();
    gl.viewport(x, y, width, height);
    let (x, y, width, height) = pane.shown.for_gl();
    gl.scissor(x, y, width, height);
    gl.enable(Capability::ScissorTest);
    gl.enable(Capability::DepthTest);
    stage::load_matrices(gl, camera.projection(pane.aspect()), camera.view() * scene.placement(subject));
    draw(gl, subject, (pane.size().y / 720.0).max(1.0)).and(gl.pop_attrib())
}

fn cut(gl: &mut Context, scene: &Scene, subject: &Subject) {
    if let Some(cut) = scene.cut(subject) {
        gl.clip_plane(ClipPlane::P0, cut.plane() / subject.radius());
        gl.enable(ClipPlane::P0);
    }
}
