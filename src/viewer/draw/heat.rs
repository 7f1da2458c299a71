//! Differences as colours.

use glam::Vec3;

use crate::image::Image;

/// The difference between two shaded colours at the end of the scale, as a share of white.
pub const COLOR_SCALE: f32 = 0.2;

/// The colour for a share of a scale. It brightens steadily, so it also reads in grey.
pub fn heat_color(share: f32) -> [u8; 4] {
    const STOPS: [[f32; 3]; 5] =
        [[20.0, 24.0, 110.0], [120.0, 30.0, 150.0], [215.0, 70.0, 95.0], [250.0, 155.0, 45.0], [255.0, 250.0, 150.0]];
    blend(STOPS, share)
}

/// From blue for inside, through a pale grey for none, to red for outside.
pub fn signed_color(share: f32) -> [u8; 4] {
    blend([[20.0, 60.0, 210.0], [95.0, 170.0, 245.0], [215.0; 3], [250.0, 150.0, 70.0], [215.0, 25.0, 25.0]], share)
}

fn blend(stops: [[f32; 3]; 5], share: f32) -> [u8; 4] {
    let place = share.clamp(0.0, 1.0) * 4.0;
    let below = (place as usize).min(3);
    let color = Vec3::from(stops[below]).lerp(stops[below + 1].into(), place - below as f32);
    color.extend(255.0).to_array().map(|channel| channel.round() as u8)
}

pub fn signed_ramp() -> Image {
    Image::from_fn(255, 1, |x, _| signed_color(x as f32 / 254.0))
}

/// Colours by distance from the middle, which is how a difference of normals gives its angle.
pub fn disc() -> Image {
    const SIDE: u32 = 256;

    let from_middle = |texel: u32| (texel as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0;
    Image::from_fn(SIDE, SIDE, |x, y| heat_color(from_middle(x).hypot(from_middle(y))))
}

/// Of two pictures over nothing: how much each pixel differs in its most different channel, and the most of any.
pub fn between(mut one: Image, other: &Image) -> (Image, f32) {
    let colors: [[u8; 4]; 256] = std::array::from_fn(|levels| heat_color(levels as f32 / 255.0 / COLOR_SCALE));
    let mut largest = 0;
    for (pixel, other) in one.pixels_mut().iter_mut().zip(other.pixels()) {
        let levels = (0..3).map(|channel| pixel[channel].abs_diff(other[channel])).max().unwrap_or(0);
        let [red, green, blue, _] = colors[usize::from(levels)];
        (*pixel, largest) = ([red, green, blue, pixel[3].max(other[3])], largest.max(levels));
    }
    (one, f32::from(largest) / 255.0)
}
