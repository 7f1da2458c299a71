//! The commands that may stand inside a block, as plain data.

use glam::Vec4;

use super::evaluators::Place;
use super::vertex::Current;
use super::{Face, MaterialParam, Primitive};

/// A list keeps a block as steps if it cannot be baked: if it depends on the state, or begins or ends elsewhere.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Begin(Primitive),
    End,
    Follow(Current),
    Vertex(Vec4),
    Material(Face, MaterialParam),
    Evaluate(Place),
}
