//! The flags of `info`, `check`, `diff` and `convert`, and those that several commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::error::ErrorKind;
use wavelist::glam::Vec3;
use wavelist::obj::{Encoding, Loader};
use wavelist::window::Options;

#[derive(clap::Args, Clone, Copy)]
pub struct LoadArgs {
    /// Decode the OBJ and MTL text from this code page, such as latin1, gbk or shift_jis
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
    /// How closely curves and surfaces are followed, as a share of the model's diagonal
    #[arg(long, value_name = "SHARE", default_value_t = Loader::DEFAULT_TOLERANCE, value_parser = within(1e-6..=0.5))]
    pub tolerance: f32,
    /// Fail, with exit status 1, if there is any warning
    #[arg(long)]
    pub strict: bool,
}

#[derive(clap::Args)]
pub struct InfoArgs {
    /// An OBJ, STL, PLY, GLB or glTF file; also with .gz, a zip with one model, or - for standard input
    pub file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(clap::Args)]
pub struct DiffArgs {
    /// One model
    pub a: PathBuf,
    /// The other, in the same coordinates
    pub b: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// An OBJ, STL, PLY, GLB or glTF file; also with .gz, a zip with one model, or - for standard input
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The .obj, .stl, .ply or .glb file to write, or - for OBJ on standard output
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
    /// Write the materials to this file, replacing it [default: a free name beside OUT]
    #[arg(long, value_name = "MTL")]
    pub mtl: Option<PathBuf>,
    /// Also copy libraries, buffers and textures from under this folder [default: only from the model's own folders]
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub root: Vec<PathBuf>,
    /// Replace or remove the normals
    #[arg(long, value_enum)]
    pub normals: Option<NewNormals>,
    /// Smooth normals keep edges sharper than this; 180 smooths everything [default: 60]
    #[arg(long, value_name = "DEGREES", value_parser = crease)]
    pub crease: Option<f32>,
    /// Cut polygons into triangles
    #[arg(long)]
    pub triangulate: bool,
    /// Merge vertices that are closer than this along every axis; 0 merges equal ones
    #[arg(long, value_name = "EPS", value_parser = distance)]
    pub weld: Option<f32>,
    /// Turn the model so that this axis of it becomes the output's up: Z in STL, and Y in the others
    #[arg(long, value_enum, value_name = "AXIS", ignore_case = true, allow_hyphen_values = true)]
    pub up: Option<Axis>,
    /// Centre the model, and scale it to fit from -1 to 1
    #[arg(long)]
    pub unitize: bool,
    /// Multiply every coordinate by this, such as 25.4 from inches to millimetres
    #[arg(long, value_name = "FACTOR", value_parser = factor)]
    pub scale: Option<f32>,
    /// Keep this share of the triangles, such as 0.25 or 25%, with seams and materials, and report the error
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub reduce: Option<f32>,
    /// Close cracks, drop degenerate and duplicate faces, fill holes and turn faces outwards, where that does no harm
    #[arg(long)]
    pub repair: bool,
    /// Repair, and make a solid at any price: seal every opening, whatever that cuts through, and drop fins and sheets
    #[arg(long)]
    pub close: bool,
    /// Turn faces over, and reverse their normals
    #[arg(long)]
    pub reverse: bool,
    /// When OUT is IN, write even if something would be lost, and let --mtl replace the model's own library
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum NewNormals {
    /// One for each polygon
    Flat,
    /// Averaged at each vertex, up to the crease angle
    #[value(alias = "phong")]
    Smooth,
    /// Remove them
    None,
}

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Draw to this file (- for standard output) instead of a window; needs no display
    #[arg(long, short, value_name = "PNG")]
    pub output: Option<PathBuf>,
    /// The size of the window or the picture [default: 1280x720, or less if the window would not fit]
    #[arg(long, value_name = "WxH", value_parser = resolution)]
    resolution: Option<[u32; 2]>,
}

impl PictureArgs {
    pub fn size(&self) -> [u32; 2] {
        self.resolution.unwrap_or([1280, 720])
    }

    pub fn options(&self) -> Options {
        let options = Options::new().app_id("wavelist");
        match self.resolution {
            Some([width, height]) => options.size(width, height),
            None => options,
        }
    }
}

/// An axis of a model's coordinates, with its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Axis {
    #[value(alias = "+x")]
    X,
    #[value(alias = "+y")]
    Y,
    #[value(alias = "+z")]
    Z,
    #[value(name = "-x")]
    MinusX,
    #[value(name = "-y")]
    MinusY,
    #[value(name = "-z")]
    MinusZ,
}

impl Axis {
    pub fn direction(self) -> Vec3 {
        [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z][self as usize]
    }
}

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Ends the program as clap does for wrong usage, with exit status 2.
pub fn usage_error(kind: ErrorKind, message: &str) -> ! {
    clap::Error::raw(kind, format!("{message}\n\nFor more information, try '--help'.\n")).exit()
}

fn resolution(text: &str) -> Result<[u32; 2], &'static str> {
    let length = |text: &str| text.trim().parse().ok().filter(|&length| length > 0);
    let size = text.split_once(['x', 'X', ',']).and_then(|(width, height)| Some([length(width)?, length(height)?]));
    size.ok_or("expected a width and a height in pixels, such as 1280x720")
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn distance(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|distance| (0.0..=f32::MAX).contains(distance)).ok_or("expected a distance of 0 or more")
}

fn factor(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|factor: &f32| factor.is_normal() && *factor > 0.0).ok_or("expected a number above 0")
}

fn share(text: &str) -> Result<f32, &'static str> {
    let share = text.strip_suffix('%').map_or_else(|| factor(text), |percent| factor(percent).map(|it| it / 100.0));
    share.ok().filter(|&share| share <= 1.0).ok_or("expected a share above 0 and up to 1, such as 0.25 or 25%")
}

pub fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

fn crease(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|degrees| (0.0..=180.0).contains(degrees)).ok_or("expected an angle from 0 to 180")
}
