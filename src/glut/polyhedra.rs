//! Solids with flat faces, round the origin and turned as GLUT has them.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::legacy::PolygonMode::{self, Fill, Line};
use crate::legacy::{Context, Primitive};

/// Each face's normal, and its corners anticlockwise.
type Solid = LazyLock<Vec<(Vec3, Vec<Vec3>)>>;

const GOLDEN: f32 = 1.618_034;

static CUBE: Solid = LazyLock::new(|| hull(&mirrored([Vec3::splat(0.5)])));
static OCTAHEDRON: Solid = LazyLock::new(|| hull(&mirrored(Vec3::AXES)));
static TETRAHEDRON: Solid =
    LazyLock::new(|| hull(&Vec::from_iter(ring(3, -1.0 / 3.0, 2.0 * SQRT_2 / 3.0).chain([Vec3::X]))));
static DODECAHEDRON: Solid = LazyLock::new(|| {
    let [long, short] = [GOLDEN, GOLDEN - 1.0];
    hull(&mirrored([Vec3::ONE, Vec3::new(0.0, long, short), Vec3::new(short, 0.0, long), Vec3::new(long, short, 0.0)]))
});
static ICOSAHEDRON: Solid = LazyLock::new(|| {
    let half = ring(5, 0.2_f32.sqrt(), 0.8_f32.sqrt()).chain([Vec3::X]);
    hull(&Vec::from_iter(half.flat_map(|corner| [corner, -corner])))
});
static RHOMBIC_DODECAHEDRON: Solid = LazyLock::new(|| {
    let side = FRAC_1_SQRT_2;
    hull(&mirrored([Vec3::Z, Vec3::new(side, 0.0, 0.5), Vec3::new(0.0, side, 0.5), Vec3::new(side, side, 0.0)]))
});

/// A cube whose edges have this length.
#[doc(alias = "glutSolidCube")]
pub fn solid_cube(gl: &mut Context, size: f32) {
    draw(gl, Fill, &CUBE, size);
}

/// The edges of [`solid_cube`].
#[doc(alias = "glutWireCube")]
pub fn wire_cube(gl: &mut Context, size: f32) {
    draw(gl, Line, &CUBE, size);
}

/// Four triangles, with corners at a distance of 1.
#[doc(alias = "glutSolidTetrahedron")]
pub fn solid_tetrahedron(gl: &mut Context) {
    draw(gl, Fill, &TETRAHEDRON, 1.0);
}

/// The edges of [`solid_tetrahedron`].
#[doc(alias = "glutWireTetrahedron")]
pub fn wire_tetrahedron(gl: &mut Context) {
    draw(gl, Line, &TETRAHEDRON, 1.0);
}

/// Eight triangles, with corners at a distance of 1.
#[doc(alias = "glutSolidOctahedron")]
pub fn solid_octahedron(gl: &mut Context) {
    draw(gl, Fill, &OCTAHEDRON, 1.0);
}

/// The edges of [`solid_octahedron`].
#[doc(alias = "glutWireOctahedron")]
pub fn wire_octahedron(gl: &mut Context) {
    draw(gl, Line, &OCTAHEDRON, 1.0);
}

/// Twelve pentagons, with corners at a distance of √3.
#[doc(alias = "glutSolidDodecahedron")]
pub fn solid_dodecahedron(gl: &mut Context) {
    draw(gl, Fill, &DODECAHEDRON, 1.0);
}

/// The edges of [`solid_dodecahedron`].
#[doc(alias = "glutWireDodecahedron")]
pub fn wire_dodecahedron(gl: &mut Context) {
    draw(gl, Line, &DODECAHEDRON, 1.0);
}

/// Twenty triangles, with corners at a distance of 1.
#[doc(alias = "glutSolidIcosahedron")]
pub fn solid_icosahedron(gl: &mut Context) {
    draw(gl, Fill, &ICOSAHEDRON, 1.0);
}

/// The edges of [`solid_icosahedron`].
#[doc(alias = "glutWireIcosahedron")]
pub fn wire_icosahedron(gl: &mut Context) {
    draw(gl, Line, &ICOSAHEDRON, 1.0);
}

/// Twelve rhombi, with the sharper corners at a distance of 1.
#[doc(alias = "glutSolidRhombicDodecahedron")]
pub fn solid_rhombic_dodecahedron(gl: &mut Context) {
    draw(gl, Fill, &RHOMBIC_DODECAHEDRON, 1.0);
}

/// The edges of [`solid_rhombic_dodecahedron`].
#[doc(alias = "glutWireRhombicDodecahedron")]
pub fn wire_rhombic_dodecahedron(gl: &mut Context) {
    draw(gl, Line, &RHOMBIC_DODECAHEDRON, 1.0);
}

fn draw(gl: &mut Context, mode: PolygonMode, solid: &Solid, scale: f32) {
    for (normal, corners) in solid.iter() {
        let mut face = gl.begin(if mode == Fill { Primitive::Polygon } else { Primitive::LineLoop });
        face.normal(*normal);
        for &corner in corners.iter() {
            face.vertex(corner * scale);
        }
    }
}

/// Points round the x axis, the first towards +y.
fn ring(count: u8, x: f32, radius: f32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |at| (radius * Vec2::from_angle(TAU * f32::from(at) / f32::from(count))).extend(x).zxy())
}

/// With each coordinate of either sign.
fn mirrored(points: impl IntoIterator<Item = Vec3>) -> Vec<Vec3> {
    let mut points = Vec::from_iter(points);
    for axis in Vec3::AXES {
        let images: Vec<Vec3> = points.iter().filter(|it| it.dot(axis) != 0.0).map(|it| it.reflect(axis)).collect();
        points.extend(images);
    }
    points
}

/// The faces are the planes through three points that have no point outside.
fn hull(points: &[Vec3]) -> Vec<(Vec3, Vec<Vec3>)> {
    let mut faces = Vec::<(Vec3, Vec<Vec3>)>::new();
    for (&a, &b, &c) in
        points.iter().flat_map(|a| points.iter().flat_map(move |b| points.iter().map(move |c| (a, b, c))))
    {
        let Some(normal) = (b - a).cross(c - a).try_normalize().filter(|_| b != c) else { continue };
        let is_new = faces.iter().all(|face| face.0.dot(normal) < 0.999);
        if is_new && points.iter().all(|&point| normal.dot(point - a) < 1e-3) {
            let mut corners: Vec<Vec3> =
                points.iter().copied().filter(|&point| normal.dot(point - a) > -1e-3).collect();
            let angle = |&corner: &Vec3| normal.cross(a).dot(corner).atan2(a.reject_from(normal).dot(corner));
            corners.sort_by(|one, other| angle(one).total_cmp(&angle(other)));
            faces.push((normal, corners));
        }
    }
    faces
}
