//! The viewer in a browser's worker. `worker/main.js` is its other half.
//!
//! It draws on an `OffscreenCanvas`, and reads the user's files there as it needs them. So the page never waits, no
//! model is copied between threads, and no `SharedArrayBuffer` is needed. Simplifying a large model takes seconds, so
//! it travels to a second worker as a `WorkerJob`.
#![cfg(target_family = "wasm")]

mod app;
mod files;
mod host;
mod worker;

use wasm_bindgen::prelude::*;
use wavelist::viewer::WorkerJob;
use wavelist::window::{self, Options};

use app::EmbeddedViewer;
use worker::Worker;

/// Runs the viewer on the worker's canvas.
#[wasm_bindgen]
pub fn start(worker: Worker) {
    let listener = worker.clone();
    std::panic::set_hook(Box::new(move |panic| listener.panicked(&panic.to_string())));
    let options = Options::new().attachment(worker.attachment());
    // The page hears of a failure through its canvas.
    let _ = window::spawn(&options, |_, window| EmbeddedViewer::new(worker, window));
}

/// Does a job for the worker that has the viewer.
#[wasm_bindgen]
pub fn respond(request: &[u8]) -> Vec<u8> {
    WorkerJob::respond(request)
}
