//! Input, in our own terms, so that programs do not depend on a version of winit.

use std::path::PathBuf;

use glam::Vec2;

use super::Key;

/// Something that happened to the window. Positions are in pixels from its top left corner.
///
/// On a touch screen, one finger is the left mouse button and two are the middle one. In a window with
/// [`Options::glut`](super::Options::glut), or with a menu on the right button, a long press is that button.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down, or repeats while held.
    #[doc(alias = "glutKeyboardFunc", alias = "glutSpecialFunc")]
    KeyDown(Key),
    /// A key came up.
    #[doc(alias = "glutKeyboardUpFunc", alias = "glutSpecialUpFunc")]
    KeyUp(Key),
    /// Text was typed, and not with Ctrl or Command. It follows the key's own event.
    ///
    /// During [text input](super::Window::set_text_input) it also comes with no key: from an input method, and in a
    /// page from a phone's keyboard or the clipboard.
    Text(String),
    /// During [text input](super::Window::set_text_input), an input method has this unfinished text in place of its
    /// last. It is empty at the end, and any result follows as [`Text`](Self::Text).
    Composing(String),
    /// A mouse button went down.
    #[doc(alias = "glutMouseFunc")]
    MouseDown(MouseButton),
    /// A mouse button came up.
    MouseUp(MouseButton),
    /// The pointer moved to here. [`Window::button`](super::Window::button) is the button that drags it.
    #[doc(alias = "glutMotionFunc", alias = "glutPassiveMotionFunc")]
    MouseMove(Vec2),
    /// The pointer left the window.
    MouseLeft,
    /// The wheel turned by this many notches; away from the user is positive.
    Wheel(f32),
    /// The window has this size in pixels. It also comes before the first frame.
    ///
    /// The viewport of an [`App`](super::App) already covers it.
    #[doc(alias = "glutReshapeFunc")]
    Resized([u32; 2]),
    /// The window lost the keyboard, so keys that were down will not be seen to come up.
    FocusLost,
    /// A file was dropped on the window.
    FileDropped(PathBuf),
    /// A [`Waker`](super::Waker) was used, or the time set by [`Window::wake_after`](super::Window::wake_after) is up.
    Woken,
    /// Two fingers moved apart by this factor, on a touch screen or a Mac's touchpad. Above 1 means closer.
    Pinch(f32),
    /// The pointer came into the window.
    #[doc(alias = "glutEntryFunc")]
    MouseEntered,
    /// The window can now be seen, or cannot. It also comes before the first frame. Wayland does not tell.
    #[doc(alias = "glutVisibilityFunc", alias = "glutWindowStatusFunc")]
    Visible(bool),
    /// The [timer](super::Window::timer) with this value is up.
    Timer(i32),
    /// Nothing else is waiting, and the program has [asked to hear that](super::Window::set_idle).
    Idle,
    /// The user chose the entry with this value, in this [menu](super::Menu).
    Menu(MenuId, i32),
    /// A menu of this window has opened, or has closed. A choice follows the closing.
    #[doc(alias = "glutMenuStatusFunc", alias = "glutMenuStateFunc")]
    MenuOpen(bool),
    /// The user wants a window of an `EventLoop` closed. One with an [`App`](super::App) closes without asking.
    #[doc(alias = "glutCloseFunc", alias = "glutWMCloseFunc")]
    CloseRequested,
}

/// Tells one [`Menu`](super::Menu) from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MenuId(pub(super) usize);

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}
