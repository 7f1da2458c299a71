//! A named sequence of commands, and the two ways to draw it.

use std::collections::HashMap;

use wavelist::legacy::{MatrixMode, TextureUnit};

use crate::command::Command::{self, *};
use crate::command::{Group, script};

pub const SIDE: u8 = 96;
pub const BACKGROUND: [u8; 4] = [23, 41, 59, 201];

/// Scenes number their own lists below this.
const FIRST_WRAPPER: u32 = 1000;

pub struct Scene {
    pub name: String,
    pub commands: Vec<Command>,
}

impl Scene {
    pub fn new(name: impl Into<String>, commands: Vec<Command>) -> Self {
        Self { name: name.into(), commands }
    }

    /// With no lists: each call of one is replaced by its contents.
    pub fn directly(&self) -> Vec<Command> {
        framed(Inliner::default().inline(&self.commands))
    }

    /// As [`directly`](Self::directly), leaving the state as the scene sets it.
    pub fn unfinished(&self) -> Vec<Command> {
        script![..opening(), ..Inliner::default().inline(&self.commands)]
    }

    /// With the scene's own lists, and all that lies between their definitions in further lists.
    pub fn through_lists(&self) -> Vec<Command> {
        let is_definition = |command: &Command| matches!(command, NewList(..) | NewBlockList(..));
        let runs = self.commands.chunk_by(|a, b| is_definition(a) == is_definition(b));
        let wrap = |(name, run): (u32, &[Command])| {
            if is_definition(&run[0]) { run.to_vec() } else { vec![NewList(name, run.to_vec()), CallList(name)] }
        };
        framed((FIRST_WRAPPER..).zip(runs).flat_map(wrap).collect())
    }
}

#[derive(Default)]
struct Inliner<'a> {
    lists: HashMap<u32, &'a [Command]>,
    base: u32,
}

impl<'a> Inliner<'a> {
    fn inline(&mut self, commands: &'a [Command]) -> Vec<Command> {
        let mut flat = Vec::new();
        for command in commands {
            match command {
                NewList(name, contents) | NewBlockList(name, contents) => _ = self.lists.insert(*name, contents),
                CallList(name) => flat.extend(self.inline(self.lists[name])),
                ListBase(first, _) => self.base = *first,
                CallLists(offsets) => offsets.iter().for_each(|&offset| {
                    flat.extend(
                        self.inline(self.lists.get(&(self.base + u32::from(offset))).copied().unwrap_or_default()),
                    );
                }),
                Begin(primitive, inside) => flat.push(Begin(*primitive, self.inline(inside))),
                other => flat.push(other.clone()),
            }
        }
        flat
    }
}

/// Clears the picture, and looks at the origin from four units away.
fn opening() -> Vec<Command> {
    script![
        ClearColor(BACKGROUND.map(|channel| f32::from(channel) / 255.0)),
        ClearDepth(1.0),
        ClearStencil(0),
        UseMatrix(MatrixMode::Projection),
        Frustum([-0.375, 0.375, -0.375, 0.375, 1.0, 9.0]),
        UseMatrix(MatrixMode::Modelview),
        Translate([0.0, 0.0, -4.0]),
    ]
}

/// Afterwards, it puts back the initial state.
fn framed(commands: Vec<Command>) -> Vec<Command> {
    let of_units = TextureUnit::ALL
        .iter()
        .rev()
        .flat_map(|&unit| [ActiveUnit(unit), UseMatrix(MatrixMode::Texture), LoadIdentity]);
    script![
        PushAttrib(vec![Group::All]),
        ..opening(),
        ..commands,
        ..of_units,
        ..[MatrixMode::Projection, MatrixMode::Modelview]
            .into_iter()
            .flat_map(|stack| [UseMatrix(stack), LoadIdentity]),
        PopAttrib,
    ]
}
