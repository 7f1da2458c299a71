//! The values of settings, from text and back.

use std::ops::RangeInclusive;

use glam::{DVec3, Vec2, Vec3};

use super::choices::{Axis, Choice};
use crate::model::Name;
use crate::text::{printable, unprinted};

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

displayed!(bool, u32, usize, f32, Name, String);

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

impl Value for DVec3 {
    fn text(&self) -> String {
        format!("{},{},{}", self.x, self.y, self.z)
    }
}

pub fn name(text: &str) -> Name {
    unprinted(text).as_slice().into()
}

/// With all the digits of an `f64`, and in the range of an `f32`.
pub fn exact(text: &str) -> Parsed<f64> {
    finite(text).and(text.trim().parse().map_err(|_| "expected a number".into()))
}

/// `0.25` or `25%`.
pub fn share(text: &str) -> Parsed<f32> {
    let share = text.strip_suffix('%').map_or_else(|| positive(text), |percent| positive(percent).map(|it| it / 100.0));
    share.ok().filter(|&share| share <= 1.0).ok_or("expected a share above 0 and up to 1, such as 0.25 or 25%".into())
}

pub fn exact_point(text: &str) -> Parsed<DVec3> {
    let number = |text: &str| exact(text).ok();
    let numbers = text.split(',').map(number).collect::<Option<Vec<f64>>>().and_then(|it| it.try_into().ok());
    numbers.map(DVec3::from_array).ok_or("expected three numbers, such as 0,0.5,0".into())
}

pub fn point(text: &str) -> Parsed<Vec3> {
    exact_point(text).map(|point| point.as_vec3())
}

pub fn frame_count(text: &str) -> Parsed<u32> {
    let frames = text.trim().parse().ok().filter(|frames| (1..=3600).contains(frames));
    frames.ok_or("expected a whole number from 1 to 3600".into())
}

/// A comma within a label is written `\,`.
pub fn labels<const N: usize>(text: &str) -> Parsed<[String; N]> {
    let text = printable(text).replace(r"\,", "\0");
    let mut given = text.split(',').map(|label| label.trim().replace('\0', ","));
    let labels = std::array::from_fn(|_| given.next().unwrap_or_default());
    given.next().map_or(Ok(labels), |_| Err(format!("expected at most {N} labels")))
}

pub fn labels_text(labels: &[String]) -> Option<String> {
    let used = &labels[..=labels.iter().rposition(|label| !label.trim().is_empty())?];
    // The space keeps a last backslash from the comma.
    let escaped =
        |label: &String| label.trim().replace(',', r"\,") + if label.trim().ends_with('\\') { " " } else { "" };
    Some(used.iter().map(escaped).collect::<Vec<_>>().join(","))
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
