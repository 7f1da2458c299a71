//! OpenGL. `build` generates the entry points, `dispatch` runs each in the current context, and `calls` converts
//! their arguments.

mod answer;
mod calls;
mod dispatch;
mod enums;
mod pointers;

#[allow(dead_code, reason = "the registry has constants that no call takes")]
mod constants {
    include!(concat!(env!("OUT_DIR"), "/constants.rs"));
}

/// Each is as safe as the specification makes it: a pointer must lead to as much as that says.
#[allow(
    unused_variables,
    clippy::undocumented_unsafe_blocks,
    clippy::missing_safety_doc,
    clippy::unused_unit,
    clippy::unit_arg
)]
mod functions {
    use std::ffi::{CStr, c_void};

    use super::calls;
    #[cfg(not(windows))]
    use super::dispatch::missing;
    use super::dispatch::{self, IntoResult};
    use super::pointers::{In, Out, Setting};

    include!(concat!(env!("OUT_DIR"), "/functions.rs"));

    /// The entry point with this name, or null.
    pub fn proc_address(name: &CStr) -> *const c_void {
        address_of(name.to_bytes())
    }
}

#[allow(unused_imports)]
pub use constants::*;
pub use functions::*;

// GLU has arguments of the same kinds.
pub(crate) use calls::{internal_format, layout};
pub(crate) use enums::{Constant, for_kind, named};
pub(crate) use pointers::{In, Out};
