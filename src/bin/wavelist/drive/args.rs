//! The flags of `drive`.

use std::path::PathBuf;

use clap::error::ErrorKind;
use wavelist::glam::{Mat3, Quat, Vec3};

use super::camera::{self, Camera, View};
use crate::args::{Axis, LoadArgs, PictureArgs, usage_error, within};

#[derive(clap::Args)]
pub struct DriveArgs {
    /// The model to drive [default: a built-in car]
    pub file: Option<PathBuf>,
    /// The model's axis that points up
    #[arg(long, value_enum, value_name = "AXIS", default_value = "y", ignore_case = true, allow_hyphen_values = true)]
    pub up: Axis,
    /// The model's axis that points ahead [default: z; -y when z is up, and y when -z is]
    #[arg(long, value_enum, value_name = "AXIS", ignore_case = true, allow_hyphen_values = true)]
    pub forward: Option<Axis>,
    /// Chooses the landscape
    #[arg(long, value_name = "NUMBER", default_value_t = 1)]
    pub seed: u32,
    /// Start after this long on the autopilot's route
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = within(0.0..=3600.0))]
    pub after: f32,
    /// Leave out the vehicle's shadow
    #[arg(long)]
    pub no_shadow: bool,
    /// Let the autopilot drive for this many frames, and print how long they took
    #[arg(long, value_name = "FRAMES", conflicts_with = "output", value_parser = clap::value_parser!(u32).range(1..))]
    pub benchmark: Option<u32>,
    #[command(flatten)]
    pub picture: PictureArgs,
    #[command(flatten)]
    pub load: LoadArgs,

    /// Where the camera starts
    #[arg(long, value_enum, default_value_t, help_heading = "Camera")]
    pub view: View,
    /// How far the view is turned to the left
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, value_parser = within(-360.0..=360.0), allow_negative_numbers = true, help_heading = "Camera")]
    pub azimuth: f32,
    /// How far the view is tilted down [default: 11 in the chase view, 5 in the driver's]
    #[arg(long, value_name = "DEGREES", value_parser = within(camera::ELEVATIONS), allow_negative_numbers = true, help_heading = "Camera")]
    pub elevation: Option<f32>,
    /// How far away the chase camera is
    #[arg(long, value_name = "METRES", default_value_t = Camera::DISTANCE, value_parser = within(camera::DISTANCES), help_heading = "Camera")]
    pub distance: f32,
}

impl DriveArgs {
    /// The turn that brings the model's up to +y and its front to +z.
    pub fn orientation(&self) -> Quat {
        let up = self.up.direction();
        let forward = self.forward.map_or(if up.z == 0.0 { Vec3::Z } else { Vec3::X.cross(up) }, Axis::direction);
        if up.dot(forward) != 0.0 {
            usage_error(ErrorKind::ArgumentConflict, "--up and --forward must name different axes");
        }
        Quat::from_mat3(&Mat3::from_cols(up.cross(forward), up, forward).transpose())
    }

    pub fn camera(&self) -> Camera {
        let usual = Camera::new(self.view);
        let elevation = self.elevation.unwrap_or(usual.elevation);
        Camera { azimuth: self.azimuth, elevation, distance: self.distance, ..usual }
    }
}
