//! glTF's colours are linear, and a model's are taken as sRGB.

use glam::Vec3;

/// From sRGB, between 0 and 1.
pub fn linear(color: Vec3) -> Vec3 {
    unbounded_linear(color).min(Vec3::ONE)
}

/// From sRGB, whose curve goes on past 1.
pub fn unbounded_linear(color: Vec3) -> Vec3 {
    let decoded = |value: f64| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    color.map(|channel| (decoded(channel.max(0.0).into()) as f32).min(f32::MAX))
}
