//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};
use wavelist::model::Normals;
use wavelist::obj::Encoding;

/// View, inspect and convert Wavefront OBJ models.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report what a file holds, and what is wrong with it
    Info(InfoArgs),
    /// Write a model again as clean OBJ and MTL, with any changes
    Convert(ConvertArgs),
}

#[derive(clap::Args, Clone, Copy)]
pub struct LoadArgs {
    /// Decode the OBJ and MTL text from this code page, such as latin1, gbk or shift_jis
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<Encoding>,
    /// Fail, with exit status 1, if there is any warning
    #[arg(long)]
    pub strict: bool,
}

#[derive(clap::Args)]
pub struct InfoArgs {
    /// The OBJ file
    pub file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(clap::Args)]
pub struct ConvertArgs {
    /// The OBJ file to read
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The OBJ file to write
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
    /// Write the materials to this file, replacing it [default: a free name beside OUT]
    #[arg(long, value_name = "MTL")]
    pub mtl: Option<PathBuf>,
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
    /// Centre the model, and scale it to fit from -1 to 1
    #[arg(long)]
    pub unitize: bool,
    /// Turn faces over, and reverse their normals
    #[arg(long)]
    pub reverse: bool,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum NewNormals {
    /// One for each polygon
    Flat,
    /// Averaged at each vertex, up to the crease angle
    Smooth,
    /// Remove them
    None,
}

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Draw to this file instead of a window; needs no display
    #[arg(long, short, value_name = "PNG")]
    pub output: Option<PathBuf>,
    /// The size of the window or the picture
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = resolution)]
    pub resolution: [u32; 2],
}

#[derive(clap::Args)]
pub struct ViewArgs {
    /// The OBJ file to show
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Where normals come from
    #[arg(long, value_enum, default_value_t)]
    pub shading: Shading,
    /// Smooth shading keeps edges sharper than this; 180 smooths everything
    #[arg(long, value_name = "DEGREES", default_value_t = Normals::DEFAULT_CREASE, value_parser = crease)]
    pub crease: f32,
    /// Where the lighting is worked out
    #[arg(long, value_enum, default_value_t)]
    pub lighting: Lighting,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum)]
pub enum Shading {
    /// The file's normals, else its smoothing groups, else flat
    #[default]
    File,
    /// One normal for each polygon
    Flat,
    /// Averaged at each vertex, up to the crease angle
    Smooth,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Lighting {
    /// Blinn-Phong at each pixel
    #[default]
    Pixel,
    /// At each vertex (Gouraud), as OpenGL 1.x did
    Vertex,
}

fn resolution(text: &str) -> Result<[u32; 2], &'static str> {
    let length = |text: &str| text.trim().parse().ok().filter(|&length| length > 0);
    let size = text.split_once(['x', 'X', ',']).and_then(|(width, height)| Some([length(width)?, length(height)?]));
    size.ok_or("expected a width and a height in pixels, such as 1280x720")
}

fn distance(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|distance| (0.0..=f32::MAX).contains(distance)).ok_or("expected a distance of 0 or more")
}

fn crease(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|degrees| (0.0..=180.0).contains(degrees)).ok_or("expected an angle from 0 to 180")
}
