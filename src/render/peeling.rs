//! Blends translucent faces in the right order for each pixel, by depth peeling (Everitt, 2001).
//!
//! Only depths are peeled, from the front. The faces are then drawn once for each layer, from the back, straight into
//! the caller's framebuffer, so its samples, its depths and its stencil all keep their meaning.

use std::cell::Cell;

use super::shared::Shared;
use crate::gpu::{DepthLayer, DriverResult, LayerCounter};
use crate::legacy::{Buffers, Capability, Comparison, Error, Machine, Peel, PeelStep, overlap};

/// All layers together, at four bytes each.
const MAX_TEXELS: usize = 128 << 20;

type Draw<'a> = &'a dyn Fn(&mut Machine) -> Result<(), Error>;

/// `draw` draws all the faces, as nearly from back to front as it can. `last_count` is how many layers they had
/// last time, which changes only the work and never the picture.
pub(super) fn draw_in_layers(machine: &mut Machine, last_count: &Cell<usize>, draw: Draw) -> Result<(), Error> {
    let raster = machine.state.raster().scaled(machine.device.scale.get());
    let [x, y, width, height] = raster.viewport;
    let size = [x.saturating_add(width), y.saturating_add(height)].map(|length| length.max(1) as u32);
    let most = Shared::of(machine).most_layers.min(MAX_TEXELS / (size[0] as usize * size[1] as usize));
    let is_less_nearer = !matches!(raster.depth_test, Some(Comparison::Greater | Comparison::GreaterOrEqual));
    if most < 2 || !is_less_nearer || size[0].max(size[1]) > machine.device.caps.max_texture_size {
        return draw(machine);
    }

    let (kept_size, mut layers) = std::mem::take(&mut Shared::of(machine).layers);
    if kept_size != size {
        layers.clear();
    }
    let callers = machine.state.clone();
    let found = find_layers(machine, &mut layers, size, [last_count.get(), most], draw);
    last_count.set(*found.as_ref().unwrap_or(&0));
    (machine.state, machine.peel) = (callers, None);
    let drawn = found.and_then(|count| match count {
        ..2 => draw(machine),
        _ => (0..count).rev().try_for_each(|own| {
            let layers = [own.saturating_sub(1), own, (own + 1).min(count - 1)].map(|at| layers[at].texture.clone());
            machine.peel =
                Some(Peel { step: PeelStep::Draw, layers, has_nearer: own > 0, has_farther: own + 1 < count });
            draw(machine)
        }),
    });
    (Shared::of(machine).layers, machine.peel) = ((size, layers), None);
    drawn
}

/// Says how many there are.
fn find_layers(
    machine: &mut Machine,
    layers: &mut Vec<DepthLayer>,
    size: [u32; 2],
    [expected, most]: [usize; 2],
    draw: Draw,
) -> Result<usize, Error> {
    use Capability::*;
    let state = &mut machine.state;
    for capability in [Lighting, Blend, ColorLogicOp, Fog, StencilTest] {
        *state.switch(capability) = false;
    }
    for capability in [DepthTest, AlphaTest] {
        *state.switch(capability) = true;
    }
    (state.depth.test, state.depth.mask, state.depth.clear) = (Comparison::Less, true, 1.0);
    // A hole must not use up a layer.
    (state.color.alpha_test, state.current.color) = ((Comparison::Greater, 0.0), [1.0; 4]);
    let mut filled = 0;
    while filled < most {
        // Asking without a query holds up the driver, so it is done for as many layers at once as are likely.
        let likely = if machine.device.caps.waits_for_queries { 0 } else { expected.max(2 * filled).max(1) };
        let end = (likely.max(filled) + 1).min(most);
        while layers.len() < end.max(2) {
            layers.push(DepthLayer::new(&machine.device, size).map_err(Error::Driver)?);
        }
        for own in filled..end {
            // A texture must not be bound for reading while it is drawn into.
            let nearer = [(); 3].map(|()| layers[own.checked_sub(1).unwrap_or(1)].texture.clone());
            machine.peel = Some(Peel { step: PeelStep::Find, layers: nearer, has_nearer: own > 0, has_farther: false });
            layers[own].fill(|| {
                machine.clear(Buffers::DEPTH);
                draw(machine)
            })?;
        }
        let count = filled + count_used(machine, &layers[filled..end], size).map_err(Error::Driver)?;
        if count < end {
            return Ok(count);
        }
        filled = end;
    }
    Ok(most)
}

/// How many of these layers, which have just been filled, hold anything.
fn count_used(machine: &mut Machine, layers: &[DepthLayer], [width, height]: [u32; 2]) -> DriverResult<usize> {
    let device = machine.device.clone();
    if device.caps.waits_for_queries {
        return Ok(layers.iter().take_while(|layer| layer.has_samples()).count());
    }
    // Outside the scissor box a layer still has what an earlier picture left.
    let whole = [0, 0, width as i32, height as i32];
    let area = overlap(machine.state.raster().scaled(device.scale.get()).scissor.unwrap_or(whole), whole);
    let counter = match &mut Shared::of(machine).layer_counter {
        Some(counter) => counter,
        none => none.insert(LayerCounter::new(&device)?),
    };
    counter.count(&device, layers, area)
}
