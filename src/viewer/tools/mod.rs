//! What inspects a model: picking and measuring, explaining shading, sections, defects, and the deviation from another model.

pub mod defects;
pub mod deviation;
pub mod explain;
pub mod pick;
pub mod section;
