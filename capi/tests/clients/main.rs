//! C and C++ programs from `tests/c`, built against the installed library and run.

mod building;
mod drawing;
mod glu;
mod glut;
mod loaders;
mod models;
mod opengl;
mod piglit;
mod porting;
mod rust_api;
mod support;
