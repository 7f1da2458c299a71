//! Takes the place of `std` for an example that is built into a page, so that its source can stay as it is.
//!
//! There, the real one panics when it is asked the time, prints nowhere and has no files.
#![cfg(target_family = "wasm")]

pub use std::*;

pub use web_time as time;

/// A program gets its macros from here.
pub mod prelude {
    pub mod rust_2024 {
        pub use std::prelude::rust_2024::*;

        pub use crate::{eprintln, println};
    }
}

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Writes a line to the browser's console. `println!` expands to this.
    #[wasm_bindgen(js_namespace = console, js_name = log)]
    pub fn console_log(line: &str);

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn console_error(line: &str);
}

#[macro_export]
macro_rules! println {
    () => { $crate::console_log("") };
    ($($argument:tt)*) => { $crate::console_log(&$crate::format!($($argument)*)) };
}

#[macro_export]
macro_rules! eprintln {
    ($($argument:tt)*) => { $crate::println!($($argument)*) };
}

/// The page calls this before `main`. `bytes` has the files one after another.
#[wasm_bindgen]
pub fn prepare(names: Vec<String>, sizes: &[usize], mut bytes: &[u8]) {
    panic::set_hook(Box::new(|panic| console_error(&panic.to_string())));
    let contents = sizes.iter().map_while(|&size| bytes.split_off(..size));
    wavelist::source::Source::memory(names.into_iter().zip(contents)).stand_in_for_disk();
}
