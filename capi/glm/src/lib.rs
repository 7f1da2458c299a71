//! GLM alone, drawing through the system's OpenGL and GLU. `wavelist-gl` has the same code, linked to ours.

#[path = "../../src/glm/mod.rs"]
mod glm;
#[path = "../../src/system.rs"]
mod system;

#[cfg_attr(windows, link(name = "opengl32"))]
#[cfg_attr(target_vendor = "apple", link(name = "OpenGL", kind = "framework"))]
#[cfg_attr(not(any(windows, target_vendor = "apple")), link(name = "GL"))]
unsafe extern "system" {}

#[cfg_attr(windows, link(name = "glu32"))]
#[cfg_attr(not(any(windows, target_vendor = "apple")), link(name = "GLU"))]
unsafe extern "system" {}
