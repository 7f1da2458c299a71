//! Work that runs off the drawing thread, and the files that it loads.
//!
//! A mesh that the scene lacks is built in a job, while the most alike one is drawn. After the first picture, a large
//! mesh is reordered for the vertex cache and simplified in another.

pub mod files;
pub mod scheduler;
pub mod worker_job;
