//! What the page does for the library.

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// An object of `web/c/page/main.js`.
    #[derive(Clone)]
    pub type Host;

    /// `Files` in `files.js`. Its names start at the root, with no slash.
    pub type Files;
    /// `Scheduler` in `scheduler.js`. Each `wait` gives what the program must do next.
    pub type Scheduler;

    #[wasm_bindgen(method, getter)]
    pub fn files(this: &Host) -> Files;
    #[wasm_bindgen(method, getter)]
    pub fn scheduler(this: &Host) -> Scheduler;

    #[wasm_bindgen(method)]
    pub fn names(this: &Files) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn has(this: &Files, name: &str) -> bool;
    #[wasm_bindgen(method, js_name = nameOf)]
    pub fn name_of(this: &Files, path: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn read(this: &Files, name: &str) -> Vec<u8>;
    #[wasm_bindgen(method, catch)]
    pub fn write(this: &Files, path: &str, bytes: &[u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(method, js_name = waitForEvents)]
    pub fn wait_for_events(this: &Scheduler, milliseconds: Option<f64>) -> u32;
    #[wasm_bindgen(method, js_name = waitToSwap)]
    pub fn wait_to_swap(this: &Scheduler, window: i32) -> u32;
    #[wasm_bindgen(method, js_name = waitIfOverdue)]
    pub fn wait_if_overdue(this: &Scheduler) -> u32;
    #[wasm_bindgen(method, js_name = waitForLine)]
    pub fn wait_for_line(this: &Scheduler) -> u32;
    #[wasm_bindgen(method)]
    pub fn sleep(this: &Scheduler, milliseconds: f64) -> u32;
    #[wasm_bindgen(method)]
    pub fn wake(this: &Scheduler);
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
}

pub fn set(host: Host) {
    HOST.with(|slot| _ = slot.set(host));
}

pub fn get() -> Host {
    HOST.with(|slot| slot.get().cloned()).expect("the page calls `prepare` first")
}
