//! Keys and the mouse, which change the state.

pub mod bindings;
pub mod motion;
pub mod mouse;
