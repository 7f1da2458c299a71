//! The one table of settings. Each gives its name, its help, its default, its effect on the state and its value there.

use std::sync::Arc;

use glam::Vec3;

use super::choices::*;
use super::lesson;
use super::section::Section;
use super::side::Side;
use super::state::{Background, Edit, State, Switch};
use super::values::*;
use crate::mesh::Weighting;

/// Something that [`View::set`](crate::viewer::View::set) takes, described so that a host can make a flag of it.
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
    pub(crate) apply: Apply,
    pub(crate) read: Read,
}

type Apply = fn(&mut State, &str) -> Parsed<()>;
/// The values that would give a state.
type Read = fn(&State) -> Vec<String>;

impl Setting {
    /// Every setting.
    pub fn all() -> impl Iterator<Item = Self> {
        let sections = [("Shading", SHADING), ("Look", LOOK), ("Camera", CAMERA), ("Display", DISPLAY)];
        sections
            .into_iter()
            .flat_map(|(heading, settings)| settings.iter().map(move |&setting| Self { heading, ..setting }))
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

const fn switch(name: &'static str, help: &'static str, (apply, read): (Apply, Read)) -> Setting {
    Setting { name, value_name: None, default: None, repeats: false, help, heading: "", choices: Vec::new, apply, read }
}

const fn value(name: &'static str, value_name: &'static str, help: &'static str, access: (Apply, Read)) -> Setting {
    Setting { value_name: Some(value_name), ..switch(name, help, access) }
}

macro_rules! field {
    ($($step:ident).+, $parse:expr) => {
        (|state, text| put(&mut state.$($step).+, $parse(text)), |state| texts([state.$($step).+]))
    };
}

macro_rules! toggle {
    ($switch:ident) => {
        (|state, text| put(state.switch(Switch::$switch), is_on(text)), |state| texts([state.is_on(Switch::$switch)]))
    };
}

/// For a field that is `None` until it is set.
macro_rules! optional {
    ($field:ident $([$place:literal])?, $parse:expr) => {
        (|state, text| put(&mut state.$field$([$place])?, $parse(text).map(Some)), |state| texts(state.$field$([$place])?))
    };
}

macro_rules! side {
    ($place:literal) => {
        (
            |state, text| {
                let sides = &mut comparing(state).sides;
                sides.resize(sides.len().max(2), Side::SMOOTH);
                put(&mut sides[$place], Side::parse(text))
            },
            |state| texts((has_panes(state) && state.sides.len() == 2).then(|| state.sides[$place])),
        )
    };
}

/// For a switch that opens the panel at the side.
macro_rules! page {
    ($switch:ident) => {
        (
            |state, text| {
                if is_on(text)? {
                    state.show_page(Some(Switch::$switch));
                }
                Ok(())
            },
            |state| texts([state.is_on(Switch::$switch)]),
        )
    };
}

macro_rules! names {
    ($kind:ident.$field:ident.$add:ident) => {
        (
            |state, text| {
                Arc::make_mut(&mut state.hidden).$kind.$field.$add(name(text));
                Ok(())
            },
            |state| texts(state.hidden.$kind.$field.iter().cloned()),
        )
    };
}

// Settings take effect in this order, whatever the order in which they were set.

#[rustfmt::skip]
const SHADING: &[Setting] = &[
    value("lighting", "LIGHTING", "Where the lighting is worked out", (set_lighting, |state| texts([state.lighting])))
        .of::<Lighting>().or("pixel"),
    value("shading", "SHADING", "Where normals come from", (set_shading, |state| texts([shading(state)])))
        .of::<Mode>().or("file"),
    value("crease", "DEGREES", "Smooth shading keeps edges sharper than this; 180 smooths everything",
        field!(crease, |text| within(text, 0.0..=180.0))).or("60"),
    value("weighting", "WEIGHTING", "How much each face counts in a smooth normal",
        field!(weighting, Weighting::named)).of::<Weighting>().or("robust"),
    switch("repair", "Show the model beside a copy that is repaired, as by `convert --repair`", (
        |state, text| is_on(text).map(|repairs| state.set_edit(Edit { repairs, ..state.edit })),
        |state| texts([state.edit.repairs]),
    )),
    value("reduce", "SHARE", "Show the model beside a copy with this share of its triangles, such as 25%", (
        |state, text| share(text).map(|share| state.set_edit(Edit { share: Some(share), ..state.edit })),
        |state| texts(state.edit.share),
    )),
    value("panes", "SIDE,...", "Compare one to six shadings, each with any crease angle, weighting or lighting of its own: \
        flat,gouraud,phong,smooth@20@area", (
        |state, text| put(&mut comparing(state).sides, Side::parse_list(text)),
        |state| {
            let list = state.sides.iter().map(Side::text).collect::<Vec<_>>().join(",");
            texts((has_panes(state) && state.sides.len() != 2).then_some(list))
        },
    )),
    value("difference", "DIFFERENCE", "What the difference layout measures; implies --layout difference", (
        |state, text| {
            comparing(state).layout = Layout::Difference;
            put(&mut state.difference, Difference::named(text))
        },
        |state| texts(Some(state.difference).filter(|&it| it != Difference::Auto)),
    )).of::<Difference>(),
    value("layout", "LAYOUT", "How the panes are compared; implies --shading compare", (
        |state, text| Layout::named(text).map(|layout| state.set_layout(layout)),
        |state| texts(has_panes(state).then_some(state.layout)),
    )).of::<Layout>(),
    value("left", "SIDE", "The left side of a comparison [default: flat; with two files, file]", side!(0)).of::<Shading>(),
    value("right", "SIDE", "The right side of a comparison [default: smooth; with two files, second]", side!(1))
        .of::<Shading>(),
    value("labels", "TEXT,...", r"The panes' labels; an empty one stays as it is, and \, is a comma",
        (set_labels, |state| texts(labels_text(&state.labels)))),
    value("label", "TEXT", "The label of a picture that compares nothing", (
        |state, text| put(&mut state.single_label, Ok(crate::text::printable(text))),
        |state| texts(Some(state.single_label.clone()).filter(|label| !label.is_empty())),
    )),
    switch("no-compare", "Start with one picture, and keep the panes for Compare", (
        |state, text| is_on(text).map(|is_off| *state.switch(Switch::Compare) &= !is_off),
        |state| texts([state.comparison().is_none() && state.has_own_panes()]),
    )),
    switch("fit-each", "Fit each of two files to the view, in place of showing both at one scale and place",
        toggle!(FitEach)),
    value("divider", "SHARE", "Where the divider stands, from 0 at the left to 1",
        field!(divider, |text| within(text, 0.0..=1.0))).or("0.5"),
];

#[rustfmt::skip]
const LOOK: &[Setting] = &[
    value("look", "LOOK", "How the model is lit", field!(look, Look::named)).of::<Look>().or("studio"),
    value("channel", "CHANNEL", "What is shown of the surface", field!(channel, Channel::named))
        .of::<Channel>().or("shaded"),
    value("exposure", "STOPS", "Each stop above 0 doubles the light, and each below halves it",
        field!(exposure, |text| within(text, -10.0..=10.0))).or("0"),
    value("occlusion", "STRENGTH", "How much ambient occlusion darkens hollows, from 0 to 2",
        field!(occlusion, |text| within(text, 0.0..=2.0))).or("1"),
    value("shadow", "STRENGTH", "How dark the shadow on the ground is, from 0 for none to 1",
        field!(shadow, |text| within(text, 0.0..=1.0))).or("1"),
    value("shininess", "EXPONENT", "How tight every highlight is, in place of each material's Ns",
        optional!(shininess, |text| within(text, 0.0..=10_000.0))),
    value("specular", "STRENGTH", "How strong every highlight is, in place of each material's Ks; 1 is white",
        optional!(specular, |text| within(text, 0.0..=10.0))),
    value("light", "AZ,EL", "The main light's direction: degrees right of the camera, and above it",
        field!(light, angles)).or("-40,35"),
];

#[rustfmt::skip]
const CAMERA: &[Setting] = &[
    value("azimuth", "DEGREES", "The camera's angle round the model, from +Z towards +X",
        field!(camera.angles.x, finite)).or("35"),
    value("elevation", "DEGREES", "The camera's angle above the model, from -90 to 90",
        field!(camera.angles.y, |text| within(text, -90.0..=90.0))).or("20"),
    value("zoom", "FACTOR", "How much larger than the framed view",
        (|state, text| put(&mut state.framing, positive(text).map(Some)), |state| texts(state.framing))).or("1"),
    value("distance", "RADII", "How far the camera is from what it looks at, in the model's radii; replaces --zoom", (
        |state, text| put(&mut state.take_camera().distance, positive(text)),
        |state| texts(state.framing.is_none().then_some(state.camera.distance)),
    )),
    value("pan", "X,Y,Z", "What the camera looks at, in radii from the model's centre with Y up; replaces --zoom", (
        |state, text| put(&mut state.take_camera().target, point(text)),
        |state| texts(Some(state.camera.target).filter(|&target| state.framing.is_none() && target != Vec3::ZERO)),
    )),
    value("aspect", "RATIO", "The width over the height that --distance was chosen for; in a narrower picture the camera \
        backs off to keep the model whole", optional!(placed_for, |text| within(text, 0.01..=100.0))),
    value("camera-position", "X,Y,Z", "Where the camera is, in the file's coordinates", optional!(aim[0], exact_point)),
    value("camera-target", "X,Y,Z", "What the camera looks at, in the file's coordinates [default: the model's centre]",
        optional!(aim[1], exact_point)),
    value("fov", "DEGREES", "The field of view from bottom to top",
        field!(camera.field_of_view, |text| within(text, 1.0..=170.0))).or("30"),
    switch("fly", "Open the window in fly mode, for interiors", toggle!(Fly)),
    value("fly-speed", "FACTOR", "At 1, a flight crosses the model in four seconds",
        field!(fly_speed, |text| within(text, 1e-4..=100.0))).or("1"),
    value("turntable", "FRAMES", "Animate one turn, in the window or to a .gif, a .png or frame-%03d.png",
        optional!(turntable, frame_count)),
    value("sweep", "SWEEP", "What the animation varies; implies --turntable 60", (
        |state, text| Sweep::named(text).map(|sweep| state.start_sweep(sweep)),
        |state| texts(state.sweeping().filter(|&sweep| sweep != Sweep::Camera)),
    )).of::<Sweep>(),
    switch("orthographic", "Use a parallel projection", field!(camera.is_orthographic, is_on)),
    value("up", "AXIS", "The model's axis that points up [default: z for an STL, and else y]", (
        |state, text| axis(text).map(|up| state.choose_up(up)),
        |state| texts(state.chosen_up.or((state.up != Axis::Y).then_some(state.up))),
    )).of::<Axis>(),
];

#[rustfmt::skip]
const DISPLAY: &[Setting] = &[
    value("background", "COLOR", "A plain background: white, black, RRGGBB in hexadecimal, or R,G,B from 0 to 1", (
        |state, text| put(&mut state.background, color(text).map(Background::Plain)),
        |state| if let Background::Plain(color) = state.background { texts([color]) } else { Vec::new() },
    )),
    switch("no-background", "Leave the background of a PNG transparent", (
        |state, text| is_on(text).map(|is_on| if is_on { state.background = Background::Transparent }),
        |state| texts([state.background == Background::Transparent]),
    )),
    switch("wireframe", "Draw the edges of the file's polygons", toggle!(Wireframe)),
    switch("show-normals", "Draw normals as lines: yellow for faces, and cyan for vertices", toggle!(NormalLines)),
    value("normal-length", "FACTOR", "How long those lines are; 1 is about the size of a face",
        field!(normal_length, |text| within(text, 0.01..=100.0))).or("1"),
    switch("show-creases", "Draw the edges that are sharper than the crease angle", toggle!(Creases)),
    switch("show-outline", "Draw the edges where the surface turns away from the camera", toggle!(Outline)),
    switch("show-defects", "Paint what `wavelist check` finds", toggle!(Defects)),
    switch("control-net", "Draw the control points of curves and surfaces, and the net between them",
        toggle!(ControlNet)),
    switch("bounds", "Draw the bounding box", toggle!(Bounds)),
    switch("grid", "Draw a grid and the axes", toggle!(Grid)),
    value("back-faces", "BACK_FACES", "How the backs of faces are drawn", field!(back_faces, BackFaces::named))
        .of::<BackFaces>().or("lit"),
    value("texture-filter", "FILTER", "How a texture is enlarged", field!(texture_filter, TextureFilter::named))
        .of::<TextureFilter>().or("linear"),
    value("section", "AXIS[=PLACE|@LEVEL]", "Cut away the side that an axis points to, from a place between 0 and 1 or a \
        level in the file's units: z, -x=0.3 or y@12.5",
        optional!(section, Section::parse)),
    value("hide", "GROUP", "Hide a group, or else an object; may be repeated", names!(groups.hidden.insert)).repeating(),
    value("hide-object", "OBJECT", "Hide an object; may be repeated", names!(objects.hidden.insert)).repeating(),
    value("hide-material", "MATERIAL", "Hide a material; may be repeated", names!(materials.hidden.insert)).repeating(),
    value("solo", "GROUP", "Show only this group, or else this object", names!(groups.solo.replace)),
    value("solo-object", "OBJECT", "Show only this object", names!(objects.solo.replace)),
    value("solo-material", "MATERIAL", "Show only this material", names!(materials.solo.replace)),
    switch("inspector", "Open the window with the inspector", page!(Inspector)),
    switch("explain", "Open the window with the panel that explains the shading of a vertex or a face", page!(Explain)),
    value("lesson", "STEP", "Step through the lesson on shading, from this step; it needs no FILE",
        optional!(lesson, lesson::step)),
];

fn put<T>(field: &mut T, value: Parsed<T>) -> Parsed<()> {
    value.map(|value| *field = value)
}

fn texts(values: impl IntoIterator<Item = impl Value>) -> Vec<String> {
    values.into_iter().map(|value| value.text()).collect()
}

fn comparing(state: &mut State) -> &mut State {
    *state.switch(Switch::Compare) = true;
    state
}

fn set_shading(state: &mut State, text: &str) -> Parsed<()> {
    match Mode::named(text)? {
        Mode::File => state.single = Side::FILE,
        Mode::Flat => state.single = Side::FLAT,
        Mode::Gouraud => state.single = Side::GOURAUD,
        Mode::Smooth => state.single = state.smooth_side(),
        Mode::Phong => state.single = Side::SMOOTH,
        Mode::Compare => _ = comparing(state),
    }
    Ok(())
}

fn shading(state: &State) -> Mode {
    match state.single.shading {
        Shading::File | Shading::Second if state.comparison().is_some() => Mode::Compare,
        Shading::File | Shading::Second => Mode::File,
        Shading::Flat => Mode::Flat,
        Shading::Gouraud => Mode::Gouraud,
        Shading::Smooth if state.lighting == Lighting::Vertex => Mode::Phong,
        Shading::Smooth => Mode::Smooth,
    }
}

/// Whether the settings of a comparison have anything to say.
fn has_panes(state: &State) -> bool {
    state.comparison().is_some() || state.has_own_panes()
}

/// Where nothing is compared, the first is that of the one picture.
fn set_labels(state: &mut State, text: &str) -> Parsed<()> {
    state.labels = labels(text)?;
    if state.comparison().is_none() {
        state.single_label = std::mem::take(&mut state.labels[0]);
    }
    Ok(())
}

fn set_lighting(state: &mut State, text: &str) -> Parsed<()> {
    state.lighting = Lighting::named(text)?;
    state.sides = vec![Side::FLAT, state.smooth_side()];
    Ok(())
}
