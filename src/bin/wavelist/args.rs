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

fn crease(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|degrees| (0.0..=180.0).contains(degrees)).ok_or("expected an angle from 0 to 180")
}
