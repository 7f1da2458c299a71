//! The free-form statements: `statement` is their grammar, `reader` gathers them into elements, `knots` and `build`
//! check and repair those, and `tessellate` adds the result to the model.

mod build;
mod knots;
mod reader;
mod statement;
mod tessellate;

pub(super) use reader::{Place, Reader};
pub(super) use statement::{Statement, statement};
pub(super) use tessellate::tessellate;
