//! What the properties of an element mean, by their names.

use glam::{DVec3, Vec3};

use super::header::Element;
use super::rows::Rows;
use crate::model::extras::{Role, Scalar};

pub const POSITION: [&str; 3] = ["x", "y", "z"];
pub const NORMAL: [&str; 3] = ["nx normal_x", "ny normal_y", "nz normal_z"];
pub const TEXCOORD: [&str; 2] = ["s u texture_u texture_s", "t v texture_v texture_t"];
pub const INDICES: &str = "vertex_indices vertex_index";
pub const ENDS: [&str; 2] = ["vertex1", "vertex2"];
const COLOR: [&str; 3] = ["red diffuse_red r", "green diffuse_green g", "blue diffuse_blue b"];

/// The base colour of a Gaussian splat is 0.5 plus these times the first spherical harmonic.
const SPLAT_COLOR: [&str; 3] = ["f_dc_0", "f_dc_1", "f_dc_2"];
const FIRST_HARMONIC: f64 = 0.282_094_791_773_878_14;

/// The role of each property of an element.
pub struct Roles(pub Vec<Role>);

impl Roles {
    pub fn new(element: &Element) -> Self {
        Self(vec![Role::Other; element.properties.len()])
    }

    /// `role` takes the number of each among these places.
    pub fn set(&mut self, places: impl IntoIterator<Item = usize>, role: impl Fn(usize) -> Role) {
        for (number, place) in places.into_iter().enumerate() {
            self.0[place] = role(number);
        }
    }
}

/// The three properties of an element's colour.
#[derive(Clone, Copy)]
pub struct Channels {
    places: [usize; 3],
    kind: Scalar,
    is_splat: bool,
}

impl Channels {
    pub fn of(element: &Element) -> Option<Self> {
        let plain = element.find_all(COLOR);
        let places = plain.or_else(|| element.find_all(SPLAT_COLOR))?;
        Some(Self { places, kind: element.properties[places[0]].kind, is_splat: plain.is_none() })
    }

    /// The numbers as they are, until [`normalize`](Self::normalize) has seen them all.
    #[inline]
    pub fn read(self, rows: &Rows) -> Vec3 {
        let color = DVec3::from(rows.values(self.places)).as_vec3();
        match self.kind {
            _ if !color.is_finite() => Vec3::NAN,
            // `char` is meant as a byte.
            Scalar::I8 => color.map(|channel| channel.rem_euclid(256.0)),
            _ => color,
        }
    }

    /// Brings the colours between 0 and 1. Their type does not say where white is: clouds from LAS files often have
    /// 8 bits in 16, and floats may run to 255.
    pub fn normalize(self, colors: &mut [Vec3], roles: &mut Roles) {
        let usable = || colors.iter().filter(|color| !color.is_nan());
        let largest = usable().map(|color| color.max_element()).fold(0.0, f32::max);
        let is_fractional = || !self.kind.is_integer() || usable().any(|color| color.fract() != Vec3::ZERO);
        let range @ [black, white] = match self.kind {
            _ if self.is_splat => [-0.5 / FIRST_HARMONIC, 0.5 / FIRST_HARMONIC],
            _ if largest < 2.0 && is_fractional() => [0.0, 1.0],
            // A byte that has overflowed by a little is no 16-bit colour.
            kind if largest < 256.0 || (kind != Scalar::U16 && largest < 512.0) => [0.0, 255.0],
            Scalar::I16 => [0.0, 32_767.0],
            _ => [0.0, 65_535.0],
        };
        for color in colors {
            *color = color.map(|channel| ((f64::from(channel) - black) / (white - black)).clamp(0.0, 1.0) as f32);
        }
        roles.set(self.places, |channel| Role::Color { channel, range });
    }
}
