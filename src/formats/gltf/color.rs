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

/// To sRGB, in six decimals, which gives back the numbers that [`linear`] was given. It is always finite.
pub fn srgb(color: Vec3) -> Vec3 {
    let encoded = |value: f64| if value <= 0.0031308 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 };
    let usable = |channel: f32| if channel > 0.0 { channel.min(f32::MAX) } else { 0.0 };
    color.map(|channel| ((encoded(usable(channel).into()) * 1e6).round() / 1e6) as f32)
}
