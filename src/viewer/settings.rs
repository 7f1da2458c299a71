//! The one table of settings. Each gives its name, its help, its default and its effect on the state.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::choices::{Axis, BackFaces, Choice, Layout, Lighting, Mode, Side, TextureFilter};
use super::state::{Background, Section, State, Switch};
use crate::model::Weighting;

/// Something that [`View::set`](super::View::set) takes, described so that a host can make a flag of it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Such as `back-faces`.
    pub name: &'static str,
    /// What its value is called, such as `DEGREES`. A switch has none, and takes `true` or `false`.
    pub value_name: Option<&'static str>,
    /// The value that holds until it is set.
    pub default: Option<&'static str>,
    /// Whether each value adds to those before it.
    pub repeats: bool,
    /// Its meaning, in one line.
    pub help: &'static str,
    /// The name of the group of settings that it is in.
    pub heading: &'static str,
    choices: fn() -> Vec<(&'static str, &'static str)>,
    pub(super) apply: Apply,
}

type Parsed<T> = Result<T, String>;
type Apply = fn(&mut State, &str) -> Parsed<()>;

impl Setting {
    /// Every setting.
    pub fn all() -> impl Iterator<Item = Self> {
        let sections = [("Shading", SHADING), ("Camera", CAMERA), ("Display", DISPLAY)].into_iter();
        sections.flat_map(|(heading, settings)| settings.iter().map(move |&setting| Self { heading, ..setting }))
    }

    /// The name and meaning of each value, if there are only a few.
    pub fn choices(&self) -> Vec<(&'static str, &'static str)> {
        (self.choices)()
    }

    const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    const fn of<T: Choice>(self) -> Self {
        Self { choices: T::described, ..self }
    }

    const fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }
}

const fn switch(name: &'static str, help: &'static str, apply: Apply) -> Setting {
    Setting { name, value_name: None, default: None, repeats: false, help, heading: "", choices: Vec::new, apply }
}

const fn value(name: &'static str, value_name: &'static str, help: &'static str, apply: Apply) -> Setting {
    Setting { value_name: Some(value_name), ..switch(name, help, apply) }
}

// Settings take effect in this order, whatever the order in which they were set.

#[rustfmt::skip]
const SHADING: &[Setting] = &[
    value("shading", "SHADING", "Where normals come from", |state, text| {
        match Mode::named(text)? {
            Mode::File => state.single = Side::FILE,
            Mode::Flat => state.single = Side::FLAT,
            Mode::Smooth => state.single = Side::SMOOTH,
            Mode::Compare => *state.switch(Switch::Compare) = true,
        }
        Ok(())
    }).of::<Mode>().or("file"),
    value("crease", "DEGREES", "Smooth shading keeps edges sharper than this; 180 smooths everything",
        |state, text| put(&mut state.crease, within(text, 0.0..=180.0))).or("60"),
    value("weighting", "WEIGHTING", "How much each face counts in a smooth normal",
        |state, text| put(&mut state.weighting, Weighting::named(text))).of::<Weighting>().or("robust"),
    value("lighting", "LIGHTING", "Where the lighting is worked out", |state, text| {
        state.lighting = Lighting::named(text)?;
        state.sides = vec![Side::FLAT, state.smooth_side()];
        if state.single == Side::SMOOTH {
            state.single = state.smooth_side();
        }
        Ok(())
    }).of::<Lighting>().or("pixel"),
    value("layout", "LAYOUT", "How the two sides are compared; implies --shading compare",
        |state, text| put(&mut comparing(state).layout, Layout::named(text))).of::<Layout>(),
    value("left", "SIDE", "The left side of a comparison [default: flat; with two files, file]",
        |state, text| put(&mut comparing(state).sides[0], side(text))).of::<Side>(),
    value("right", "SIDE", "The right side of a comparison [default: smooth; with two files, second]",
        |state, text| put(&mut comparing(state).sides[1], side(text))).of::<Side>(),
    value("divider", "SHARE", "Where the divider stands, from 0 at the left to 1",
        |state, text| put(&mut state.divider, within(text, 0.0..=1.0))).or("0.5"),
    value("light", "AZ,EL", "The main light's direction: degrees right of the camera, and above it",
        |state, text| put(&mut state.light, angles(text))).or("-40,35"),
];

#[rustfmt::skip]
const CAMERA: &[Setting] = &[
    value("azimuth", "DEGREES", "The camera's angle round the model, from +Z towards +X",
        |state, text| put(&mut state.camera.angles.x, finite(text))).or("35"),
    value("elevation", "DEGREES", "The camera's angle above the model, from -90 to 90",
        |state, text| put(&mut state.camera.angles.y, within(text, -90.0..=90.0))).or("20"),
    value("zoom", "FACTOR", "How much larger than the framed view",
        |state, text| put(&mut state.framing, positive(text).map(Some))).or("1"),
    switch("orthographic", "Use a parallel projection",
        |state, text| put(&mut state.camera.is_orthographic, is_on(text))),
    value("up", "AXIS", "The model's axis that points up",
        |state, text| put(&mut state.up, axis(text))).of::<Axis>().or("y"),
];

#[rustfmt::skip]
const DISPLAY: &[Setting] = &[
    value("background", "COLOR", "A plain background: white, black, RRGGBB in hexadecimal, or R,G,B from 0 to 1",
        |state, text| put(&mut state.background, color(text).map(Background::Plain))),
    switch("no-background", "Leave the background of a PNG transparent", |state, text| {
        let background = if is_on(text)? { Background::Transparent } else { state.background };
        put(&mut state.background, Ok(background))
    }),
    switch("wireframe", "Draw the edges of the file's polygons",
        |state, text| put(state.switch(Switch::Wireframe), is_on(text))),
    switch("show-normals", "Draw normals as short lines",
        |state, text| put(state.switch(Switch::NormalLines), is_on(text))),
    switch("control-net", "Draw the control points of curves and surfaces, and the net between them",
        |state, text| put(state.switch(Switch::ControlNet), is_on(text))),
    switch("bounds", "Draw the bounding box", |state, text| put(state.switch(Switch::Bounds), is_on(text))),
    switch("grid", "Draw a grid and the axes", |state, text| put(state.switch(Switch::Grid), is_on(text))),
    value("back-faces", "BACK_FACES", "How the backs of faces are drawn",
        |state, text| put(&mut state.back_faces, BackFaces::named(text))).of::<BackFaces>().or("lit"),
    value("texture-filter", "FILTER", "How a texture is enlarged",
        |state, text| put(&mut state.texture_filter, TextureFilter::named(text))).of::<TextureFilter>().or("linear"),
    value("section", "AXIS[=PLACE]", "Cut away the side that an axis points to, from a place between 0 and 1: z, or -x=0.3",
        |state, text| put(&mut state.section, section(text).map(Some))),
    value("hide", "GROUP", "Hide a group; may be repeated", |state, text| {
        Arc::make_mut(&mut state.hidden).groups.insert(text.as_bytes().into());
        Ok(())
    }).repeating(),
    value("hide-material", "MATERIAL", "Hide a material; may be repeated", |state, text| {
        Arc::make_mut(&mut state.hidden).materials.insert(text.as_bytes().into());
        Ok(())
    }).repeating(),
];

fn put<T>(field: &mut T, value: Parsed<T>) -> Parsed<()> {
    value.map(|value| *field = value)
}

fn comparing(state: &mut State) -> &mut State {
    *state.switch(Switch::Compare) = true;
    state
}

fn is_on(text: &str) -> Parsed<bool> {
    text.parse().map_err(|_| "expected true or false".into())
}

fn finite(text: &str) -> Parsed<f32> {
    text.trim().parse().ok().filter(|value: &f32| value.is_finite()).ok_or("expected a number".into())
}

fn positive(text: &str) -> Parsed<f32> {
    finite(text).ok().filter(|&value| value > 0.0).ok_or("expected a number above 0".into())
}

fn within(text: &str, range: RangeInclusive<f32>) -> Parsed<f32> {
    let value = finite(text).ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

fn side(text: &str) -> Parsed<Side> {
    if text == "pixel" { Ok(Side::SMOOTH) } else { Side::named(text) }
}

fn axis(text: &str) -> Parsed<Axis> {
    Axis::named(text.strip_prefix('+').unwrap_or(text))
}

fn angles(text: &str) -> Parsed<Vec2> {
    let (around, above) = text.split_once(',').ok_or("expected two angles, such as -40,35")?;
    Ok(Vec2::new(finite(around)?, within(above, -90.0..=90.0)?))
}

fn color(text: &str) -> Parsed<Vec3> {
    let (digits, share) = (text.strip_prefix('#').unwrap_or(text), |text| within(text, 0.0..=1.0));
    match (text, &text.split(',').collect::<Vec<_>>()[..], u32::from_str_radix(digits, 16)) {
        ("white", ..) => Ok(Vec3::ONE),
        ("black", ..) => Ok(Vec3::ZERO),
        (_, [red, green, blue], _) => Ok(Vec3::new(share(red)?, share(green)?, share(blue)?)),
        (.., Ok(value)) if digits.len() == 6 => Ok(Vec3::from_slice(&value.to_be_bytes().map(f32::from)[1..]) / 255.0),
        _ => Err("expected white, black, six hexadecimal digits, or R,G,B from 0 to 1".into()),
    }
}

fn section(text: &str) -> Parsed<Section> {
    let (direction, place) = text.split_once('=').unwrap_or((text, "0.5"));
    Ok(Section { axis: axis(direction)?, place: within(place, 0.0..=1.0)? })
}
