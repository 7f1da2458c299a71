//! C and C++ programs from `tests/c`, built against the installed library and run.

mod building;
mod drawing;
mod loaders;
mod models;
mod released;
mod support;
mod twin;
