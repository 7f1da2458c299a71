//! What inspects a model: picking and measuring, sections, defects, and the deviation from another model.

pub mod defects;
pub mod deviation;
pub mod pick;
pub mod section;
