//! Writes `GL/gl.h`. The copy in `include` is what gets installed, and a test holds it to this one.

use crate::registry::Command;
use crate::selection::Selection;

const START: &str = r#"/* gl.h: OpenGL 1.1 and the extensions that wavelist has. capi/build generates it from Khronos's registry.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef __gl_h_
#define __gl_h_

#include <stddef.h>

#ifndef GLAPIENTRY
#ifdef _WIN32
#define GLAPIENTRY __stdcall
#else
#define GLAPIENTRY
#endif
#endif
#if !defined(APIENTRY) && !defined(_WIN32)
#define APIENTRY GLAPIENTRY
#endif
#ifndef GLAPI
#define GLAPI extern
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef void GLvoid;
typedef signed char GLbyte;
typedef unsigned char GLubyte, GLboolean;
typedef short GLshort;
typedef unsigned short GLushort;
typedef int GLint, GLsizei;
typedef unsigned int GLuint, GLenum, GLbitfield;
typedef float GLfloat, GLclampf;
typedef double GLdouble, GLclampd;
typedef ptrdiff_t GLintptr, GLintptrARB, GLsizeiptr, GLsizeiptrARB;

#define GL_ALL_CLIENT_ATTRIB_BITS GL_CLIENT_ALL_ATTRIB_BITS
"#;

const END: &str = "#ifdef __cplusplus\n}\n#endif\n\n#endif\n";

pub fn header(selection: &Selection) -> String {
    let features = selection.versions_and_extensions.iter().map(|name| format!("#define {name} 1\n"));
    let constants = selection.constants.iter().map(|(name, value)| format!("#define {name} {value}\n"));
    let prototypes =
        selection.commands.values().map(|it| format!("GLAPI {};\n", declare(it, "GLAPIENTRY ", &it.name, "")));
    // A `glext.h` leaves out the types of an extension that is defined already.
    let of_extensions = selection.commands.values().filter(|it| it.name.ends_with("ARB") || it.name.ends_with("EXT"));
    let pointer_type =
        |it: &&Command| format!("typedef {};\n", declare(it, "(GLAPIENTRY *PFN", &it.name.to_uppercase(), "PROC)"));
    let parts: [String; 4] =
        [features.collect(), constants.collect(), prototypes.collect(), of_extensions.map(pointer_type).collect()];
    format!("{START}\n{}\n{END}", parts.join("\n"))
}

/// Parameters have no names, which could meet a program's macros, as `near` and `far` do on Windows.
fn declare(command: &Command, before: &str, name: &str, after: &str) -> String {
    let types: Vec<&str> = command.parameters.iter().map(|it| it.c_type.as_str()).collect();
    let types = if types.is_empty() { "void".into() } else { types.join(", ") };
    format!("{} {before}{name}{after}({types})", command.result)
}
