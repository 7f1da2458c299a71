//! Blends translucent faces in the right order for each pixel, by depth peeling (Everitt, 2001).
//!
//! Only depths are peeled, from the front. The faces are then drawn once for each layer, from the back, straight into
//! the caller's framebuffer, so its samples, its depths and its stencil all keep their meaning.
//!
//! Peeling stops at the first empty layer. A query finds that on the desktop. On ES a shader marks the layers that
//! hold anything, for one read after as many as the last frame had.

use std::cell::Cell;

use super::renderer::Renderer;
use super::shading::{Peel, PeelStep};
use super::submesh::Fragments;
use crate::gpu::{DepthLayer, DriverResult, LayerCounter, overlap};
use crate::legacy::{Attribs, Buffers, Capability, Comparison, Context};

/// All layers together, at four bytes each.
const MAX_TEXELS: usize = 128 << 20;

type Draw<'a> = &'a dyn Fn(&mut Context, Fragments) -> DriverResult<()>;

/// `draw` draws all the faces, as nearly from back to front as it can. `last_count` is how many layers they had
/// last time, which changes only the work and never the picture.
pub(super) fn draw_in_layers(gl: &mut Context, last_count: &Cell<usize>, draw: Draw) -> DriverResult<()> {
    let raster = gl.raster_state();
    let [x, y, width, height] = raster.viewport;
    let size = [x.saturating_add(width), y.saturating_add(height)].map(|length| length.max(1) as u32);
    let max_layers = Renderer::of(gl).max_layers.min(MAX_TEXELS / (size[0] as usize * size[1] as usize));
    let is_less_nearer = !matches!(raster.depth_test, Some(Comparison::Greater | Comparison::GreaterOrEqual));
    if max_layers < 2 || !is_less_nearer || size[0].max(size[1]) > gl.device().caps.max_texture_size {
        return draw(gl, Fragments::All);
    }

    let (kept_size, mut layers) = std::mem::take(&mut Renderer::of(gl).layers);
    if kept_size != size {
        layers.clear();
    }
    let found =
        gl.with_attribs(Attribs::ALL, |gl| find_layers(gl, &mut layers, size, [last_count.get(), max_layers], draw));
    last_count.set(*found.as_ref().unwrap_or(&0));
    let drawn = found.and_then(|count| match count {
        ..2 => draw(gl, Fragments::All),
        _ => (0..count).rev().try_for_each(|own| {
            let layers = [own.saturating_sub(1), own, (own + 1).min(count - 1)].map(|at| &*layers[at].texture);
            let peel = Peel { step: PeelStep::Draw, layers, has_nearer: own > 0, has_farther: own + 1 < count };
            draw(gl, Fragments::Peeled(&peel))
        }),
    });
    Renderer::of(gl).layers = (size, layers);
    drawn
}

/// Peels the depths into `layers`, and says how many hold anything. It leaves the state changed.
fn find_layers(
    gl: &mut Context,
    layers: &mut Vec<DepthLayer>,
    size: [u32; 2],
    [expected, max_layers]: [usize; 2],
    draw: Draw,
) -> DriverResult<usize> {
    use Capability::*;
    for capability in [Lighting, Blend, ColorLogicOp, Fog, StencilTest] {
        gl.disable(capability);
    }
    gl.enable(DepthTest);
    gl.depth_func(Comparison::Less);
    gl.depth_mask(true);
    gl.clear_depth(1.0);
    // A hole must not use up a layer.
    gl.enable(AlphaTest);
    gl.alpha_func(Comparison::Greater, 0.0);
    gl.color4([1.0; 4]);

    let mut filled = 0;
    while filled < max_layers {
        // Asking without a query holds up the driver, so it is done for as many layers at once as are likely.
        let likely = if gl.device().caps.waits_for_queries { 0 } else { expected.max(2 * filled).max(1) };
        let end = (likely.max(filled) + 1).min(max_layers);
        while layers.len() < end.max(2) {
            layers.push(DepthLayer::new(gl.device(), size)?);
        }
        for own in filled..end {
            // A texture must not be bound for reading while it is drawn into.
            let nearer = &*layers[own.checked_sub(1).unwrap_or(1)].texture;
            let peel = Peel { step: PeelStep::Find, layers: [nearer; 3], has_nearer: own > 0, has_farther: false };
            layers[own].fill(|| {
                gl.clear(Buffers::DEPTH);
                draw(gl, Fragments::Peeled(&peel))
            })?;
        }
        let count = filled + count_used(gl, &layers[filled..end], size)?;
        if count < end {
            return Ok(count);
        }
        filled = end;
    }
    Ok(max_layers)
}

/// How many of these layers, which have just been filled, hold anything.
fn count_used(gl: &mut Context, layers: &[DepthLayer], [width, height]: [u32; 2]) -> DriverResult<usize> {
    let device = gl.device().clone();
    if device.caps.waits_for_queries {
        return Ok(layers.iter().take_while(|layer| layer.has_samples()).count());
    }
    // Outside the scissor box a layer still has what an earlier picture left.
    let whole = [0, 0, width as i32, height as i32];
    let area = overlap(gl.raster_state().scissor.unwrap_or(whole), whole);
    let counter = match &mut Renderer::of(gl).layer_counter {
        Some(counter) => counter,
        none => none.insert(LayerCounter::new(&device)?),
    };
    counter.count(&device, layers, area)
}
