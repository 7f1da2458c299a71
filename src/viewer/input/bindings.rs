//! The one table of keys, from which the help is made too.

use glam::Vec2;

use crate::export::Format;
use crate::viewer::view::state::Change::*;
use crate::viewer::view::state::{Change, Switch};
use crate::window::Key::{self, Char, Function};
use Action::Set;

/// What a key or a button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Set(Change),
    /// Moves through the files by this many.
    Step(isize),
    /// Goes to the next defect, or the one before.
    Visit {
        is_forward: bool,
    },
    Reload,
    Fullscreen,
    Screenshot,
    /// Saves the turntable as a GIF.
    Record,
    CopyView,
    Open,
    /// Opens a file to compare with.
    OpenSecond,
    /// Saves the edited copy.
    Save(Format),
    /// Goes to a step of the lesson, or leaves it.
    Lesson(Option<usize>),
    /// Closes one thing that is open, and else quits.
    Back,
    Quit,
}

impl Action {
    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Set(Orbit(_) | Crease(_) | MoveSection(_)) | Self::Step(_))
    }
}

/// One line of help, with the keys that it describes. A line without keys describes what is handled elsewhere.
pub struct Binding {
    pub input: &'static str,
    pub meaning: &'static str,
    pub keys: &'static [(Key, Action)],
}

const fn bind(input: &'static str, meaning: &'static str, keys: &'static [(Key, Action)]) -> Binding {
    Binding { input, meaning, keys }
}

const fn orbit(around: f32, above: f32) -> Action {
    Set(Orbit(Vec2::new(around, above)))
}

pub const fn view(around: f32, above: f32) -> Action {
    Set(View(Vec2::new(around, above)))
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = &[
    bind("Left drag", "Orbit", &[]),
    bind("Right, middle or Shift drag", "Pan", &[]),
    bind("Wheel, pinch", "Zoom towards the pointer", &[]),
    bind("Ctrl drag", "Move the light", &[]),
    bind("Click", "Inspect a point", &[]),
    bind("Shift click", "Measure to a second point", &[]),
    bind("Double click", "Centre on a point", &[]),
    bind("Arrows", "Orbit", &[
        (Key::Left, orbit(5.0, 0.0)), (Key::Right, orbit(-5.0, 0.0)),
        (Key::Up, orbit(0.0, -5.0)), (Key::Down, orbit(0.0, 5.0)),
    ]),
    bind("1, 3, 7", "Front, right, top view", &[
        (Char('1'), view(0.0, 0.0)), (Char('3'), view(90.0, 0.0)), (Char('7'), view(0.0, 90.0)),
    ]),
    bind("5", "Orthographic", &[(Char('5'), Set(Orthographic))]),
    bind("Enter", "Reset camera and light", &[(Key::Enter, Set(Reset))]),
    bind("F", "Fly; a drag then looks round", &[(Char('f'), Set(Toggle(Switch::Fly)))]),
    bind("W, A, S, D, Q, E", "In flight: move, down, up", &[]),
    bind("Space", "Spin", &[(Char(' '), Set(Spin))]),
    bind("O", "Next look", &[(Char('o'), Set(NextLook))]),
    bind("U", "Next channel", &[(Char('u'), Set(NextChannel))]),
    bind("N", "Flat or smooth; swap sides", &[(Char('n'), Set(FlatOrSmooth))]),
    bind("C", "Compare", &[(Char('c'), Set(Toggle(Switch::Compare)))]),
    bind("V", "Next layout of comparison", &[(Char('v'), Set(NextLayout))]),
    bind("+, -", "Crease angle", &[
        (Char('+'), Set(Crease(5.0))), (Char('='), Set(Crease(5.0))), (Char('-'), Set(Crease(-5.0))),
    ]),
    bind("L", "Normals as lines", &[(Char('l'), Set(Toggle(Switch::NormalLines)))]),
    bind("E", "Explain the shading", &[(Char('e'), Set(Toggle(Switch::Explain)))]),
    bind("A", "Crease edges", &[(Char('a'), Set(Toggle(Switch::Creases)))]),
    bind("S", "Outline", &[(Char('s'), Set(Toggle(Switch::Outline)))]),
    bind("W", "Wireframe", &[(Char('w'), Set(Toggle(Switch::Wireframe)))]),
    bind("P", "Control net", &[(Char('p'), Set(Toggle(Switch::ControlNet)))]),
    bind("B", "Bounding box", &[(Char('b'), Set(Toggle(Switch::Bounds)))]),
    bind("G", "Grid and axes", &[(Char('g'), Set(Toggle(Switch::Grid)))]),
    bind("K", "Back faces lit, tinted, culled", &[(Char('k'), Set(NextBackFaces))]),
    bind("T", "Square or blended texels", &[(Char('t'), Set(NextTextureFilter))]),
    bind("X, [, ]", "Section plane; move it", &[
        (Char('x'), Set(NextSection)), (Char('['), Set(MoveSection(-0.02))), (Char(']'), Set(MoveSection(0.02))),
    ]),
    bind("J", "Paint the defects", &[(Char('j'), Set(Toggle(Switch::Defects)))]),
    bind("Comma, full stop", "Previous, next defect", &[
        (Char(','), Action::Visit { is_forward: false }), (Char('.'), Action::Visit { is_forward: true }),
    ]),
    bind("I", "Inspector", &[(Char('i'), Set(Toggle(Switch::Inspector)))]),
    bind("D", "Display settings", &[(Char('d'), Set(Toggle(Switch::Display)))]),
    bind("M", "Measure by plain clicks", &[(Char('m'), Set(Toggle(Switch::Measure)))]),
    bind("PageUp, PageDown", "Previous, next file", &[(Key::PageUp, Action::Step(-1)), (Key::PageDown, Action::Step(1))]),
    bind("Ctrl+O", "Open", &[]),
    bind("Y", "Copy the view as flags", &[(Char('y'), Action::CopyView)]),
    bind("R", "Reload", &[(Char('r'), Action::Reload)]),
    bind("F11", "Full screen", &[(Function(11), Action::Fullscreen)]),
    bind("F12", "Screenshot", &[(Function(12), Action::Screenshot)]),
    bind("H, F1", "Help", &[(Char('h'), Set(Toggle(Switch::Help))), (Function(1), Set(Toggle(Switch::Help)))]),
    bind("Esc", "Close what is open", &[(Key::Escape, Action::Back)]),
    bind("Q", "Quit", &[(Char('q'), Action::Quit)]),
];

/// A page keeps these for the browser.
pub fn is_desktop_only(&(key, action): &(Key, Action)) -> bool {
    matches!(key, Function(_)) || action == Action::Quit
}

pub fn action(key: Key) -> Option<Action> {
    BINDINGS.iter().flat_map(|binding| binding.keys).find(|(bound, _)| *bound == key).map(|(_, action)| *action)
}

/// What a key does together with Ctrl or Command.
pub fn command(key: Key) -> Option<Action> {
    [(Char('o'), Action::Open), (Char('c'), Action::CopyView)].into_iter().find(|it| it.0 == key).map(|it| it.1)
}
