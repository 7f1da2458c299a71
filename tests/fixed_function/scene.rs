//! A named sequence of commands, and the two ways to draw it.

use std::collections::HashMap;

use wavelist::legacy::MatrixMode;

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
        fn inline<'a>(commands: &'a [Command], lists: &mut HashMap<u32, &'a [Command]>, flat: &mut Vec<Command>) {
            for command in commands {
                match command {
                    NewList(name, contents) => _ = lists.insert(*name, contents),
                    CallList(name) => inline(lists[name], lists, flat),
                    other => flat.push(other.clone()),
                }
            }
        }
        let mut flat = Vec::new();
        inline(&self.commands, &mut HashMap::new(), &mut flat);
        framed(flat)
    }

    /// With the scene's own lists, and all that lies between their definitions in further lists.
    pub fn through_lists(&self) -> Vec<Command> {
        let is_definition = |command: &Command| matches!(command, NewList(..));
        let runs = self.commands.chunk_by(|a, b| is_definition(a) == is_definition(b));
        let wrap = |(name, run): (u32, &[Command])| {
            if is_definition(&run[0]) { run.to_vec() } else { vec![NewList(name, run.to_vec()), CallList(name)] }
        };
        framed((FIRST_WRAPPER..).zip(runs).flat_map(wrap).collect())
    }
}

/// Clears the picture and looks at the origin from four units away; afterwards, puts back the initial state.
fn framed(commands: Vec<Command>) -> Vec<Command> {
    let stacks = [MatrixMode::Texture, MatrixMode::Projection, MatrixMode::Modelview];
    script![
        PushAttrib(vec![Group::All]),
        ClearColor(BACKGROUND.map(|channel| f32::from(channel) / 255.0)),
        ClearDepth(1.0),
        ClearStencil(0),
        UseMatrix(MatrixMode::Projection),
        Frustum([-0.375, 0.375, -0.375, 0.375, 1.0, 9.0]),
        UseMatrix(MatrixMode::Modelview),
        Translate([0.0, 0.0, -4.0]),
        ..commands,
        ..stacks.into_iter().flat_map(|stack| [UseMatrix(stack), LoadIdentity]),
        PopAttrib,
    ]
}
