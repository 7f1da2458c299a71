//! A vertex, and the current values that each new one takes.
//!
//! Edge flags, r, q and the further texture units are a second array, which vertices get only once one has been set.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use crate::gpu::{Attribute, Layout};

/// Texture units.
pub(crate) const UNITS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: [f32; 4],
    pub normal: [f32; 3],
    pub color: [f32; 4],
    pub texcoord: [f32; 2],
}

impl Vertex {
    pub const LAYOUT: Layout =
        &[(Attribute::Position, 4), (Attribute::Normal, 3), (Attribute::Color, 4), (Attribute::Texcoord, 2)];
}

/// The attributes that few programs set. Vertices carry them only once one has been.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extra {
    /// Of the first unit.
    pub r_and_q: [f32; 2],
    /// 1 or 0.
    pub edge_flag: f32,
    /// Only of a finished vertex.
    pub fog_distance: f32,
    /// Of the other units.
    pub texcoords: [[f32; 4]; UNITS - 1],
}

impl Extra {
    pub const INITIAL: Self =
        Self { r_and_q: [0.0, 1.0], edge_flag: 1.0, fog_distance: 0.0, texcoords: [[0.0, 0.0, 0.0, 1.0]; UNITS - 1] };

    pub const LAYOUT: Layout = &[(Attribute::Extra, 16)];
}

/// Bits for the attributes that a display list has not set, and so takes from its caller.
pub(super) mod inherited {
    pub const NORMAL: u8 = 1;
    pub const COLOR: u8 = 2;
    /// Of the first unit. Those of the others follow.
    pub const TEXCOORD: u8 = 4;
    pub const EDGE_FLAG: u8 = 64;
    pub const USUAL: u8 = 7;
    pub const EXTRA: u8 = 120;
}

/// The context's own values, or those of a list being recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Current {
    pub normal: [f32; 3],
    pub color: [f32; 4],
    pub texcoord: [f32; 2],
    pub extra: Extra,
    pub has_extra: bool,
    pub inherited: u8,
}

impl Current {
    pub const INITIAL: Self = Self {
        normal: [0.0, 0.0, 1.0],
        color: [1.0; 4],
        texcoord: [0.0; 2],
        extra: Extra::INITIAL,
        has_extra: false,
        inherited: 0,
    };

    /// At the start of a list.
    pub const UNSET: Self = Self { inherited: inherited::USUAL | inherited::EXTRA, ..Self::INITIAL };

    #[inline]
    pub fn set_normal(&mut self, normal: Vec3) {
        self.normal = normal.into();
        self.inherited &= !inherited::NORMAL;
    }

    #[inline]
    pub fn set_color(&mut self, color: Vec4) {
        self.color = color.into();
        self.inherited &= !inherited::COLOR;
    }

    #[inline]
    pub fn set_texcoord(&mut self, texcoord: Vec2) {
        (self.texcoord, self.extra.r_and_q) = (texcoord.into(), Extra::INITIAL.r_and_q);
        self.inherited &= !inherited::TEXCOORD;
    }

    pub fn set_texcoord_of(&mut self, unit: usize, texcoord: Vec4) {
        let [s, t, r, q] = texcoord.into();
        match unit {
            0 => (self.texcoord, self.extra.r_and_q) = ([s, t], [r, q]),
            _ => self.extra.texcoords[unit - 1] = [s, t, r, q],
        }
        self.has_extra |= unit > 0 || [r, q] != Extra::INITIAL.r_and_q;
        self.inherited &= !(inherited::TEXCOORD << unit);
    }

    pub fn texcoord_of(&self, unit: usize) -> Vec4 {
        let ([s, t], [r, q]) = (self.texcoord, self.extra.r_and_q);
        if unit == 0 { Vec4::new(s, t, r, q) } else { self.extra.texcoords[unit - 1].into() }
    }

    pub fn set_edge_flag(&mut self, is_boundary: bool) {
        (self.extra.edge_flag, self.has_extra) = (is_boundary.into(), true);
        self.inherited &= !inherited::EDGE_FLAG;
    }

    pub fn edge_flag(&self) -> bool {
        self.extra.edge_flag != 0.0
    }

    /// Takes the values that `other` does not inherit.
    pub fn follow(&mut self, other: &Self) {
        let owns = |attribute: u8| other.inherited & attribute == 0;
        if owns(inherited::NORMAL) {
            self.set_normal(other.normal.into());
        }
        if owns(inherited::COLOR) {
            self.set_color(other.color.into());
        }
        for unit in (0..UNITS).filter(|unit| owns(inherited::TEXCOORD << unit)) {
            self.set_texcoord_of(unit, other.texcoord_of(unit));
        }
        if owns(inherited::EDGE_FLAG) {
            self.set_edge_flag(other.edge_flag());
        }
    }
}
