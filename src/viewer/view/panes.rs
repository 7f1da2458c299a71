//! Where in the picture each side is drawn. Pixels count from the top left.

use glam::{UVec2, Vec2};

use super::choices::Layout;
use super::side::Side;
use super::state::State;

/// A rectangle of the picture, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: UVec2,
    pub max: UVec2,
    /// The height of the whole picture.
    floor: u32,
}

impl Area {
    pub fn size(self) -> UVec2 {
        self.max - self.min
    }

    /// Its bottom left corner as OpenGL counts, and its size.
    pub fn for_gl(self) -> (i32, i32, u32, u32) {
        (self.min.x as i32, (self.floor - self.max.y) as i32, self.size().x, self.size().y)
    }
}

/// The place of one side in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pane {
    pub side: Side,
    /// What the camera's view spans.
    pub view: Area,
    /// What is drawn.
    pub shown: Area,
}

impl Pane {
    pub fn size(&self) -> Vec2 {
        self.view.size().max(UVec2::ONE).as_vec2()
    }

    pub fn aspect(&self) -> f32 {
        self.size().x / self.size().y
    }

    /// A pixel as a place in the camera's picture.
    pub fn place(&self, pixel: Vec2) -> Vec2 {
        ((pixel - self.view.min.as_vec2()) / self.size() * 2.0 - 1.0) * Vec2::new(1.0, -1.0)
    }
}

/// At least one pane, in reading order.
pub fn panes(state: &State, size @ [width, height]: [u32; 2]) -> Vec<Pane> {
    let (sides, size) = (state.shown_sides(), UVec2::from(size));
    let (count, whole) = (sides.len() as u32, Area { min: UVec2::ZERO, max: size, floor: height });
    let cells = |columns: u32| {
        let grid = UVec2::new(columns, count.div_ceil(columns));
        let places = (0..).map(move |place| UVec2::new(place % columns, place / columns));
        sides.iter().zip(places.map(move |at| Area { min: at * size / grid, max: (at + 1) * size / grid, ..whole }))
    };
    match state.comparison() {
        None | Some(Layout::Difference) => vec![Pane { side: sides[0], view: whole, shown: whole }],
        Some(Layout::Deviation) => vec![Pane { side: sides[1], view: whole, shown: whole }],
        Some(Layout::SideBySide) => {
            let shorter_side = |&columns: &u32| (width / columns).min(height / count.div_ceil(columns));
            let columns = match count {
                // A grid would have an empty cell.
                3 if width >= height => 3,
                3 => 1,
                _ => (count.min(2)..=count).max_by_key(shorter_side).unwrap_or(count),
            };
            cells(count.div_ceil(count.div_ceil(columns)))
                .map(|(&side, it)| Pane { side, view: it, shown: it })
                .collect()
        }
        Some(Layout::Divider) => {
            let [left, right] = state.span.unwrap_or([0.0, 1.0]);
            let cut = |place: u32| match place {
                0 => 0,
                _ if place == count => width,
                _ if count == 2 => (state.divider * width as f32).round() as u32,
                _ => ((left + (right - left) * place as f32 / count as f32) * width as f32).round() as u32,
            };
            let strip =
                |place| Area { min: UVec2::new(cut(place), 0), max: UVec2::new(cut(place + 1), height), ..whole };
            (0..).zip(sides).map(|(place, &side)| Pane { side, view: whole, shown: strip(place) }).collect()
        }
    }
}

/// The pane that a pixel is in, or nearest to.
pub fn pane_at(state: &State, size: [u32; 2], pixel: Vec2) -> Pane {
    let panes = panes(state, size);
    *panes.iter().rfind(|pane| pixel.max(Vec2::ZERO).cmpge(pane.shown.min.as_vec2()).all()).unwrap_or(&panes[0])
}
