//! Spheres, cylinders and disks.

use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec3};

use crate::legacy::{Block, Context, Error, Primitive, ensure};

/// More than this in one shape can only be a slip, and would take all memory.
const MAX_FACES: u64 = 1 << 24;

/// What a quadric is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DrawStyle {
    /// Polygons.
    #[default]
    #[doc(alias = "GLU_FILL")]
    Fill,
    /// Their edges.
    #[doc(alias = "GLU_LINE")]
    Line,
    /// Only the edges between faces that are not in one plane.
    #[doc(alias = "GLU_SILHOUETTE")]
    Silhouette,
    /// Their corners.
    #[doc(alias = "GLU_POINT")]
    Point,
}

/// The normals that a quadric gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum QuadricNormals {
    /// It leaves the current one.
    #[doc(alias = "GLU_NONE")]
    None,
    /// That of each face, for the flat shade model.
    #[doc(alias = "GLU_FLAT")]
    Flat,
    /// That of the surface at each vertex.
    #[default]
    #[doc(alias = "GLU_SMOOTH")]
    Smooth,
}

/// The side of a quadric that is its front. A disk's outside faces +z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Orientation {
    #[default]
    #[doc(alias = "GLU_OUTSIDE")]
    Outside,
    #[doc(alias = "GLU_INSIDE")]
    Inside,
}

/// How to draw spheres, cylinders and disks. Each lies round the z axis, with its first slice at +y.
///
/// A shape with a size out of range is not drawn. That is an error only in a [strict](Context::set_strict) context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "gluNewQuadric", alias = "gluDeleteQuadric", alias = "gluQuadricCallback")]
#[must_use]
pub struct Quadric {
    style: DrawStyle,
    normals: QuadricNormals,
    orientation: Orientation,
    has_texture: bool,
}

/// A quadric's sizes, which the methods of [`Quadric`] with the same names describe.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum QuadricShape {
    Sphere { radius: f32 },
    Cylinder { base: f32, top: f32, height: f32 },
    PartialDisk { inner: f32, outer: f32, start: f32, sweep: f32 },
}

/// A position, an outward normal and a texture coordinate.
type Point = (Vec3, Vec3, Vec2);

impl Quadric {
    /// Filled, with smooth normals that point outside, and no texture coordinates.
    pub fn new() -> Self {
        Self::default()
    }

    /// With another style.
    #[doc(alias = "gluQuadricDrawStyle")]
    pub fn draw_style(self, style: DrawStyle) -> Self {
        Self { style, ..self }
    }

    /// With other normals.
    #[doc(alias = "gluQuadricNormals")]
    pub fn normals(self, normals: QuadricNormals) -> Self {
        Self { normals, ..self }
    }

    /// Facing another way.
    #[doc(alias = "gluQuadricOrientation")]
    pub fn orientation(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// With texture coordinates, or without.
    #[doc(alias = "gluQuadricTexture")]
    pub fn texture(self, has_texture: bool) -> Self {
        Self { has_texture, ..self }
    }

    /// Draws a sphere round the origin.
    #[doc(alias = "gluSphere")]
    pub fn sphere(self, gl: &mut Context, radius: f32, slices: u32, stacks: u32) -> Result<(), Error> {
        self.draw_or_note(gl, QuadricShape::Sphere { radius }, slices, stacks)
    }

    /// Draws a tube or a cone, without ends, from z = 0 to `height`.
    #[doc(alias = "gluCylinder")]
    pub fn cylinder(
        self,
        gl: &mut Context,
        base: f32,
        top: f32,
        height: f32,
        slices: u32,
        stacks: u32,
    ) -> Result<(), Error> {
        self.draw_or_note(gl, QuadricShape::Cylinder { base, top, height }, slices, stacks)
    }

    /// Draws a disk at z = 0, with a hole unless `inner` is 0.
    #[doc(alias = "gluDisk")]
    pub fn disk(self, gl: &mut Context, inner: f32, outer: f32, slices: u32, loops: u32) -> Result<(), Error> {
        self.partial_disk(gl, inner, outer, slices, loops, [0.0, 360.0])
    }

    /// Likewise from a start through a sweep, in degrees from +y towards +x.
    #[doc(alias = "gluPartialDisk")]
    pub fn partial_disk(
        self,
        gl: &mut Context,
        inner: f32,
        outer: f32,
        slices: u32,
        loops: u32,
        [start, sweep]: [f32; 2],
    ) -> Result<(), Error> {
        self.draw_or_note(gl, QuadricShape::PartialDisk { inner, outer, start, sweep }, slices, loops)
    }

    fn draw_or_note(self, gl: &mut Context, shape: QuadricShape, slices: u32, rings: u32) -> Result<(), Error> {
        let outcome = self.draw(gl, shape, slices, rings);
        gl.tolerate(outcome)
    }

    /// Draws any shape, with so many stacks or loops. Its error is returned in any context, as to GLU's error callback.
    pub fn draw(self, gl: &mut Context, shape: QuadricShape, slices: u32, rings: u32) -> Result<(), Error> {
        shape.check()?;
        ensure(slices >= 2 && rings >= 1, "a quadric needs two slices, and a stack or a loop")?;
        ensure(u64::from(slices) * u64::from(rings) <= MAX_FACES, "a quadric has over 2^24 faces")?;
        let lathe = Lathe { quadric: self, shape, slices, rings };
        match self.style {
            DrawStyle::Fill => lathe.fill(gl),
            DrawStyle::Point => lathe.points(gl),
            DrawStyle::Line | DrawStyle::Silhouette if matches!(shape, QuadricShape::PartialDisk { .. }) => {
                lathe.spokes(gl);
                lathe.circles(gl);
            }
            DrawStyle::Line | DrawStyle::Silhouette => {
                lathe.circles(gl);
                lathe.spokes(gl);
            }
        }
        Ok(())
    }
}

impl QuadricShape {
    fn check(self) -> Result<(), Error> {
        match self {
            Self::Sphere { radius } => ensure(radius >= 0.0, "a sphere's radius cannot be negative"),
            Self::Cylinder { base, top, height } => ensure(
                [base, top, height].iter().all(|&size| size >= 0.0) && (base != top || height > 0.0),
                "a cylinder needs some length, and no negative size",
            ),
            Self::PartialDisk { inner, outer, .. } => {
                ensure(outer > 0.0 && (0.0..=outer).contains(&inner), "a disk's hole must be from 0 to its radius")
            }
        }
    }

    fn is_closed(self) -> bool {
        !matches!(self, Self::PartialDisk { sweep, .. } if sweep.abs() < 360.0)
    }

    /// The point at a share of the slices and of the rings. Outside is where those run left and up.
    fn at(self, share: Vec2) -> Point {
        let (turn, texcoord) = (if self.is_closed() { share.x.fract() } else { share.x }, share.with_x(1.0 - share.x));
        match self {
            Self::Sphere { radius } => {
                let (sin, cos) = (PI * share.y).sin_cos();
                let normal = (outwards(TAU * turn) * if share.y == 1.0 { 0.0 } else { sin }).extend(-cos);
                (radius * normal, normal, texcoord)
            }
            Self::Cylinder { base, top, height } => {
                let (direction, slope) = (outwards(TAU * turn), Vec2::new(height, base - top).normalize_or_zero());
                let position = (direction * (base + (top - base) * share.y)).extend(height * share.y);
                (position, (direction * slope.x).extend(slope.y), texcoord)
            }
            Self::PartialDisk { inner, outer, start, sweep } => {
                let sweep = if sweep.abs() > 360.0 { 360.0 } else { sweep };
                let degrees = start + sweep.min(0.0) + sweep.abs() * turn;
                let place = outwards(degrees.to_radians()) * (outer + (inner - outer) * share.y);
                (place.extend(0.0), Vec3::Z, place / outer / 2.0 + 0.5)
            }
        }
    }
}

/// A shape cut into slices and rings. It sends them in GLU's order, which shows when they are blended or stippled.
struct Lathe {
    quadric: Quadric,
    shape: QuadricShape,
    slices: u32,
    rings: u32,
}

impl Lathe {
    fn is_sphere(&self) -> bool {
        matches!(self.shape, QuadricShape::Sphere { .. })
    }

    fn is_inside(&self) -> bool {
        self.quadric.orientation == Orientation::Inside
    }

    /// So many rings or bands. A sphere's go from the top down.
    fn in_order(&self, count: u32) -> impl Iterator<Item = u32> {
        (0..count).map(move |at| if self.is_sphere() { count - 1 - at } else { at })
    }

    fn fill(&self, gl: &mut Context) {
        let mut bands = 0..self.rings;
        match self.shape {
            QuadricShape::Sphere { .. } if !self.quadric.has_texture => {
                self.fan(gl, self.rings, self.rings - 1);
                self.fan(gl, 0, 1);
                bands = 1..self.rings - 1;
            }
            QuadricShape::PartialDisk { inner: 0.0, .. } => {
                self.fan(gl, self.rings, self.rings - 1);
                bands.end -= 1;
            }
            _ => {}
        }
        for band in self.in_order(self.rings).filter(|band| bands.contains(band)) {
            let mut strip = gl.begin(Primitive::QuadStrip);
            for slice in 0..=self.slices {
                for step in if self.is_inside() { [1, 0] } else { [0, 1] } {
                    self.add(&mut strip, [slice, band + step], [-0.5, 0.5 - step as f32], false);
                }
            }
        }
    }

    /// From a ring that is a point to the next one.
    fn fan(&self, gl: &mut Context, pole: u32, ring: u32) {
        let (mut fan, rise) = (gl.begin(Primitive::TriangleFan), pole as f32 - ring as f32);
        self.add(&mut fan, [0, pole], [0.0; 2], false);
        let is_reversed = (pole > ring) != self.is_inside();
        for at in 0..=self.slices {
            let (slice, back) = if is_reversed { (self.slices - at, 0.5) } else { (at, -0.5) };
            self.add(&mut fan, [slice, ring], [back, rise / 2.0], false);
        }
    }

    fn points(&self, gl: &mut Context) {
        let mut points = gl.begin(Primitive::Points);
        for slice in 0..self.slices + u32::from(!self.shape.is_closed()) {
            for ring in self.in_order(self.rings + 1) {
                self.add(&mut points, [slice, ring], [0.0; 2], false);
            }
        }
    }

    fn circles(&self, gl: &mut Context) {
        let is_drawn = |&ring: &u32| match self.shape {
            QuadricShape::Sphere { .. } => ring % self.rings != 0,
            QuadricShape::PartialDisk { inner, outer, .. } if inner == outer => ring == 0,
            _ => ring % self.rings == 0 || self.quadric.style == DrawStyle::Line,
        };
        for ring in self.in_order(self.rings + 1).filter(is_drawn) {
            let mut circle = gl.begin(Primitive::LineStrip);
            for slice in 0..=self.slices {
                self.add(&mut circle, [slice, ring], [-0.5, 0.0], false);
            }
        }
    }

    fn spokes(&self, gl: &mut Context) {
        let is_closed = self.shape.is_closed();
        let is_outline =
            self.quadric.style == DrawStyle::Silhouette && matches!(self.shape, QuadricShape::PartialDisk { .. });
        let is_drawn = |slice: &u32| !is_outline || (!is_closed && slice.is_multiple_of(self.slices));
        for slice in (0..self.slices + u32::from(!is_closed)).filter(is_drawn) {
            let mut spoke = gl.begin(Primitive::LineStrip);
            for ring in self.in_order(self.rings + 1) {
                self.add(&mut spoke, [slice, ring], [0.0, if self.is_sphere() { 0.5 } else { -0.5 }], true);
            }
        }
    }

    /// A flat normal is that of the face or edge which ends at the vertex, and whose middle is `to_middle` away.
    fn add(&self, block: &mut Block, place: [u32; 2], to_middle: [f32; 2], is_on_spoke: bool) {
        let (place, counts) = (UVec2::from(place).as_vec2(), UVec2::new(self.slices, self.rings).as_vec2());
        let (position, smooth, texcoord) = self.shape.at(place / counts);
        let normal = match self.quadric.normals {
            QuadricNormals::None => None,
            QuadricNormals::Flat => Some(self.shape.at((place + Vec2::from(to_middle)) / counts).1),
            QuadricNormals::Smooth => Some(smooth),
        };
        if let Some(outward) = normal {
            let mut normal = if self.is_inside() { -outward } else { outward };
            // Old pictures hold GLU's two slips with a cone: inside, its normals keep their z, and along its lines they have none.
            if let QuadricShape::Cylinder { .. } = self.shape {
                normal.z = if is_on_spoke { 0.0 } else { outward.z };
            }
            block.normal(normal);
        }
        if self.quadric.has_texture {
            block.tex_coord(texcoord);
        }
        block.vertex(position);
    }
}

fn outwards(angle: f32) -> Vec2 {
    angle.sin_cos().into()
}
