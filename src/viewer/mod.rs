//! The viewer, for any program to host: in a window as a [`Viewer`], or as a [`picture`] or a [`Film`].
//!
//! It opens no file, starts no thread and prints nothing. The host hands it [`File`](crate::source::File)s and a
//! [`View`], and as its [`Host`] runs its jobs and takes its messages.
//!
//! ```
//! use std::sync::Arc;
//! use wavelist::source::File;
//! use wavelist::viewer::{Host, View};
//!
//! struct Threads;
//!
//! impl Host for Threads {
//!     fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
//!         std::thread::spawn(job);
//!     }
//! }
//!
//! let files = vec![File::from_bytes("tile.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")];
//! let mut view = View::new();
//! view.set("background", "white")?;
//! let picture = wavelist::viewer::picture(Arc::new(Threads), &view, files, [64, 64])?;
//! assert_eq!(picture.pixel(0, 0), [255; 4]);
//! # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
//! ```

// `view` holds what the user has set, and `scene` adds the models. Neither needs a window, so a picture and the unit
// tests use them as they are. `input` and `panels` change the state, `jobs` builds the meshes that the scene asks for,
// `tools` inspects the models, `draw` shows them, and `output` saves pictures. `app` ties these to a window.
mod app;
mod draw;
mod host;
mod input;
mod jobs;
mod output;
mod panels;
mod scene;
#[cfg(test)]
mod tests;
mod tools;
mod view;

pub use app::Viewer;
pub use host::{Font, Host, Message};
pub use jobs::worker_job::WorkerJob;
pub use output::picture::{Film, picture};
pub use view::settings::Setting;
pub use view::{SettingError, View};
