//! The functions behind `GL/glu.h`, on [`wavelist::glu`].
//!
//! As in any GLU, each pointer must lead to what the specification says. A null object is ignored. A callback may call
//! OpenGL and may use its object again, so none runs while the context or the object is borrowed.

mod callback;
mod constants;
mod images;
mod matrices;
mod nurbs;
mod quadrics;
mod strings;
mod tessellator;
