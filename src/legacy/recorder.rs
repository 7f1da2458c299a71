//! Records a display list, and merges its blocks for as long as nothing between them changes the picture.
//!
//! The blocks are baked, with a mask for the attributes that each vertex takes from the caller.

use std::collections::HashSet;
use std::rc::Rc;

use glam::Vec4;

use super::error::Errors;
use super::geometry::{Geometry, OpenBlock};
use super::list::Command;
use super::state::State;
use super::step::Step;
use super::vertex::Current;
use super::{Error, Face, ListMode, MaterialParam, Primitive};
use crate::gpu::Device;

pub(super) struct Recorder {
    device: Rc<Device>,
    /// The number and the mode, of a list that is opened and closed by calls.
    pub opened: Option<(u32, ListMode)>,
    /// In [`ListMode::CompileAndExecute`], the first commands, which have been run.
    pub executed: Vec<Command>,
    commands: Vec<Command>,
    pub geometry: Geometry,
    /// The last block of `geometry`, until it ends or turns out to need steps.
    pub open_block: Option<OpenBlock>,
    /// A block has begun as a step, and is known not to have ended.
    is_stepping: bool,
    pub current: Current,
    /// The current values as of the last command, so that only changes are recorded.
    recorded_current: Current,
    /// Holds the value of each field that the list has set; `known` has the addresses of those fields.
    shadow: Box<State>,
    known: HashSet<usize>,
    pub errors: Errors,
}

impl Recorder {
    pub fn new(device: Rc<Device>, opened: Option<(u32, ListMode)>) -> Self {
        Self {
            device,
            opened,
            executed: Vec::new(),
            commands: Vec::new(),
            geometry: Geometry::default(),
            open_block: None,
            is_stepping: false,
            current: Current::UNSET,
            recorded_current: Current::UNSET,
            shadow: Box::new(State::new([0; 4])),
            known: HashSet::new(),
            errors: Errors::default(),
        }
    }

    pub fn is_in_block(&self) -> bool {
        self.open_block.is_some() || self.is_stepping
    }

    pub fn begin(&mut self, primitive: Primitive) {
        if self.is_in_block() {
            return self.step(Step::Begin(primitive));
        }
        if self.geometry.topology != primitive.topology() {
            self.bake();
        }
        self.open_block = Some(self.geometry.open(primitive));
    }

    #[inline]
    pub fn vertex(&mut self, position: Vec4) {
        if self.open_block.is_none() {
            return self.step(Step::Vertex(position));
        }
        self.geometry.push(position, &self.current);
        self.geometry.inherited.push(self.current.inherited);
    }

    pub fn end(&mut self) {
        match self.open_block.take() {
            Some(OpenBlock { primitive, first }) => self.geometry.connect(primitive, first),
            None => {
                self.step(Step::End);
                self.is_stepping = false;
            }
        }
    }

    pub fn step(&mut self, step: Step) {
        self.bake();
        self.append(step);
    }

    fn append(&mut self, step: Step) {
        match self.commands.last_mut() {
            Some(Command::Steps(steps)) => steps.push(step),
            _ => self.commands.push(Command::Steps(vec![step])),
        }
    }

    /// In a list that is opened by a call, an error is due each time that the list runs.
    pub fn note_error(&mut self, error: Error) {
        match self.opened {
            Some(_) => self.push(Command::Run(Box::new(move |_| Err(error.clone())))),
            None => self.errors.note(error),
        }
    }

    /// Records a change to one field, unless the list has already set that value.
    pub fn set<T: Clone + PartialEq + 'static>(&mut self, field: impl Fn(&mut State) -> &mut T + 'static, value: T) {
        if self.learn(&field, value.clone()) {
            self.push(Command::Run(Box::new(move |machine| {
                machine.set(&field, value.clone());
                Ok(())
            })));
        }
    }

    /// Likewise.
    pub fn set_material(&mut self, face: Face, param: MaterialParam) {
        let mut is_new = false;
        for side in face.sides() {
            let mut surface = self.shadow.lighting.materials[side];
            surface.set(param);
            for place in param.colors() {
                is_new |= self.learn(|state| &mut state.lighting.materials[side].colors[place], surface.colors[place]);
            }
            if let MaterialParam::Shininess(exponent) = param {
                is_new |= self.learn(|state| &mut state.lighting.materials[side].shininess, exponent);
            }
        }
        if is_new {
            // A block with no vertices yet can start again, and so still be baked.
            let restarted = self.open_block.take_if(|block| block.first == self.geometry.vertices.len());
            self.step(Step::Material(face, param));
            if let Some(block) = restarted {
                self.begin(block.primitive);
            }
        }
    }

    /// Says whether the value is news.
    fn learn<T: PartialEq>(&mut self, field: impl Fn(&mut State) -> &mut T, value: T) -> bool {
        let held = field(&mut self.shadow);
        let is_new = self.known.insert(std::ptr::from_ref(held).addr()) || *held != value;
        *held = value;
        is_new
    }

    pub fn push(&mut self, command: Command) {
        self.bake();
        self.commands.push(command);
    }

    /// Notes that the last command may have changed any state, in ways that are known only when the list runs.
    pub fn forget_state(&mut self) {
        self.known.clear();
        self.is_stepping = false;
        (self.current, self.recorded_current) = (Current::UNSET, Current::UNSET);
    }

    /// Takes the commands so far.
    pub fn take_commands(&mut self) -> Vec<Command> {
        self.bake();
        std::mem::take(&mut self.commands)
    }

    /// Records the whole blocks so far as one draw, then an open one as steps, and then the current values.
    fn bake(&mut self) {
        let unfinished = self.open_block.take().map(|block| (block.primitive, self.geometry.take_back(block.first)));
        if !self.geometry.indices.is_empty() {
            match self.geometry.bake(&self.device) {
                Ok(baked) => self.commands.push(Command::Run(Box::new(move |machine| machine.draw_baked(&baked)))),
                Err(refusal) => self.errors.note(Error::Driver(refusal)),
            }
        }
        self.geometry.clear();

        if let Some((primitive, vertices)) = unfinished {
            self.is_stepping = true;
            self.append(Step::Begin(primitive));
            for (position, values) in vertices {
                self.record_current(values);
                self.append(Step::Vertex(position));
            }
        }
        self.record_current(self.current);
    }

    fn record_current(&mut self, values: Current) {
        if std::mem::replace(&mut self.recorded_current, values) != values {
            self.append(Step::Follow(values));
        }
    }
}
