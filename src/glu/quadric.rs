//! Spheres, cylinders and disks.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "gluNewQuadric", alias = "gluDeleteQuadric", alias = "gluQuadricCallback")]
#[must_use]
pub struct Quadric {
    style: DrawStyle,
    normals: QuadricNormals,
    orientation: Orientation,
    has_texture: bool,
}

/// A position, an outward normal and a texture coordinate.
type Point = (Vec3, Vec3, Vec2);

/// A surface of revolution. A place counts slices and rings, and outside is where those run left and up.
struct Lathe<F> {
    slices: u32,
    rings: u32,
    at: F,
    /// The first and the last ring, if those are more than a point.
    rims: [bool; 2],
    is_closed: bool,
    is_plane: bool,
}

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
        ensure(radius >= 0.0, "a sphere's radius cannot be negative")?;
        let at = |share: Vec2| {
            let (sin, cos) = (PI * share.y).sin_cos();
            let normal = (outwards(TAU * share.x.fract()) * if share.y == 1.0 { 0.0 } else { sin }).extend(-cos);
            (radius * normal, normal, share.with_x(1.0 - share.x))
        };
        self.draw(gl, Lathe { slices, rings: stacks, at, rims: [false; 2], is_closed: true, is_plane: false })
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
        let slope = Vec2::new(height, base - top).try_normalize().filter(|_| base.min(top).min(height) >= 0.0);
        let slope = slope.ok_or(Error::InvalidValue("a cylinder needs some length, and no negative size"))?;
        let at = |share: Vec2| {
            let direction = outwards(TAU * share.x.fract());
            let position = (direction * (base + (top - base) * share.y)).extend(height * share.y);
            (position, (direction * slope.x).extend(slope.y), share.with_x(1.0 - share.x))
        };
        self.draw(gl, Lathe { slices, rings: stacks, at, rims: [true; 2], is_closed: true, is_plane: false })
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
        ensure(outer > 0.0 && (0.0..=outer).contains(&inner), "a disk's hole must be from 0 to its radius")?;
        let sweep = if sweep.abs() > 360.0 { 360.0 } else { sweep };
        let (start, sweep, is_closed) = (start + sweep.min(0.0), sweep.abs(), sweep.abs() == 360.0);
        let at = |share: Vec2| {
            let degrees = start + sweep * if is_closed { share.x.fract() } else { share.x };
            let place = outwards(degrees.to_radians()) * (outer + (inner - outer) * share.y);
            (place.extend(0.0), Vec3::Z, place / outer / 2.0 + 0.5)
        };
        self.draw(gl, Lathe { slices, rings: loops, at, rims: [true, inner < outer], is_closed, is_plane: true })
    }

    fn draw(self, gl: &mut Context, lathe: Lathe<impl Fn(Vec2) -> Point>) -> Result<(), Error> {
        let Lathe { slices, rings, at, rims, is_closed, is_plane } = lathe;
        ensure(slices >= 2 && rings >= 1, "a quadric needs two slices, and a stack or a loop")?;
        ensure(u64::from(slices) * u64::from(rings) <= MAX_FACES, "a quadric has over 2^24 faces")?;
        let is_inside = self.orientation == Orientation::Inside;
        // Old pictures hold GLU's two slips with a cone: inside, its normals keep their z, and along its lines they have none.
        let is_tube = !is_plane && rims[0];
        let facing = if is_inside { Vec3::NEG_ONE.with_z(if is_tube { 1.0 } else { -1.0 }) } else { Vec3::ONE };
        let along_spokes = Vec3::ONE.with_z(f32::from(!is_tube));
        // A flat normal is that of the face or edge which ends at the vertex.
        let add = |block: &mut Block, slice: u32, ring: u32, to_middle: [f32; 2], kept: Vec3| {
            let (place, counts) = (Vec2::new(slice as f32, ring as f32), Vec2::new(slices as f32, rings as f32));
            let (position, smooth, texcoord) = at(place / counts);
            let normal = match self.normals {
                QuadricNormals::None => None,
                QuadricNormals::Flat => Some(at((place + Vec2::from(to_middle)) / counts).1),
                QuadricNormals::Smooth => Some(smooth),
            };
            if let Some(normal) = normal {
                block.normal(normal * facing * kept);
            }
            self.has_texture.then(|| block.tex_coord(texcoord));
            block.vertex(position);
        };
        let spokes = 0..slices + u32::from(!is_closed);
        match self.style {
            DrawStyle::Fill => (0..rings).for_each(|ring| {
                let (mut strip, order) = (gl.begin(Primitive::QuadStrip), if is_inside { [1, 0] } else { [0, 1] });
                for (slice, step) in (0..=slices).flat_map(|slice| order.map(|step| (slice, step))) {
                    add(&mut strip, slice, ring + step, [-0.5, 0.5 - step as f32], Vec3::ONE);
                }
            }),
            DrawStyle::Point => {
                let mut points = gl.begin(Primitive::Points);
                for slice in spokes {
                    (0..=rings).for_each(|ring| add(&mut points, slice, ring, [0.0; 2], Vec3::ONE));
                }
            }
            DrawStyle::Line | DrawStyle::Silhouette => {
                let is_outline = self.style == DrawStyle::Silhouette;
                let has_inner_rings = !is_outline || rims == [false; 2];
                let is_drawn =
                    |&ring: &u32| if ring % rings == 0 { rims[usize::from(ring > 0)] } else { has_inner_rings };
                for ring in (0..=rings).filter(is_drawn) {
                    let mut circle = gl.begin(Primitive::LineStrip);
                    for slice in 0..=slices {
                        add(&mut circle, slice, ring, [-0.5, 0.0], Vec3::ONE);
                    }
                }
                for slice in spokes.filter(|slice| !(is_outline && is_plane) || (!is_closed && slice % slices == 0)) {
                    let mut spoke = gl.begin(Primitive::LineStrip);
                    for ring in 0..=rings {
                        add(&mut spoke, slice, ring, [0.0, -0.5], along_spokes);
                    }
                }
            }
        }
        Ok(())
    }
}

fn outwards(angle: f32) -> Vec2 {
    angle.sin_cos().into()
}
