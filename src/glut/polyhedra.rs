//! Solids with flat faces, round the origin and turned as GLUT has them.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::legacy::PolygonMode::{self, Fill, Line};
use crate::legacy::{Arrays, Context, Primitive};

/// Each face's normal, and its corners anticlockwise.
type Solid = LazyLock<Vec<(Vec3, Vec<Vec3>)>>;

const GOLDEN: f32 = 1.618_034;

/// A sponge has four times the faces with each level, and this many make a million.
const MAX_LEVELS: u32 = 9;

static CUBE: Solid = LazyLock::new(|| faces(&mirrored([Vec3::splat(0.5)]), "abdc acge aefb bfhd hgcd ghfe"));
static OCTAHEDRON: Solid = LazyLock::new(|| faces(&mirrored(Vec3::AXES), "abc afb ace aef dcb dbf dec dfe"));
static TETRAHEDRON: Solid = LazyLock::new(|| faces(&tetrahedron_corners(), "acb dbc dca dab"));
static DODECAHEDRON: Solid = LazyLock::new(|| {
    let [long, short] = [GOLDEN, GOLDEN - 1.0];
    let corners = [Vec3::ONE, Vec3::new(0.0, long, short), Vec3::new(short, 0.0, long), Vec3::new(long, short, 0.0)];
    faces(&mirrored(corners), "befca nmoqp ihcfk stqor chjda feglk omdjr qtlgp dmnba jhisr gebnp ltsik")
});
static ICOSAHEDRON: Solid = LazyLock::new(|| {
    let half = ring(5, 0.2_f32.sqrt(), 0.8_f32.sqrt()).chain([Vec3::X]);
    let corners = Vec::from_iter(half.flat_map(|corner| [corner, -corner]));
    let mut solid = faces(&corners, "kac kce keg kgi kia ahc cje ebg gdi ifa afh chj ejb gbd idf lfd lhf ljh lbj ldb");
    solid.iter_mut().for_each(shorten_normal);
    solid
});
static RHOMBIC_DODECAHEDRON: Solid = LazyLock::new(|| {
    let side = FRAC_1_SQRT_2;
    let corners = [Vec3::Z, Vec3::new(side, 0.0, 0.5), Vec3::new(0.0, side, 0.5), Vec3::new(side, side, 0.0)];
    let mut solid = faces(&mirrored(corners), "abdc acfe aeig aghb dlfc fmie inhg hkdb dkjl fljm imjn hnjk");
    solid.iter_mut().filter(|(normal, _)| normal.z.abs() > 0.5).for_each(shorten_normal);
    solid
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

/// A tetrahedron of this size, of which only the four corners are left, and so on for some levels.
#[doc(alias = "glutSolidSierpinskiSponge")]
pub fn solid_sierpinski_sponge(gl: &mut Context, levels: u32, center: impl Into<Vec3>, scale: f32) {
    sponge(gl, Fill, levels.min(MAX_LEVELS), center.into(), scale);
}

/// The edges of [`solid_sierpinski_sponge`].
#[doc(alias = "glutWireSierpinskiSponge")]
pub fn wire_sierpinski_sponge(gl: &mut Context, levels: u32, center: impl Into<Vec3>, scale: f32) {
    sponge(gl, Line, levels.min(MAX_LEVELS), center.into(), scale);
}

fn sponge(gl: &mut Context, mode: PolygonMode, levels: u32, center: Vec3, scale: f32) {
    if levels == 0 {
        return draw_at(gl, mode, &TETRAHEDRON, center, scale);
    }
    let corners = tetrahedron_corners();
    for corner in [3, 0, 1, 2] {
        sponge(gl, mode, levels - 1, center + corners[corner] * scale / 2.0, scale / 2.0);
    }
}

fn draw(gl: &mut Context, mode: PolygonMode, solid: &Solid, scale: f32) {
    draw_at(gl, mode, solid, Vec3::ZERO, scale);
}

fn draw_at(gl: &mut Context, mode: PolygonMode, solid: &Solid, center: Vec3, scale: f32) {
    for (normal, corners) in solid.iter() {
        let positions: [Vec3; 5] = std::array::from_fn(|at| center + corners[at % corners.len()] * scale);
        let normals = [*normal; 5];
        let arrays = Arrays::new(&positions).normals(&normals);
        match (mode, corners.len()) {
            (Fill, 3) => gl.draw_arrays(Primitive::Triangles, &arrays, 0..3),
            (Fill, 4) => gl.draw_elements(Primitive::Triangles, &arrays, &[0_u8, 1, 2, 0, 2, 3]),
            (Fill, _) => gl.draw_elements(Primitive::Triangles, &arrays, &[0_u8, 1, 2, 0, 2, 4, 4, 2, 3]),
            (_, count) => gl.draw_arrays(Primitive::LineLoop, &arrays, 0..count),
        }
    }
}

fn tetrahedron_corners() -> Vec<Vec3> {
    ring(3, -1.0 / 3.0, 2.0 * SQRT_2 / 3.0).chain([Vec3::X]).collect()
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

/// Each word is a face, and each letter a corner, with `a` for the first.
fn faces(corners: &[Vec3], words: &str) -> Vec<(Vec3, Vec<Vec3>)> {
    let face = |word: &str| Vec::from_iter(word.bytes().map(|letter| corners[usize::from(letter - b'a')]));
    words.split(' ').map(face).map(|face| (cross_product(&face).normalize(), face)).collect()
}

fn cross_product(face: &[Vec3]) -> Vec3 {
    (face[1] - face[0]).cross(face[2] - face[0])
}

/// freeglut leaves some normals as they come from the cross product, and so lights those faces less.
fn shorten_normal((normal, face): &mut (Vec3, Vec<Vec3>)) {
    *normal = cross_product(face);
}
