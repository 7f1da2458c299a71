//! The settings that are one of a few named values.

use glam::Vec3;

use crate::model;

/// An enum whose values have names, by which a setting takes them.
pub trait Choice: Copy + PartialEq + 'static {
    /// Each value, with its name and its meaning.
    const ALL: &[(Self, &str, &str)];

    fn values() -> Vec<Self> {
        Self::ALL.iter().map(|(value, ..)| *value).collect()
    }

    fn described() -> Vec<(&'static str, &'static str)> {
        Self::ALL.iter().map(|(_, name, meaning)| (*name, meaning.trim())).collect()
    }

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(value, ..)| *value == self).map_or("", |(_, name, _)| name)
    }

    fn named(text: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text));
        let names = || Self::ALL.iter().map(|(_, name, _)| *name).collect::<Vec<_>>().join(", ");
        found.map(|(value, ..)| *value).ok_or_else(|| format!("expected one of {}", names()))
    }

    /// The next value, going round.
    fn following(self) -> Self {
        let place = Self::ALL.iter().position(|(value, ..)| *value == self);
        place.map_or(self, |place| Self::ALL[(place + 1) % Self::ALL.len()].0)
    }
}

/// The first value of each is its `Default`.
macro_rules! choices {
    ($($(#[$doc:meta])* enum $type:ident { $($(#[doc = $meaning:literal])? $value:ident = $name:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $($value,)*
        }

        impl Choice for $type {
            const ALL: &[(Self, &str, &str)] = &[$((Self::$value, $name, concat!($($meaning)?)),)*];
        }

        impl Default for $type {
            fn default() -> Self {
                Self::ALL[0].0
            }
        }
    )*};
}

choices! {
    /// What is shown at the start.
    enum Mode {
        /// The file's normals, else its smoothing groups, else flat
        File = "file",
        /// One normal for each polygon
        Flat = "flat",
        /// As smooth, but lit at each vertex
        Gouraud = "gouraud",
        /// Averaged at each vertex, up to the crease angle
        Smooth = "smooth",
        /// As smooth, and lit at each pixel whatever --lighting says
        Phong = "phong",
        /// Flat beside smooth, or one file beside another
        Compare = "compare",
    }

    /// The shading of one pane.
    enum Shading {
        /// The file's own normals
        File = "file",
        /// One normal for each polygon
        Flat = "flat",
        /// Smooth normals, lit at each vertex
        Gouraud = "gouraud",
        /// Smooth normals, lit at each pixel; also called phong
        Smooth = "smooth",
        /// The next file or the edited copy, with its own normals
        Second = "second",
    }

    enum Lighting {
        /// Blinn-Phong at each pixel
        Pixel = "pixel",
        /// At each vertex (Gouraud), as OpenGL 1.x did
        Vertex = "vertex",
    }

    enum Layout {
        /// A picture for each pane, with one camera
        SideBySide = "side-by-side",
        /// One picture, cut by a line that can be dragged
        Divider = "divider",
        /// The surface coloured by how much the first two panes differ
        Difference = "difference",
        /// The second file coloured by how far it lies outside or inside the first
        Deviation = "deviation",
    }

    enum Difference {
        /// In the normals or, if those are the same, in colour
        Auto = "auto",
        /// The angle between the normals
        Normals = "normals",
        /// The shaded colours
        Color = "color",
    }

    enum Look {
        /// Key, fill and rim lights in linear space, with ambient occlusion
        Studio = "studio",
        /// OpenGL's own lighting equation
        Classic = "classic",
        /// The colours of the file, as for a scan that has its light baked in
        Unlit = "unlit",
        /// Wax in place of every material, to show form
        Matcap = "matcap",
    }

    enum Channel {
        /// The model as it is
        Shaded = "shaded",
        /// Without textures or vertex colours
        Untextured = "untextured",
        /// Without any material
        Clay = "clay",
        /// A checker, to show how a texture would stretch
        UvChecker = "uv-checker",
        /// The faces laid out at their texture coordinates
        UvLayout = "uv-layout",
        /// The normal's X, Y and Z as red, green and blue
        Normals = "normals",
        /// The vertex colours alone
        VertexColors = "vertex-colors",
        /// A colour for each group and object
        Groups = "groups",
        /// Mirrored stripes, which break where the surface is not smooth
        Zebra = "zebra",
    }

    enum Sweep {
        /// Once round the model
        Camera = "camera",
        /// From 0 to 180 degrees
        Crease = "crease",
        /// Once round the model
        Light = "light",
    }

    enum TextureFilter {
        /// Blended between texels
        Linear = "linear",
        /// Square texels, as pixel art needs
        Nearest = "nearest",
    }

    enum BackFaces {
        Lit = "lit",
        Tinted = "tinted",
        Culled = "culled",
    }

    /// An axis of a model's coordinates, with its sign.
    enum Axis {
        X = "x",
        Y = "y",
        Z = "z",
        MinusX = "-x",
        MinusY = "-y",
        MinusZ = "-z",
    }
}

impl Channel {
    /// Whether the look decides its light.
    pub fn is_lit(self) -> bool {
        matches!(self, Self::Shaded | Self::Untextured | Self::Clay | Self::UvChecker | Self::Groups)
    }
}

impl Axis {
    pub const POSITIVE: [Self; 3] = [Self::X, Self::Y, Self::Z];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6].0
    }

    pub fn index(self) -> usize {
        self as usize % 3
    }

    pub fn direction(self) -> Vec3 {
        Vec3::AXES[self.index()] * if self as usize >= 3 { -1.0 } else { 1.0 } + 0.0
    }
}

impl Choice for model::Weighting {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Uniform, "uniform", "Every face the same"),
        (Self::Area, "area", "By its area"),
        (Self::Angle, "angle", "By its angle at the vertex"),
        (Self::Robust, "robust", "By its angle, but less for a sliver"),
    ];
}
