//! The cache of shader programs, one for each key. The least recently used go first.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::inputs::Inputs;
use super::key::Key;
use super::uniforms::Supplier;
use crate::gpu::{DriverResult, Program};

const LIGHTING: &str = include_str!("../../../shaders/legacy/lighting.glsl");
const VARYINGS: &str = include_str!("../../../shaders/legacy/varyings.glsl");
const VERTEX: &str = include_str!("../../../shaders/legacy/vertex.glsl");
const WHOLE: &str = include_str!("../../../shaders/legacy/whole.glsl");
const REBUILD: &str = include_str!("../../../shaders/legacy/rebuild.glsl");
const TEXTURING: &str = include_str!("../../../shaders/legacy/texturing.glsl");
const PIXELS: &str = include_str!("../../../shaders/legacy/pixels.glsl");
const FRAGMENT: &str = include_str!("../../../shaders/legacy/fragment.glsl");

/// The states multiply, and a software renderer holds megabytes of code for each. No picture needs this many.
const MAX_PROGRAMS: usize = 256;
/// What a window keeps besides those of its last frame.
#[cfg(feature = "window")]
const MAX_SPARE_PROGRAMS: usize = 16;

struct Cached {
    program: Program<Supplier>,
    last_draw: u64,
}

#[derive(Default)]
pub(in crate::legacy) struct Programs {
    cache: FxHashMap<Key, Cached>,
    /// How many draws there have been.
    draws: u64,
    /// How many there had been when the last frame ended.
    #[cfg(feature = "window")]
    frame_start: u64,
}

impl Programs {
    /// Binds the program, uniforms and textures for a draw call.
    pub fn bind(&mut self, inputs: &Inputs) -> DriverResult<()> {
        self.draws += 1;
        let cached = match self.cache.entry(Key::of(inputs)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let program = compile(new.key(), inputs)?;
                new.insert(Cached { program, last_draw: 0 })
            }
        };
        cached.last_draw = self.draws;
        cached.program.bind(|supplier, value| supplier.supply(inputs, value));
        self.keep_newest(MAX_PROGRAMS);
        Ok(())
    }

    /// Drops old programs, but none that the frame used, or each frame would compile them again.
    #[cfg(feature = "window")]
    pub fn end_frame(&mut self) {
        let used = self.cache.values().filter(|cached| cached.last_draw > self.frame_start).count();
        self.keep_newest(used + MAX_SPARE_PROGRAMS);
        self.frame_start = self.draws;
    }

    fn keep_newest(&mut self, count: usize) {
        if self.cache.len() > count {
            let mut draws: Vec<u64> = self.cache.values().map(|cached| cached.last_draw).collect();
            draws.sort_unstable();
            let oldest_kept = draws[draws.len() - count];
            self.cache.retain(|_, cached| cached.last_draw >= oldest_kept);
        }
    }
}

fn compile(key: &Key, inputs: &Inputs) -> DriverResult<Program<Supplier>> {
    let header = inputs.device.caps.shader_header.to_owned() + &key.defines();
    let start = if inputs.table.is_some() { REBUILD } else { WHOLE };
    let shading = inputs.options.shading.filter(|_| inputs.shading.variant != 0);
    let [custom, custom_fragment] = shading.map(|shading| shading.glsl()).unwrap_or_default();
    let optional = key.optional_sources().into_iter().zip([TEXTURING, PIXELS]).filter(|(is_used, _)| *is_used);
    let fragment: String = optional.map(|(_, source)| source).chain([FRAGMENT, &custom_fragment]).collect();
    let stage = |varying, main| {
        let defines = format!("#define VARYING {varying}\n#define IS_FRAGMENT {}\n", u8::from(varying == "in"));
        format!("{header}{defines}{VARYINGS}{LIGHTING}{custom}{main}")
    };
    Program::new(inputs.device, [&(stage("out", VERTEX) + start), &stage("in", &fragment)], |name| {
        Supplier::find(name, inputs)
    })
}

#[cfg(feature = "window")]
#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;
    use crate::legacy::{Capability, ClipPlane, Context, Primitive};
    use crate::window::{Headless, Options};

    /// Draws in each of these numbered states, and says when each program that is then kept was last used.
    fn frame(gl: &mut Context, states: Range<usize>) -> Vec<u64> {
        for state in states {
            for (place, plane) in ClipPlane::ALL.into_iter().enumerate() {
                gl.set_enabled(plane, place < state / 4);
            }
            gl.set_enabled(Capability::Fog, state & 1 != 0);
            gl.set_enabled(Capability::Normalize, state & 2 != 0);
            gl.begin(Primitive::Points).vertex2([0.0, 0.0]);
        }
        gl.end_frame();
        gl.flush().unwrap();
        let mut kept: Vec<u64> = gl.machine.programs.cache.values().map(|cached| cached.last_draw).collect();
        kept.sort_unstable();
        kept
    }

    #[test]
    fn a_window_keeps_the_programs_of_its_frame_and_the_newest_of_the_rest() {
        let mut headless = Headless::new(&Options::new().size(1, 1).samples(1)).unwrap();
        let (gl, many) = (headless.gl(), MAX_SPARE_PROGRAMS + 4);
        assert_eq!(frame(gl, 0..many), Vec::from_iter(1..=many as u64));
        // The first is used again, so the next three are the oldest.
        assert_eq!(frame(gl, 0..1), Vec::from_iter(5..=many as u64 + 1));
        assert_eq!(frame(gl, 1..2).len(), MAX_SPARE_PROGRAMS + 1);
    }
}
