//! The values of settings, from text and back.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};

use super::choices::{Axis, Choice, Side};
use super::state::Section;
use crate::model::Name;
use crate::text::unprinted;

pub type Parsed<T> = Result<T, String>;

/// A value that can be written so that it reads back the same.
pub trait Value {
    fn text(&self) -> String;
}

impl<T: Choice> Value for T {
    fn text(&self) -> String {
        self.name().into()
    }
}

macro_rules! displayed {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn text(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

displayed!(bool, f32, Name);

impl Value for Vec2 {
    fn text(&self) -> String {
        format!("{},{}", self.x, self.y)
    }
}

impl Value for Vec3 {
    fn text(&self) -> String {
        format!("{},{},{}", self.x, self.y, self.z)
    }
}

impl Value for Section {
    fn text(&self) -> String {
        format!("{}={}", self.axis.name(), self.place)
    }
}

pub fn name(text: &str) -> Name {
    unprinted(text).as_slice().into()
}

pub fn point(text: &str) -> Parsed<Vec3> {
    let numbers = text.split(',').map(finite).collect::<Parsed<Vec<_>>>()?;
    <[f32; 3]>::try_from(numbers).map(Vec3::from).map_err(|_| "expected three numbers, such as 0,0.5,0".into())
}

pub fn is_on(text: &str) -> Parsed<bool> {
    text.parse().map_err(|_| "expected true or false".into())
}

pub fn finite(text: &str) -> Parsed<f32> {
    text.trim().parse().ok().filter(|value: &f32| value.is_finite()).ok_or("expected a number".into())
}

pub fn positive(text: &str) -> Parsed<f32> {
    finite(text).ok().filter(|&value| value > 0.0).ok_or("expected a number above 0".into())
}

pub fn within(text: &str, range: RangeInclusive<f32>) -> Parsed<f32> {
    let value = finite(text).ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

pub fn side(text: &str) -> Parsed<Side> {
    if text == "pixel" { Ok(Side::SMOOTH) } else { Side::named(text) }
}

pub fn axis(text: &str) -> Parsed<Axis> {
    Axis::named(text.strip_prefix('+').unwrap_or(text))
}

pub fn angles(text: &str) -> Parsed<Vec2> {
    let (around, above) = text.split_once(',').ok_or("expected two angles, such as -40,35")?;
    Ok(Vec2::new(finite(around)?, within(above, -90.0..=90.0)?))
}

pub fn color(text: &str) -> Parsed<Vec3> {
    let (digits, share) = (text.strip_prefix('#').unwrap_or(text), |text| within(text, 0.0..=1.0));
    match (text, &text.split(',').collect::<Vec<_>>()[..], u32::from_str_radix(digits, 16)) {
        ("white", ..) => Ok(Vec3::ONE),
        ("black", ..) => Ok(Vec3::ZERO),
        (_, [red, green, blue], _) => Ok(Vec3::new(share(red)?, share(green)?, share(blue)?)),
        (.., Ok(value)) if digits.len() == 6 => Ok(Vec3::from_slice(&value.to_be_bytes().map(f32::from)[1..]) / 255.0),
        _ => Err("expected white, black, six hexadecimal digits, or R,G,B from 0 to 1".into()),
    }
}

pub fn section(text: &str) -> Parsed<Section> {
    let (direction, place) = text.split_once('=').unwrap_or((text, "0.5"));
    Ok(Section { axis: axis(direction)?, place: within(place, 0.0..=1.0)? })
}
