//! The viewer in a browser's worker. `worker/main.js` is its other half.
#![cfg(target_family = "wasm")]

mod app;
mod files;
mod host;
mod worker;

use wasm_bindgen::prelude::*;
use wavelist::viewer::Errand;
use wavelist::window::{self, Options};

use app::Embedded;
use worker::Worker;

/// Runs the viewer on the worker's canvas.
#[wasm_bindgen]
pub fn start(worker: Worker) {
    let listener = worker.clone();
    std::panic::set_hook(Box::new(move |panic| listener.panicked(&panic.to_string())));
    let options = Options::new().attachment(worker.attachment());
    // The page hears of a failure through its canvas.
    let _ = window::spawn(&options, |_, window| Embedded::new(worker, window));
}

/// Does an errand for the worker that has the viewer.
#[wasm_bindgen]
pub fn answer(question: &[u8]) -> Vec<u8> {
    Errand::answer(question)
}
