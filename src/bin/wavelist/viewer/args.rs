//! The viewer's flags.

use std::path::PathBuf;

use clap::ValueEnum;
use wavelist::glam::{Vec2, Vec3};
use wavelist::model::{self, Normals};

use super::state::{BackFaces, Layout, Look, Section};
use crate::args::{Axis, LoadArgs, PictureArgs, crease};

#[derive(clap::Args)]
pub struct ViewArgs {
    /// OBJ files, or folders of them; PageUp and PageDown step through several
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Reload when the model, its materials or its textures change
    #[arg(long, conflicts_with = "output")]
    pub watch: bool,
    #[command(flatten)]
    pub load: LoadArgs,

    /// Where normals come from
    #[arg(long, value_enum, default_value_t, help_heading = "Shading")]
    pub shading: Shading,
    /// Smooth shading keeps edges sharper than this; 180 smooths everything
    #[arg(long, value_name = "DEGREES", default_value_t = Normals::DEFAULT_CREASE, value_parser = crease, help_heading = "Shading")]
    pub crease: f32,
    /// How much each face counts in a smooth normal
    #[arg(long, value_enum, default_value_t, help_heading = "Shading")]
    pub weighting: Weighting,
    /// Where the lighting is worked out
    #[arg(long, value_enum, default_value_t, help_heading = "Shading")]
    pub lighting: Lighting,
    /// How the two sides are compared; implies --shading compare
    #[arg(long, value_enum, help_heading = "Shading")]
    pub layout: Option<Layout>,
    /// The left side of a comparison [default: flat; with two files, file]
    #[arg(long, value_enum, value_name = "SIDE", help_heading = "Shading")]
    pub left: Option<Look>,
    /// The right side of a comparison [default: smooth; with two files, second]
    #[arg(long, value_enum, value_name = "SIDE", help_heading = "Shading")]
    pub right: Option<Look>,
    /// Where the divider stands, from 0 at the left to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = share, help_heading = "Shading")]
    pub divider: f32,
    /// The main light's direction: degrees right of the camera, and above it
    #[arg(long, value_name = "AZ,EL", default_value = "-40,35", value_parser = angles, allow_hyphen_values = true, help_heading = "Shading")]
    pub light: Vec2,

    /// The camera's angle round the model, from +Z towards +X
    #[arg(long, value_name = "DEGREES", default_value_t = 35.0, value_parser = finite, allow_negative_numbers = true, help_heading = "Camera")]
    pub azimuth: f32,
    /// The camera's angle above the model, from -90 to 90
    #[arg(long, value_name = "DEGREES", default_value_t = 20.0, value_parser = elevation, allow_negative_numbers = true, help_heading = "Camera")]
    pub elevation: f32,
    /// How much larger than the framed view
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = positive, help_heading = "Camera")]
    pub zoom: f32,
    /// Use a parallel projection
    #[arg(long, help_heading = "Camera")]
    pub orthographic: bool,
    /// The model's axis that points up
    #[arg(
        long,
        value_enum,
        value_name = "AXIS",
        default_value = "y",
        ignore_case = true,
        allow_hyphen_values = true,
        help_heading = "Camera"
    )]
    pub up: Axis,

    /// A plain background: white, black, RRGGBB in hexadecimal, or R,G,B from 0 to 1
    #[arg(long, value_name = "COLOR", value_parser = color, help_heading = "Display")]
    pub background: Option<Vec3>,
    /// Leave the background of a PNG transparent
    #[arg(long, conflicts_with = "background", help_heading = "Display")]
    pub no_background: bool,
    /// Draw the edges of the file's polygons
    #[arg(long, help_heading = "Display")]
    pub wireframe: bool,
    /// Draw normals as short lines
    #[arg(long, help_heading = "Display")]
    pub show_normals: bool,
    /// Draw the control points of curves and surfaces, and the net between them
    #[arg(long, help_heading = "Display")]
    pub control_net: bool,
    /// Draw the bounding box
    #[arg(long, help_heading = "Display")]
    pub bounds: bool,
    /// Draw a grid and the axes
    #[arg(long, help_heading = "Display")]
    pub grid: bool,
    /// How the backs of faces are drawn
    #[arg(long, value_enum, default_value_t, help_heading = "Display")]
    pub back_faces: BackFaces,
    /// Cut away the side that an axis points to, from a place between 0 and 1: z, or -x=0.3
    #[arg(long, value_name = "AXIS[=PLACE]", value_parser = section, allow_hyphen_values = true, help_heading = "Display")]
    pub section: Option<Section>,
    /// Hide a group; may be repeated
    #[arg(long, value_name = "GROUP", help_heading = "Display")]
    pub hide: Vec<String>,
    /// Hide a material; may be repeated
    #[arg(long, value_name = "MATERIAL", help_heading = "Display")]
    pub hide_material: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Shading {
    /// The file's normals, else its smoothing groups, else flat
    #[default]
    File,
    /// One normal for each polygon
    Flat,
    /// Averaged at each vertex, up to the crease angle
    Smooth,
    /// Flat beside smooth, or one file beside another
    Compare,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Lighting {
    /// Blinn-Phong at each pixel
    #[default]
    Pixel,
    /// At each vertex (Gouraud), as OpenGL 1.x did
    Vertex,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Weighting {
    /// Every face the same
    Uniform,
    /// By its area
    Area,
    /// By its angle at the vertex
    #[default]
    Angle,
}

impl From<Weighting> for model::Weighting {
    fn from(weighting: Weighting) -> Self {
        match weighting {
            Weighting::Uniform => Self::Uniform,
            Weighting::Area => Self::Area,
            Weighting::Angle => Self::Angle,
        }
    }
}

type Parsed<T> = Result<T, &'static str>;

fn finite(text: &str) -> Parsed<f32> {
    text.trim().parse().ok().filter(|value: &f32| value.is_finite()).ok_or("expected a number")
}

fn positive(text: &str) -> Parsed<f32> {
    finite(text).ok().filter(|&value| value > 0.0).ok_or("expected a number above 0")
}

fn share(text: &str) -> Parsed<f32> {
    finite(text).ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("expected a number from 0 to 1")
}

fn elevation(text: &str) -> Parsed<f32> {
    finite(text).ok().filter(|value| value.abs() <= 90.0).ok_or("expected an angle from -90 to 90")
}

fn angles(text: &str) -> Parsed<Vec2> {
    let (around, above) = text.split_once(',').ok_or("expected two angles, such as -40,35")?;
    Ok(Vec2::new(finite(around)?, elevation(above)?))
}

fn color(text: &str) -> Parsed<Vec3> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    match (text, &text.split(',').collect::<Vec<_>>()[..], u32::from_str_radix(digits, 16)) {
        ("white", ..) => Ok(Vec3::ONE),
        ("black", ..) => Ok(Vec3::ZERO),
        (_, [red, green, blue], _) => Ok(Vec3::new(share(red)?, share(green)?, share(blue)?)),
        (.., Ok(value)) if digits.len() == 6 => Ok(Vec3::from_slice(&value.to_be_bytes().map(f32::from)[1..]) / 255.0),
        _ => Err("expected white, black, six hexadecimal digits, or R,G,B from 0 to 1"),
    }
}

fn section(text: &str) -> Parsed<Section> {
    let (axis, place) = text.split_once('=').unwrap_or((text, "0.5"));
    Ok(Section {
        axis: Axis::from_str(axis, true).map_err(|_| "expected x, y, z, -x, -y or -z")?,
        place: share(place)?,
    })
}
