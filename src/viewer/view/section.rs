//! A plane that cuts the model.

use super::choices::{Axis, Choice};
use super::values::{Parsed, Value, axis, exact, within};

/// A plane that cuts away the side that `axis` points to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Section {
    pub axis: Axis,
    /// From 0 to 1 across the model's bounds, from the low coordinate to the high.
    pub place: f32,
    /// Its coordinate in the file, if it was placed by that. The scene then has `place` follow it.
    pub level: Option<f64>,
}

impl Section {
    pub fn halving(axis: Axis) -> Self {
        Self { axis, place: 0.5, level: None }
    }

    /// Reads `x`, `-z=0.25` or `y@12.5`.
    pub fn parse(text: &str) -> Parsed<Self> {
        if let Some((direction, level)) = text.split_once('@') {
            return Ok(Self { level: Some(exact(level)?), ..Self::halving(axis(direction)?) });
        }
        let (direction, place) = text.split_once('=').unwrap_or((text, "0.5"));
        Ok(Self { place: within(place, 0.0..=1.0)?, ..Self::halving(axis(direction)?) })
    }
}

impl Value for Section {
    fn text(&self) -> String {
        match self.level {
            Some(level) => format!("{}@{level}", self.axis.name()),
            None => format!("{}={}", self.axis.name(), self.place),
        }
    }
}
