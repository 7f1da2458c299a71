//! Why there is nowhere to draw.

use crate::legacy;

/// Why a window or a headless context could not be had, or why a program in a window stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no X11 or Wayland display to open a window on.
    #[error("cannot open a window: {0}")]
    NoDisplay(String),
    /// No driver gives an OpenGL 3.3 context.
    #[error(
        "no OpenGL 3.3 driver was found ({0}).\nInstall your graphics card's driver, or Mesa, which needs no GPU:\n  \
         Debian, Ubuntu:  apt install libegl1 libgl1 libgl1-mesa-dri\n  \
         Fedora:          dnf install mesa-libEGL mesa-libGL mesa-dri-drivers\n  \
         Arch:            pacman -S mesa"
    )]
    NoDriver(String),
    /// Drawing failed.
    #[error(transparent)]
    Drawing(#[from] legacy::Error),
    /// The program's own code returned this.
    #[error(transparent)]
    App(Box<dyn std::error::Error + Send + Sync>),
}

pub(super) fn no_driver(cause: impl ToString) -> Error {
    Error::NoDriver(cause.to_string())
}
