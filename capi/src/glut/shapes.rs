//! Shapes.

use std::ffi::{c_double, c_int};

use wavelist::glut;

use crate::current::with_context;

/// An argument as Rust takes it.
trait Argument {
    type Converted;

    fn convert(self) -> Self::Converted;
}

impl Argument for c_double {
    type Converted = f32;

    fn convert(self) -> f32 {
        self as f32
    }
}

impl Argument for c_int {
    type Converted = u32;

    fn convert(self) -> u32 {
        self.max(0) as u32
    }
}

macro_rules! shapes {
    ($($name:ident => $function:ident($($argument:ident: $kind:ty),*);)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $kind),*) {
            with_context(|gl| glut::$function(gl $(, $argument.convert())*));
        }
    )*};
}

shapes! {
    glutSolidCube => solid_cube(size: c_double);
    glutWireCube => wire_cube(size: c_double);
    glutSolidSphere => solid_sphere(radius: c_double, slices: c_int, stacks: c_int);
    glutWireSphere => wire_sphere(radius: c_double, slices: c_int, stacks: c_int);
    glutSolidCone => solid_cone(base: c_double, height: c_double, slices: c_int, stacks: c_int);
    glutWireCone => wire_cone(base: c_double, height: c_double, slices: c_int, stacks: c_int);
    glutSolidCylinder => solid_cylinder(radius: c_double, height: c_double, slices: c_int, stacks: c_int);
    glutWireCylinder => wire_cylinder(radius: c_double, height: c_double, slices: c_int, stacks: c_int);
    glutSolidTorus => solid_torus(thickness: c_double, radius: c_double, sides: c_int, rings: c_int);
    glutWireTorus => wire_torus(thickness: c_double, radius: c_double, sides: c_int, rings: c_int);
    glutSolidTetrahedron => solid_tetrahedron();
    glutWireTetrahedron => wire_tetrahedron();
    glutSolidOctahedron => solid_octahedron();
    glutWireOctahedron => wire_octahedron();
    glutSolidDodecahedron => solid_dodecahedron();
    glutWireDodecahedron => wire_dodecahedron();
    glutSolidIcosahedron => solid_icosahedron();
    glutWireIcosahedron => wire_icosahedron();
    glutSolidRhombicDodecahedron => solid_rhombic_dodecahedron();
    glutWireRhombicDodecahedron => wire_rhombic_dodecahedron();
    glutSolidTeapot => solid_teapot(size: c_double);
    glutWireTeapot => wire_teapot(size: c_double);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutSolidSierpinskiSponge(levels: c_int, center: *const [c_double; 3], scale: c_double) {
    // SAFETY: it is three numbers.
    if let (Ok(levels), Some(center)) = (levels.try_into(), unsafe { center.as_ref() }) {
        with_context(|gl| glut::solid_sierpinski_sponge(gl, levels, center.map(Argument::convert), scale as f32));
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutWireSierpinskiSponge(levels: c_int, center: *const [c_double; 3], scale: c_double) {
    // SAFETY: it is three numbers.
    if let (Ok(levels), Some(center)) = (levels.try_into(), unsafe { center.as_ref() }) {
        with_context(|gl| glut::wire_sierpinski_sponge(gl, levels, center.map(Argument::convert), scale as f32));
    }
}
