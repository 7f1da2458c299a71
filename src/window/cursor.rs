//! The shapes of the pointer.

/// A shape for the pointer: the system's nearest to each of GLUT's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Cursor {
    #[doc(alias = "GLUT_CURSOR_LEFT_ARROW", alias = "GLUT_CURSOR_RIGHT_ARROW")]
    Arrow,
    #[doc(alias = "GLUT_CURSOR_NONE")]
    None,
    #[doc(alias = "GLUT_CURSOR_CROSSHAIR", alias = "GLUT_CURSOR_FULL_CROSSHAIR")]
    Crosshair,
    #[doc(alias = "GLUT_CURSOR_TEXT")]
    Text,
    #[doc(alias = "GLUT_CURSOR_WAIT")]
    Wait,
    #[doc(alias = "GLUT_CURSOR_HELP")]
    Help,
    #[doc(alias = "GLUT_CURSOR_INFO")]
    Info,
    #[doc(alias = "GLUT_CURSOR_DESTROY")]
    Destroy,
    #[doc(alias = "GLUT_CURSOR_CYCLE")]
    Cycle,
    #[doc(alias = "GLUT_CURSOR_SPRAY")]
    Spray,
    #[doc(alias = "GLUT_CURSOR_UP_DOWN", alias = "GLUT_CURSOR_TOP_SIDE", alias = "GLUT_CURSOR_BOTTOM_SIDE")]
    UpDown,
    #[doc(alias = "GLUT_CURSOR_LEFT_RIGHT", alias = "GLUT_CURSOR_LEFT_SIDE", alias = "GLUT_CURSOR_RIGHT_SIDE")]
    LeftRight,
    #[doc(alias = "GLUT_CURSOR_TOP_LEFT_CORNER", alias = "GLUT_CURSOR_BOTTOM_RIGHT_CORNER")]
    FallingDiagonal,
    #[doc(alias = "GLUT_CURSOR_TOP_RIGHT_CORNER", alias = "GLUT_CURSOR_BOTTOM_LEFT_CORNER")]
    RisingDiagonal,
}

impl Cursor {
    /// Its name in CSS, which winit also knows.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Arrow => "default",
            Self::None => "none",
            Self::Crosshair => "crosshair",
            Self::Text => "text",
            Self::Wait => "wait",
            Self::Help => "help",
            Self::Info => "pointer",
            Self::Destroy => "not-allowed",
            Self::Cycle => "move",
            Self::Spray => "cell",
            Self::UpDown => "ns-resize",
            Self::LeftRight => "ew-resize",
            Self::FallingDiagonal => "nwse-resize",
            Self::RisingDiagonal => "nesw-resize",
        }
    }
}
