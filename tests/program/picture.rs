//! Measuring pictures, in ways that do not depend on the exact lights and background.

use wavelist::glam::{UVec2, Vec2};
use wavelist::image::Image;

pub fn size(picture: &Image) -> [u32; 2] {
    [picture.width(), picture.height()]
}

pub fn is_red([red, green, blue, _]: [u8; 4]) -> bool {
    red / 2 > green.max(blue).max(10)
}

pub fn is_green([red, green, blue, alpha]: [u8; 4]) -> bool {
    is_red([green, red, blue, alpha])
}

/// The amber of the window's error messages.
pub fn is_alert([red, green, blue, _]: [u8; 4]) -> bool {
    red > 170 && (0.7..0.8).contains(&(f32::from(green) / f32::from(red))) && blue < red / 2
}

pub fn columns(picture: &Image, columns: std::ops::Range<u32>) -> Image {
    Image::from_fn(columns.len() as u32, picture.height(), |x, y| picture.pixel(columns.start + x, y))
}

/// The pixels of one hue.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub area: f32,
    pub center: Vec2,
    pub min: Vec2,
    pub max: Vec2,
}

impl Patch {
    pub fn find(picture: &Image, has_hue: fn([u8; 4]) -> bool) -> Option<Self> {
        let found = places(UVec2::ZERO, size(picture).into()).filter(|at| has_hue(picture.pixel(at.x, at.y)));
        let found: Vec<_> = found.map(|at| at.as_vec2()).collect();
        let area = found.len() as f32;
        Some(Self {
            area,
            center: found.iter().sum::<Vec2>() / area,
            min: found.iter().copied().reduce(Vec2::min)?,
            max: found.iter().copied().reduce(Vec2::max)?,
        })
    }
}

/// Whether two pictures agree but for rounding, away from the edges, where a window may show text.
///
/// The three columns that differ most are left out, since the line between compared sides has its own width in each.
pub fn look_alike(one: &Image, other: &Image) -> bool {
    let whole = UVec2::from(size(one));
    let (min, max) = (whole / 4, whole * 3 / 4);
    let differs = |at: &UVec2| {
        one.pixel(at.x, at.y).into_iter().zip(other.pixel(at.x, at.y)).any(|(one, other)| one.abs_diff(other) > 4)
    };
    if size(one) != size(other) {
        return false;
    }
    let in_column = |x| places(min.with_x(x), max.with_x(x + 1)).filter(differs).count();
    let mut counts: Vec<usize> = (min.x..max.x).map(in_column).collect();
    counts.sort_unstable();
    counts.iter().rev().skip(3).sum::<usize>() <= (max - min).element_product() as usize / 500
}

fn places(min: UVec2, max: UVec2) -> impl Iterator<Item = UVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| UVec2::new(x, y)))
}
