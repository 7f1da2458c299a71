//! Reading OBJ text.
//!
//! 1. `pipeline` cuts the stream into chunks that end where a statement does, and parses them on all cores.
//! 2. `statement` is the one grammar: nom parsers over bytes, with `()` as the error. Each leaf tries the usual spelling
//!    inline, and leaves the rest to a cold function. A statement that fails is read again to word its warning.
//!    `simd` goes first, and whatever it declines goes to the grammar.
//! 3. `assemble` merges each chunk as soon as it is due, resolving negative indices, runs and line numbers. The size
//!    of the chunks never changes the result.
//! 4. `check` validates indices once, since a face may name a later vertex. After it, every index is in range.
//! 5. `freeform` repairs curves and surfaces, and has them cut into lines and triangles.

pub(crate) mod assemble;
pub(crate) mod check;
pub(crate) mod chunk;
pub(crate) mod freeform;
pub(crate) mod pipeline;
pub(crate) mod simd;
pub(crate) mod statement;
#[cfg(test)]
pub(crate) mod tests;
