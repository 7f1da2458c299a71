//! The free-form statements: `statement` is their grammar, `reader` gathers them into elements, `knots` and `build`
//! check and repair those, and `tessellate` adds the result to the model.

mod build;
mod knots;
mod reader;
mod statement;
mod tessellate;

pub(crate) use reader::{Place, Reader};
pub(crate) use statement::{Statement, statement};
pub(crate) use tessellate::tessellate;
