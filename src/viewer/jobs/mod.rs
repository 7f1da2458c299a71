//! Work that runs off the drawing thread, and the files that it loads.

pub mod files;
pub mod playlist;
pub mod scheduler;
pub mod worker_job;
