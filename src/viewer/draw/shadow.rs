//! The soft shadow on the ground.
//!
//! Nothing of a model is behind the ground when that is seen from above. So the shadow is drawn as a small picture over
//! the background, before the model and with no depths.

use std::time::Duration;

use glam::{Vec2, Vec3, Vec3Swizzles};
use web_time::Instant;

use super::lists::Lists;
use super::shadow_map::{Caster, Field, ShadowMap};
use super::stage;
use crate::legacy::{Attribs, BlendFactor, Capability, Context, Error, PixelFormat};
use crate::viewer::scene::Scene;
use crate::viewer::scene::mesh_key::MeshKey;
use crate::viewer::view::choices::Look;
use crate::viewer::view::panes::Pane;
use crate::viewer::view::state::Background;
use crate::window::Detail;

/// The shadow is worked out at this many points along a pane's shorter side.
const RESOLUTION: f32 = 144.0;
/// It fades out over this share of that side, so that no edge of the pane cuts it off.
const BORDER: f32 = 0.07;
/// It also fades as the sine of the angle at which the ground is seen falls below this.
const GRAZING: f32 = 0.12;

/// How much of the background the shadow takes at most. A dark one needs more for it to show. A light one has under a
/// half, which also keeps it out of a transparent GIF, where a pixel is all or nothing.
const OPACITY_ON_DARK: f32 = 0.72;
const OPACITY_ON_LIGHT: f32 = 0.48;

/// The shadow as one pane has it.
struct PaneShadow {
    pane: Pane,
    /// The bottom left corner, in pixels from that of the pane's view.
    corner: Vec2,
    /// Pixels from one value to the next.
    spacing: f32,
    opacities: Field,
}

/// Draws shadows, and keeps their maps between frames.
#[derive(Default)]
pub struct Shadows {
    maps: Vec<(Caster, Option<ShadowMap>)>,
    drawn: Vec<PaneShadow>,
}

impl Shadows {
    /// Only a view at rest waits for a map to be made, and a draft has no shadow. It returns the time of that wait.
    pub fn prepare(&mut self, scene: &Scene, lists: &Lists, panes: &[Pane], detail: Detail) -> Duration {
        let (state, mut old, mut waited) = (&scene.state, std::mem::take(&mut self.maps), Duration::ZERO);
        self.drawn.clear();
        let is_lit = matches!(state.look, Look::Studio | Look::Matcap) && state.channel.is_lit();
        if !is_lit || state.shadow == 0.0 || scene.is_measured() {
            return waited;
        }
        for &pane in panes {
            let Some(surface) = scene.mesh_keys(pane.side).surface.filter(|key| lists.nearest(key).is_some()) else {
                continue;
            };
            let cut = scene.cut(&surface.loaded);
            let MeshKey { loaded, hidden, channel, .. } = surface;
            let caster = Caster { loaded, hidden, channel, up: state.up, cut };
            let place = self.maps.iter().position(|(known, _)| *known == caster).unwrap_or(self.maps.len());
            if place == self.maps.len() {
                match old.iter().position(|(known, _)| *known == caster) {
                    Some(kept) => self.maps.push(old.swap_remove(kept)),
                    None if detail == Detail::Full => {
                        let (start, map) = (Instant::now(), ShadowMap::new(&caster));
                        self.maps.push((caster, map));
                        waited += start.elapsed();
                    }
                    None => continue,
                }
            }
            if let (caster, Some(map)) = &self.maps[place]
                && detail != Detail::Draft
            {
                self.drawn.extend(PaneShadow::new(scene, pane, caster, map));
            }
        }
        waited
    }

    /// Darkens the background with what has been [prepared](Self::prepare).
    pub fn draw(&self, gl: &mut Context, background: Background) -> Result<(), Error> {
        use BlendFactor::{One, OneMinusSrcAlpha, SrcColor, Zero};

        // Where it can, it blends as ambient occlusion does, which saves a software renderer from compiling a shader.
        let is_transparent = background == Background::Transparent;
        let blend = if is_transparent { [Zero, SrcColor, One, OneMinusSrcAlpha] } else { [Zero, SrcColor, Zero, One] };
        for PaneShadow { pane, corner, spacing, opacities } in &self.drawn {
            let texel = |opacity: &f32| {
                let alpha = (255.0 * opacity + 0.5) as u8;
                [!alpha, !alpha, !alpha, alpha]
            };
            let texels: Vec<[u8; 4]> = opacities.values.iter().map(texel).collect();
            let size = opacities.size.map(|side| side as u32);
            let texture = gl.tex_image_2d(size, PixelFormat::Rgba, texels.as_flattened(), stage::plain_options())?;
            let corners = [*corner, corner + Vec2::from(size.map(|side| side as f32)) * spacing];
            let (x, y, width, height) = pane.shown.for_gl();
            gl.push_attrib(Attribs::ALL);
            gl.scissor(x, y, width, height);
            gl.enable(Capability::ScissorTest);
            stage::cover(gl, pane.view, corners, &texture, blend).and(gl.pop_attrib())?;
        }
        Ok(())
    }

    /// How much of the background was taken at a point, in pixels from the top left of the picture.
    pub fn opacity_at(&self, pixel: Vec2) -> f32 {
        let is_in = |it: &&PaneShadow| {
            pixel.cmpge(it.pane.shown.min.as_vec2()).all() && pixel.cmplt(it.pane.shown.max.as_vec2()).all()
        };
        self.drawn.iter().find(is_in).map_or(0.0, |PaneShadow { pane, corner, spacing, opacities }| {
            let in_view = (pane.place(pixel) + 1.0) / 2.0 * pane.size();
            opacities.sample((in_view - corner) / spacing)
        })
    }
}

impl PaneShadow {
    /// It is `None` if nothing of it shows.
    fn new(scene: &Scene, pane: Pane, caster: &Caster, map: &ShadowMap) -> Option<Self> {
        let (state, size) = (&scene.state, pane.size());
        let (spacing, border) = ((size.min_element() / RESOLUTION).max(1.0), BORDER * size.min_element());
        let strongest = state.shadow * opacity_on(state.background);
        let to_map = map.from_model * scene.placement(&caster.loaded).inverse();
        // The start and the direction of a ray each change evenly across the picture.
        let [(start, direction), right, above] = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|place| {
            let (start, direction) = state.camera.ray(place, pane.aspect());
            (to_map.transform_point3(start), to_map.transform_vector3(direction))
        });
        let ray = |place: Vec2| -> (Vec3, Vec3) {
            (
                start + place.x * (right.0 - start) + place.y * (above.0 - start),
                direction + place.x * (right.1 - direction) + place.y * (above.1 - direction),
            )
        };
        if !state.camera.is_orthographic && start.y <= 0.0 {
            return None;
        }

        // The camera does not roll, so the rays of a row meet the ground at even steps along a line.
        let [columns, rows] = (size / spacing).ceil().to_array().map(|count| count as usize);
        let mut values = vec![0.0; columns * rows];
        let (mut min, mut max) = ([usize::MAX; 2], [0; 2]);
        for (row, values) in values.chunks_mut(columns).enumerate() {
            let y = (row as f32 + 0.5) * spacing;
            let [first, next] = [0.5, 1.5].map(|column| {
                let (start, direction) = ray(Vec2::new(column * spacing, y) / size * 2.0 - 1.0);
                (start - direction * start.y / direction.y).xz()
            });
            let steepness = -ray(Vec2::new(0.0, y / size.y * 2.0 - 1.0)).1.normalize_or_zero().y;
            let strength = strongest * fade(steepness / GRAZING) * fade((y.min(size.y - y) - 0.5 * spacing) / border);
            if strength == 0.0 {
                continue;
            }
            for (column, value) in values.iter_mut().enumerate() {
                let darkness = map.darkness.sample(first + (next - first) * column as f32);
                if darkness * strength >= 0.5 / 255.0 {
                    let x = (column as f32 + 0.5) * spacing;
                    *value = darkness * strength * fade((x.min(size.x - x) - 0.5 * spacing) / border);
                    (min, max) = ([min[0].min(column), min[1].min(row)], [max[0].max(column), row]);
                }
            }
        }
        if min[0] > max[0] {
            return None;
        }

        // Only the part that has any shadow is drawn, with an empty value all round.
        let ([left, bottom], right, top) =
            (min.map(|it| it.saturating_sub(1)), (max[0] + 2).min(columns), (max[1] + 2).min(rows));
        let values = (bottom..top).map(|row| &values[row * columns..][left..right]).collect::<Vec<_>>().concat();
        let opacities = Field { size: [right - left, top - bottom], values };
        Some(Self { pane, corner: Vec2::new(left as f32, bottom as f32) * spacing, spacing, opacities })
    }
}

fn opacity_on(background: Background) -> f32 {
    if background == Background::Transparent {
        return OPACITY_ON_LIGHT;
    }
    let lightness = stage::background_at(background, 0.0).truncate().max_element();
    OPACITY_ON_DARK + (OPACITY_ON_LIGHT - OPACITY_ON_DARK) * lightness
}

/// Rises smoothly from 0 at 0 to 1 at 1.
#[inline]
fn fade(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
