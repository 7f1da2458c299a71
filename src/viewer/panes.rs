//! Where in the picture each side is drawn. Pixels count from the top left.

use glam::Vec2;

use super::choices::{Layout, Side};
use super::state::State;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    pub side: Side,
    /// The columns that the camera's view spans.
    pub view: [u32; 2],
    /// The columns that are drawn.
    pub shown: [u32; 2],
    pub height: u32,
}

impl Pane {
    pub fn size(&self) -> Vec2 {
        Vec2::new((self.view[1] - self.view[0]).max(1) as f32, self.height as f32)
    }

    pub fn aspect(&self) -> f32 {
        self.size().x / self.size().y
    }

    /// A pixel as a place in the camera's picture.
    pub fn place(&self, pixel: Vec2) -> Vec2 {
        ((pixel - Vec2::X * self.view[0] as f32) / self.size() * 2.0 - 1.0) * Vec2::new(1.0, -1.0)
    }
}

/// At least one pane, from left to right.
pub fn panes(state: &State, [width, height]: [u32; 2]) -> Vec<Pane> {
    let (whole, sides) = ([0, width], state.shown_sides());
    let pane = |side, view, shown| Pane { side, view, shown, height };
    match state.comparison() {
        None | Some(Layout::Difference) => vec![pane(sides[0], whole, whole)],
        Some(Layout::SideBySide) => {
            let columns = |place: u32| [place, place + 1].map(|edge| edge * width / sides.len() as u32);
            (0..).zip(sides).map(|(place, &side)| pane(side, columns(place), columns(place))).collect()
        }
        Some(Layout::Divider) => {
            let cut = (state.divider * width as f32).round() as u32;
            sides.iter().zip([[0, cut], [cut, width]]).map(|(&side, shown)| pane(side, whole, shown)).collect()
        }
    }
}

/// The pane that a pixel is in, or nearest to.
pub fn pane_at(state: &State, size: [u32; 2], pixel: Vec2) -> Pane {
    let panes = panes(state, size);
    *panes.iter().rfind(|pane| pixel.x >= pane.shown[0] as f32).unwrap_or(&panes[0])
}
