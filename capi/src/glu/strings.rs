//! The version, the extensions and what each error means.

use std::ffi::{CStr, c_char};
use std::ptr::null;

use super::constants::*;
use crate::gl;

#[unsafe(no_mangle)]
extern "system" fn gluGetString(name: u32) -> *const c_char {
    match name {
        VERSION => c"1.3".as_ptr(),
        EXTENSIONS => c"GLU_EXT_nurbs_tessellator GLU_EXT_object_space_tess ".as_ptr(),
        _ => null(),
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluCheckExtension(name: *const c_char, names: *const c_char) -> u8 {
    if name.is_null() || names.is_null() {
        return 0;
    }
    // SAFETY: both are strings.
    let [name, names] = [name, names].map(|text| unsafe { CStr::from_ptr(text) }.to_bytes());
    u8::from(!name.is_empty() && names.split(|&byte| byte == b' ').any(|it| it == name))
}

#[unsafe(no_mangle)]
extern "system" fn gluErrorString(code: u32) -> *const c_char {
    let text = match code {
        0 => c"no error",
        gl::INVALID_ENUM | INVALID_ENUM => c"invalid enumerant",
        gl::INVALID_VALUE | INVALID_VALUE => c"invalid value",
        gl::INVALID_OPERATION | INVALID_OPERATION => c"invalid operation",
        gl::STACK_OVERFLOW => c"stack overflow",
        gl::STACK_UNDERFLOW => c"stack underflow",
        gl::OUT_OF_MEMORY | OUT_OF_MEMORY => c"out of memory",
        INCOMPATIBLE_GL_VERSION => c"this version of OpenGL cannot do that",
        TESS_MISSING_BEGIN_POLYGON => c"gluTessBeginPolygon is missing",
        TESS_MISSING_BEGIN_CONTOUR => c"gluTessBeginContour is missing",
        TESS_MISSING_END_POLYGON => c"gluTessEndPolygon is missing",
        TESS_MISSING_END_CONTOUR => c"gluTessEndContour is missing",
        TESS_COORD_TOO_LARGE => c"a vertex is too far from the origin",
        TESS_NEED_COMBINE_CALLBACK => c"edges cross, and no combine callback makes the vertex there",
        BAD_ORDER => c"the order of a NURBS is out of range",
        TOO_FEW_KNOTS => c"a NURBS needs at least twice as many knots as its order",
        NO_KNOT_RANGE => c"the knots span no range",
        FALLING_KNOTS => c"a knot is less than the one before",
        REPEATED_KNOTS => c"a knot is repeated more often than the order",
        MISSING_END_CURVE => c"gluEndCurve is missing",
        MISSING_BEGIN_CURVE => c"gluBeginCurve is missing",
        BAD_MAPS => c"a NURBS needs one map of positions, with usable control points",
        END_SURFACE_IN_TRIM | MISSING_END_TRIM => c"gluEndTrim is missing",
        MISSING_BEGIN_SURFACE | TRIM_OUTSIDE_SURFACE => c"gluBeginSurface is missing",
        BAD_TRIM_TYPE | MISPLACED_TRIM_TYPE => c"only trimming curves have, and must have, a type of GLU_MAP1_TRIM",
        MISSING_BEGIN_TRIM | POLYLINE_OUTSIDE_TRIM => c"gluBeginTrim is missing",
        BAD_TRIM => c"a trimming curve cannot be used",
        MISSING_END_SURFACE => c"gluEndSurface is missing",
        MISORIENTED_TRIMS => c"trimming loops cross, or run the wrong way round",
        OPEN_TRIM => c"a trimming loop has a gap",
        NEGATIVE_COUNT => c"a count of points is negative",
        NEGATIVE_STRIDE => c"a stride is negative",
        BAD_MAP_TYPE => c"the type of a map is unknown",
        NULL_POINTS => c"the knots or control points are null",
        // The rest of the header's codes, which this library never reports.
        _ if (BAD_ORDER..=NULL_POINTS + 1).contains(&code) => c"a NURBS is malformed",
        _ => return null(),
    };
    text.as_ptr()
}
