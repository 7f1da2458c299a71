//! Display lists, each a list of closures and of calls to other lists.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use super::error::INSIDE_BLOCK;
use super::machine::Machine;
use super::step::Step;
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
    Steps(Vec<Step>),
    Call(DisplayList),
    /// The list that has this number when the call runs.
    CallNumber(u32),
    /// Offsets from the list base.
    CallEach(Vec<u32>),
}

/// What offsets of lists count from.
#[derive(Clone)]
pub(crate) enum ListBase {
    Number(u32),
    Lists(Rc<[DisplayList]>),
}

/// Whether the calls of a list that is being recorded also take effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum ListMode {
    Compile,
    CompileAndExecute,
}

/// Recorded commands, with all but the smallest geometry in static buffers on the GPU.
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

    /// Runs it, as the list that is `depth` calls deep.
    pub(super) fn run(&self, gl: &mut Context, depth: usize) -> Result<(), Error> {
        if depth == MAX_NESTING {
            return Err(Error::NestedTooDeeply);
        }
        run_commands(gl, &self.0.commands.borrow(), depth + 1)
    }
}

/// Runs every command, as OpenGL does even after one has failed, and gives the first failure.
pub(super) fn run_commands(gl: &mut Context, commands: &[Command], depth: usize) -> Result<(), Error> {
    let mut outcome = Ok(());
    for command in commands {
        match run_command(gl, command, depth) {
            Ok(()) => {}
            // Through the list base a list can call itself, and going on would then take for ever.
            Err(Error::NestedTooDeeply) => return Err(Error::NestedTooDeeply),
            failure => outcome = outcome.and(gl.tolerate(failure)),
        }
    }
    outcome
}

#[inline]
pub(super) fn run_command(gl: &mut Context, command: &Command, depth: usize) -> Result<(), Error> {
    match command {
        Command::Run(_) | Command::Callback(_) if gl.machine.open_block.is_some() => Err(INSIDE_BLOCK),
        Command::Run(action) => action(&mut gl.machine),
        Command::Callback(callback) => callback(gl),
        Command::Steps(steps) => {
            for step in steps {
                gl.machine.play(step);
            }
            Ok(())
        }
        Command::Call(list) => list.run(gl, depth),
        Command::CallNumber(number) => run_number(gl, *number, depth),
        Command::CallEach(offsets) => {
            let (base, mut outcome) = (gl.machine.state.list_base.clone(), Ok(()));
            for &offset in offsets {
                let ran = match &base {
                    ListBase::Number(first) => run_number(gl, first.wrapping_add(offset), depth),
                    ListBase::Lists(lists) => lists.get(offset as usize).map_or(Ok(()), |list| list.run(gl, depth)),
                };
                if ran == Err(Error::NestedTooDeeply) {
                    return ran;
                }
                outcome = outcome.and(ran);
            }
            outcome
        }
    }
}

/// OpenGL passes over a number that has no list, and a call that is too deep, on which a recursive list relies.
fn run_number(gl: &mut Context, number: u32, depth: usize) -> Result<(), Error> {
    gl.numbered_list(number).filter(|_| depth < MAX_NESTING).map_or(Ok(()), |list| list.run(gl, depth))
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
