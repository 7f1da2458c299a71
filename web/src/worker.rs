//! `Host` in `worker/host.js`, which has the files and tells the page what happens.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Worker;

    #[wasm_bindgen(method, getter)]
    pub fn attachment(this: &Worker) -> JsValue;
    /// Names and values by turns. They are known once the models are [arranged](Worker::arrange).
    #[wasm_bindgen(method, getter)]
    pub fn settings(this: &Worker) -> Vec<String>;
    /// The files that are models whatever their names.
    #[wasm_bindgen(method, getter)]
    pub fn models(this: &Worker) -> Vec<String>;
    /// The path of the model to begin with, once they are arranged.
    #[wasm_bindgen(method, getter)]
    pub fn first(this: &Worker) -> String;
    /// Takes the paths of the models and the names of all settings. Gives the models' places in the order to step
    /// through them.
    #[wasm_bindgen(method)]
    pub fn arrange(this: &Worker, models: Vec<String>, settings: Vec<String>) -> Vec<u32>;
    /// `go` takes the path of a model, and has the viewer load it.
    #[wasm_bindgen(method, js_name = goWith)]
    pub fn go_with(this: &Worker, go: JsValue);
    #[wasm_bindgen(method)]
    pub fn reopen(this: &Worker) -> bool;

    #[wasm_bindgen(method)]
    pub fn names(this: &Worker) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn fetch(this: &Worker, name: &str) -> bool;
    #[wasm_bindgen(method, catch, js_name = sizeOf)]
    pub fn size_of(this: &Worker, name: &str) -> Result<u32, js_sys::Error>;
    #[wasm_bindgen(method, catch)]
    pub fn read(this: &Worker, name: &str, from: u32) -> Result<js_sys::Uint8Array, js_sys::Error>;

    #[wasm_bindgen(method)]
    pub fn spawn(this: &Worker, job: JsValue);
    #[wasm_bindgen(method)]
    pub fn delegate(this: &Worker, request: Vec<u8>, finish: JsValue);
    #[wasm_bindgen(method, js_name = drawCharacters)]
    pub fn draw_characters(this: &Worker, characters: &str, size: u32, height: u32) -> Vec<u8>;

    #[wasm_bindgen(method)]
    pub fn loading(this: &Worker, name: &str, share: f64);
    #[wasm_bindgen(method)]
    pub fn loaded(this: &Worker, model: &str, missing: Vec<String>);
    #[wasm_bindgen(method)]
    pub fn shown(this: &Worker, named: Vec<String>, used: Vec<String>, outside: Vec<String>);
    /// `read` takes the path of a used file, and gives its bytes.
    #[wasm_bindgen(method, js_name = readWith)]
    pub fn read_with(this: &Worker, read: JsValue);
    #[wasm_bindgen(method)]
    pub fn failed(this: &Worker, model: &str, reason: &str);
    #[wasm_bindgen(method)]
    pub fn panicked(this: &Worker, message: &str);
    #[wasm_bindgen(method)]
    pub fn ignored(this: &Worker, setting: &str);
    #[wasm_bindgen(method)]
    pub fn viewed(this: &Worker, model: &str, settings: Vec<String>);
    #[wasm_bindgen(method)]
    pub fn download(this: &Worker, name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    pub fn copy(this: &Worker, text: &str);
}
