//! UDIM: one image for each unit square of texture space, named by a pattern.

use std::ops::Range;

use glam::Vec2;

use crate::model::Name;

const COLUMNS: u16 = 10;
const ROWS: u16 = 100;

/// Tiles count along u and then along v.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tile(u16);

impl Tile {
    /// The one that holds the middle of a triangle.
    pub fn of(texcoords: [Vec2; 3]) -> Option<Self> {
        let Vec2 { x, y } = (texcoords.iter().sum::<Vec2>() / 3.0).floor();
        ((0.0..COLUMNS.into()).contains(&x) && (0.0..ROWS.into()).contains(&y))
            .then(|| Self(y as u16 * COLUMNS + x as u16))
    }

    /// Its lower left corner.
    pub fn corner(self) -> Vec2 {
        Vec2::new((self.0 % COLUMNS).into(), (self.0 / COLUMNS).into())
    }

    pub fn is_pattern(name: &Name) -> bool {
        Self(0).token(name).is_some()
    }

    pub fn file_name(self, pattern: &Name) -> Vec<u8> {
        let mut name = pattern.as_bytes().to_vec();
        if let Some((place, label)) = self.token(pattern) {
            name.splice(place, label.bytes());
        }
        name
    }

    /// The pattern, with the token of `like`, that gives this tile this name.
    pub fn pattern_of(self, file_name: &[u8], like: &Name) -> Vec<u8> {
        let mut pattern = file_name.to_vec();
        if let Some((place, label)) = self.token(like)
            && let Some(start) = memchr::memmem::rfind(&file_name.to_ascii_lowercase(), label.as_bytes())
        {
            pattern.splice(start..start + label.len(), like.as_bytes()[place].iter().copied());
        }
        pattern
    }

    /// Where a pattern's token is, and what stands there for this tile.
    fn token(self, pattern: &Name) -> Option<(Range<usize>, String)> {
        let place = |token: &str| {
            let start =
                pattern.as_bytes().windows(token.len()).rposition(|it| it.eq_ignore_ascii_case(token.as_bytes()))?;
            Some(start..start + token.len())
        };
        let by_number = place("<UDIM>").or_else(|| place("%(UDIM)d")).map(|place| (place, (1001 + self.0).to_string()));
        by_number
            .or_else(|| Some((place("<UVTILE>")?, format!("u{}_v{}", self.corner().x + 1.0, self.corner().y + 1.0))))
    }
}
