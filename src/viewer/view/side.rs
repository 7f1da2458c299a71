//! What one pane shows.

use super::choices::{Choice, Lighting, Shading};
use super::values::{Parsed, Value, within};
use crate::mesh::Weighting;

pub const MAX_SIDES: usize = 6;

/// What it leaves unset is shared with the other panes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Side {
    pub shading: Shading,
    pub crease: Option<f32>,
    pub weighting: Option<Weighting>,
    pub lighting: Option<Lighting>,
}

impl Side {
    pub const FILE: Self = Self::of(Shading::File);
    pub const FLAT: Self = Self::of(Shading::Flat);
    pub const GOURAUD: Self = Self::of(Shading::Gouraud);
    pub const SMOOTH: Self = Self::of(Shading::Smooth);

    pub const fn of(shading: Shading) -> Self {
        Self { shading, crease: None, weighting: None, lighting: None }
    }

    /// How many files after the current one.
    pub fn model(self) -> usize {
        (self.shading == Shading::Second).into()
    }

    pub fn is_smooth(self) -> bool {
        matches!(self.shading, Shading::Gouraud | Shading::Smooth)
    }

    /// Another shading, with what still applies to it.
    pub fn shaded(self, shading: Shading) -> Self {
        if Self::of(shading).is_smooth() == self.is_smooth() { Self { shading, ..self } } else { Self::of(shading) }
    }

    /// Reads `flat`, `smooth@20` or `gouraud@30@area`.
    pub fn parse(text: &str) -> Parsed<Self> {
        let mut words = text.split(['@', ':']).map(str::trim);
        let name = words.next().unwrap_or_default();
        let is_alias = ["pixel", "phong"].iter().any(|alias| alias.eq_ignore_ascii_case(name));
        let mut side = if is_alias { Self::SMOOTH } else { Self::of(Shading::named(name)?) };
        for word in words {
            match (Lighting::named(word), Weighting::named(word)) {
                (Ok(lighting), _) if !side.is_smooth() => side.lighting = Some(lighting),
                (Ok(Lighting::Pixel), _) => side.shading = Shading::Smooth,
                (Ok(Lighting::Vertex), _) => side.shading = Shading::Gouraud,
                _ if !side.is_smooth() => return Err(format!("expected only pixel or vertex after {name}@")),
                (_, Ok(weighting)) => side.weighting = Some(weighting),
                _ => {
                    let expected = "expected a crease angle from 0 to 180, a weighting, pixel or vertex after @";
                    side.crease = Some(within(word, 0.0..=180.0).map_err(|_| expected)?);
                }
            }
        }
        Ok(side)
    }

    pub fn parse_list(text: &str) -> Parsed<Vec<Self>> {
        let sides = text.split(',').map(Self::parse).collect::<Parsed<Vec<_>>>()?;
        if sides.len() <= MAX_SIDES { Ok(sides) } else { Err(format!("expected 1 to {MAX_SIDES} panes")) }
    }
}

impl Value for Side {
    fn text(&self) -> String {
        let own =
            [self.crease.map(|it| it.text()), self.weighting.map(|it| it.text()), self.lighting.map(|it| it.text())];
        own.into_iter().flatten().fold(self.shading.text(), |text, word| format!("{text}@{word}"))
    }
}
