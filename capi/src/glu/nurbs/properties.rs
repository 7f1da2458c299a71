//! The properties of a NURBS object, which are all numbers.

use wavelist::glu::{DisplayMode, Nurbs, SamplingMethod};

use crate::glu::constants::*;

/// Each with its initial value.
const ALL: [(u32, f32); 9] = [
    (AUTO_LOAD_MATRIX, 1.0),
    (CULLING, 0.0),
    (DISPLAY_MODE, FILL as f32),
    (NURBS_MODE, NURBS_RENDERER as f32),
    (PARAMETRIC_TOLERANCE, 0.5),
    (SAMPLING_METHOD, PATH_LENGTH as f32),
    (SAMPLING_TOLERANCE, 50.0),
    (U_STEP, 100.0),
    (V_STEP, 100.0),
];

#[derive(Clone, Copy)]
pub struct Properties([(u32, f32); ALL.len()]);

impl Properties {
    pub const INITIAL: Self = Self(ALL);

    pub fn get(&self, which: u32) -> Option<f32> {
        self.0.iter().find(|entry| entry.0 == which).map(|entry| entry.1)
    }

    pub fn with(mut self, which: u32, value: f32) -> Result<Self, u32> {
        let is_one_of = |constants: &[u32]| constants.contains(&(value as u32));
        let (is_valid, code) = match which {
            DISPLAY_MODE => (is_one_of(&[FILL, OUTLINE_POLYGON, OUTLINE_PATCH]), INVALID_VALUE),
            NURBS_MODE => (is_one_of(&[NURBS_RENDERER, NURBS_TESSELLATOR]), INVALID_ENUM),
            SAMPLING_METHOD => (
                is_one_of(&[
                    PATH_LENGTH,
                    PARAMETRIC_ERROR,
                    DOMAIN_DISTANCE,
                    OBJECT_PATH_LENGTH,
                    OBJECT_PARAMETRIC_ERROR,
                ]),
                INVALID_VALUE,
            ),
            _ => (true, 0),
        };
        let entry = self.0.iter_mut().find(|entry| entry.0 == which).ok_or(INVALID_ENUM)?;
        entry.1 = if [AUTO_LOAD_MATRIX, CULLING].contains(&which) { f32::from(value != 0.0) } else { value };
        if is_valid { Ok(self) } else { Err(code) }
    }

    /// The value of a property that is a constant or a truth.
    pub fn constant(&self, which: u32) -> u32 {
        self.number(which) as u32
    }

    fn number(&self, which: u32) -> f32 {
        self.get(which).unwrap_or_default()
    }

    pub fn nurbs(&self) -> Nurbs {
        let (length, error) = (self.number(SAMPLING_TOLERANCE), self.number(PARAMETRIC_TOLERANCE));
        let sampling = match self.constant(SAMPLING_METHOD) {
            PARAMETRIC_ERROR => SamplingMethod::ParametricError(error),
            DOMAIN_DISTANCE => SamplingMethod::DomainDistance(self.number(U_STEP), self.number(V_STEP)),
            OBJECT_PATH_LENGTH => SamplingMethod::ObjectPathLength(length),
            OBJECT_PARAMETRIC_ERROR => SamplingMethod::ObjectParametricError(error),
            _ => SamplingMethod::PathLength(length),
        };
        let mode = match self.constant(DISPLAY_MODE) {
            OUTLINE_POLYGON => DisplayMode::OutlinePolygon,
            OUTLINE_PATCH => DisplayMode::OutlinePatch,
            _ => DisplayMode::Fill,
        };
        Nurbs::new().sampling(sampling).display_mode(mode).culling(self.constant(CULLING) != 0)
    }
}
