//! Why there is nowhere to draw.

use crate::legacy;

const NEEDED: &str = if cfg!(target_family = "wasm") { "WebGL2" } else { "OpenGL 3.3 or OpenGL ES 3.0" };

const ADVICE: &str = if cfg!(target_family = "wasm") {
    "Switch on graphics acceleration in the browser's settings, or use a newer browser."
} else if cfg!(windows) {
    "Install the driver from the maker of your graphics card. Without a GPU, as in a virtual machine, put Mesa's \
     opengl32.dll beside the program."
} else if cfg!(target_vendor = "apple") {
    "macOS has its own, which needs a user who is logged in at the screen."
} else {
    "Install your graphics card's driver, or Mesa, which needs no GPU:\n  \
     Debian, Ubuntu:  apt install libegl1 libgl1 libgl1-mesa-dri\n  \
     Fedora:          dnf install mesa-libEGL mesa-libGL mesa-dri-drivers\n  \
     Arch:            pacman -S mesa"
};

/// Why a window or a headless context could not be had, or why a program in a window stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no display to open a window on, or a library that it needs is missing.
    #[error("cannot open a window: {0}")]
    NoDisplay(String),
    /// No driver gives an OpenGL 3.3 or OpenGL ES 3.0 context.
    #[error("no {NEEDED} driver was found ({0}).\n{ADVICE}")]
    NoDriver(String),
    /// Drawing failed.
    #[error(transparent)]
    Drawing(#[from] legacy::Error),
    /// The program's own code returned this.
    #[error(transparent)]
    App(Box<dyn std::error::Error + Send + Sync>),
    /// The window that a handle names has closed.
    #[error("the window has closed")]
    Closed,
    /// The variable `WAVELIST_GL` has this value, which names no kind of context.
    #[error("WAVELIST_GL is {0:?}, and should be compat, core or es")]
    UnknownProfile(String),
}

pub(super) fn no_driver(cause: impl ToString) -> Error {
    Error::NoDriver(cause.to_string())
}

/// The first attempt that works, or an error with each distinct cause.
#[cfg(not(target_family = "wasm"))]
pub(super) fn first_working<T>(attempts: impl IntoIterator<Item = Result<T, Error>>) -> Result<T, Error> {
    let mut causes = Vec::new();
    for attempt in attempts {
        match attempt {
            Err(Error::NoDriver(cause)) if causes.contains(&cause) => {}
            Err(Error::NoDriver(cause)) => causes.push(cause),
            settled => return settled,
        }
    }
    Err(no_driver(if causes.is_empty() { "there is no device".into() } else { causes.join("; ") }))
}
