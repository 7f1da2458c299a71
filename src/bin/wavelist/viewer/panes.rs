//! Where in the picture each side is drawn. Pixels count from the top left.

use wavelist::glam::Vec2;

use super::state::{Layout, Look, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    pub look: Look,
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

/// One pane or two, from left to right.
pub fn panes(state: &State, [width, height]: [u32; 2]) -> Vec<Pane> {
    let (whole, [left, right]) = ([0, width], state.sides);
    let pane = |look, view, shown| Pane { look, view, shown, height };
    match state.comparison() {
        None => vec![pane(state.single, whole, whole)],
        Some(Layout::Difference) => vec![pane(left, whole, whole)],
        Some(Layout::SideBySide) => {
            let halves = [[0, width / 2], [width / 2, width]];
            vec![pane(left, halves[0], halves[0]), pane(right, halves[1], halves[1])]
        }
        Some(Layout::Divider) => {
            let cut = (state.divider * width as f32).round() as u32;
            vec![pane(left, whole, [0, cut]), pane(right, whole, [cut, width])]
        }
    }
}

/// The pane that a pixel is in, or nearest to.
pub fn pane_at(state: &State, size: [u32; 2], pixel: Vec2) -> Pane {
    let panes = panes(state, size);
    *panes.iter().rfind(|pane| pixel.x >= pane.shown[0] as f32).unwrap_or(&panes[0])
}
