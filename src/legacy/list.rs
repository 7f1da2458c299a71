//! Display lists, each a list of closures and of calls to other lists.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use super::block::{Block, Step};
use super::machine::Machine;
use super::{Context, Error};
use crate::gpu::Device;

/// What OpenGL guarantees for `GL_MAX_LIST_NESTING`.
pub(super) const MAX_NESTING: usize = 64;

pub(super) type Action = Box<dyn Fn(&mut Machine) -> Result<(), Error>>;

pub(super) type Callback = Box<dyn Fn(&mut Context) -> Result<(), Error>>;

/// One recorded call.
pub(super) enum Command {
    Run(Action),
    /// Code of an extension, which makes calls of its own.
    Callback(Callback),
    Step(Box<Step>),
    Call(DisplayList),
    /// Offsets from the list base.
    CallEach(Vec<usize>),
}

/// Recorded commands, with their geometry in static buffers on the GPU.
///
/// Clones share one list. It is freed when the last of them, and the last list that calls it, is dropped.
#[derive(Clone)]
#[doc(alias = "glDeleteLists", alias = "glIsList")]
pub struct DisplayList(Rc<Contents>);

struct Contents {
    device: Rc<Device>,
    commands: RefCell<Vec<Command>>,
}

impl DisplayList {
    pub(super) fn new(device: &Rc<Device>, commands: Vec<Command>) -> Self {
        Self(Rc::new(Contents { device: device.clone(), commands: commands.into() }))
    }

    pub(super) fn check_owner(&self, device: &Rc<Device>) -> Result<(), Error> {
        if Rc::ptr_eq(&self.0.device, device) { Ok(()) } else { Err(Error::ForeignObject("display list")) }
    }

    pub(super) fn replace(&self, commands: Vec<Command>) -> Result<(), Error> {
        let mut unvisited: Vec<Self> = called_by(&commands).collect();
        let mut visited = HashSet::new();
        while let Some(list) = unvisited.pop() {
            if list == *self {
                return Err(Error::RecursiveList);
            }
            if visited.insert(Rc::as_ptr(&list.0)) {
                unvisited.extend(called_by(&list.0.commands.borrow()));
            }
        }
        self.0.commands.replace(commands);
        Ok(())
    }

    /// Runs every command, as OpenGL does even after one has failed, and gives the first failure.
    pub(super) fn run(&self, gl: &mut Context, depth: usize) -> Result<(), Error> {
        if depth == MAX_NESTING {
            return Err(Error::NestedTooDeeply);
        }
        let mut outcome = Ok(());
        for command in self.0.commands.borrow().iter() {
            outcome = outcome.and(match command {
                Command::Run(action) => action(&mut gl.machine),
                Command::Callback(callback) => callback(gl),
                Command::Step(step) => {
                    gl.machine.play(step);
                    Ok(())
                }
                Command::Call(list) => list.run(gl, depth + 1),
                Command::CallEach(offsets) => Self::run_each(gl, offsets, depth + 1),
            });
            // Through the list base a list can call itself, and going on would then take for ever.
            if outcome == Err(Error::NestedTooDeeply) {
                break;
            }
        }
        outcome
    }

    pub(super) fn run_each(gl: &mut Context, offsets: &[usize], depth: usize) -> Result<(), Error> {
        let (base, mut outcome) = (gl.machine.state.list_base.clone(), Ok(()));
        for list in offsets.iter().filter_map(|&offset| base.get(offset)) {
            match list.run(gl, depth) {
                Err(Error::NestedTooDeeply) => return Err(Error::NestedTooDeeply),
                ran => outcome = outcome.and(ran),
            }
        }
        outcome
    }

    /// Visits the commands that may stand inside a block. Any other is left out, and is an error.
    pub(super) fn steps(&self, depth: usize, visit: &mut dyn FnMut(&Step)) -> Result<(), Error> {
        if depth == MAX_NESTING {
            return Err(Error::NestedTooDeeply);
        }
        let mut outcome = Ok(());
        for command in self.0.commands.borrow().iter() {
            match command {
                Command::Step(step) => visit(step),
                Command::Call(list) => outcome = outcome.and(list.steps(depth + 1, visit)),
                _ => {
                    outcome = Err(Error::InvalidValue("a list that is called inside a block has another kind of call"))
                }
            }
        }
        outcome
    }
}

fn called_by(commands: &[Command]) -> impl Iterator<Item = DisplayList> {
    commands.iter().filter_map(|command| match command {
        Command::Call(list) => Some(list.clone()),
        _ => None,
    })
}

impl Drop for Contents {
    /// Unlinks a long chain of lists in a loop, where the default would recurse until the stack overflows.
    fn drop(&mut self) {
        let commands = self.commands.get_mut();
        while let Some(command) = commands.pop() {
            if let Command::Call(DisplayList(called)) = command
                && let Some(mut last_owner) = Rc::into_inner(called)
            {
                commands.append(last_owner.commands.get_mut());
            }
        }
    }
}

impl PartialEq for DisplayList {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for DisplayList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "DisplayList({} commands)", self.0.commands.borrow().len())
    }
}

impl Block<'_> {
    /// Runs a list that has only what a block may have; see [`new_block_list`](super::Context::new_block_list).
    ///
    /// A list that is being recorded takes a copy, which [`replace_list`](super::Context::replace_list) does not reach.
    #[doc(alias = "glCallList")]
    pub fn call_list(&mut self, list: &DisplayList) -> &mut Self {
        if let Err(error) = list.steps(0, &mut |step| self.play(step)) {
            self.errors.note(error);
        }
        self
    }

    /// Runs lists by their places in a base, such as [`get::LIST_BASE`](super::get::LIST_BASE). Any past it is skipped.
    #[doc(alias = "glCallLists")]
    pub fn call_lists(&mut self, base: &[DisplayList], offsets: impl IntoIterator<Item: Into<usize>>) -> &mut Self {
        offsets.into_iter().filter_map(|offset| base.get(offset.into())).fold(self, Self::call_list)
    }
}
