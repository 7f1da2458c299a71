//! Records a display list, and merges its blocks for as long as nothing between them changes the picture.
//!
//! The blocks are baked into a static mesh, with a mask for the attributes that each vertex takes from the caller.

use std::collections::HashSet;
use std::rc::Rc;

use super::block::{Block, Mode, Step};
use super::error::Errors;
use super::geometry::Geometry;
use super::list::Command;
use super::shading::DrawOptions;
use super::state::State;
use super::vertex::Current;
use super::{Error, Face, MaterialParam, Primitive};
use crate::gpu::Device;

pub(super) struct Recorder {
    device: Rc<Device>,
    commands: Vec<Command>,
    geometry: Geometry,
    /// The last block, if it could not join `geometry`.
    steps: (Primitive, Vec<Step>),
    pub current: Current,
    /// The current values as of the last command, so that only changes are recorded.
    recorded_current: Current,
    /// Holds the value of each field that the list has set; `known` has the addresses of those fields.
    shadow: Box<State>,
    known: HashSet<usize>,
    pub errors: Errors,
}

impl Recorder {
    pub fn new(device: Rc<Device>) -> Self {
        Self {
            device,
            commands: Vec::new(),
            geometry: Geometry::default(),
            steps: (Primitive::Points, Vec::new()),
            current: Current::UNSET,
            recorded_current: Current::UNSET,
            shadow: Box::new(State::new([0; 4])),
            known: HashSet::new(),
            errors: Errors::default(),
        }
    }

    pub fn begin(&mut self, primitive: Primitive) -> Block<'_> {
        if self.geometry.topology != primitive.topology() || !self.steps.1.is_empty() {
            self.bake();
        }
        self.steps.0 = primitive;
        let mode = Mode::Recording { steps: &mut self.steps.1 };
        Block::new(&mut self.geometry, &mut self.current, &mut self.errors, mode, primitive)
    }

    /// Records what a block has, without its beginning and its end.
    pub fn inside_block(&mut self, record: impl FnOnce(&mut Block)) {
        let mut block = self.begin(Primitive::Points);
        record(&mut block);
        block.keep_as_steps(None);
        block.end();
        self.commands.extend(self.steps.1.drain(..).map(|step| Command::Step(Box::new(step))));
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
        if !self.steps.1.is_empty() {
            self.bake();
        }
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
            self.push(Command::Step(Box::new(Step::Material(face, param))));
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
        (self.current, self.recorded_current) = (Current::UNSET, Current::UNSET);
    }

    pub fn finish(mut self) -> (Vec<Command>, Errors) {
        self.bake();
        (self.commands, self.errors)
    }

    /// Records the blocks so far as one draw, and then the current values that they leave.
    fn bake(&mut self) {
        if !self.geometry.indices.is_empty() {
            match self.geometry.bake(&self.device) {
                Ok(mesh) => self.commands.push(Command::Run(Box::new(move |machine| {
                    machine.draw_pending();
                    machine.draw(&mesh, 0..mesh.index_count(), &DrawOptions::default()).map_err(Error::Driver)
                }))),
                Err(refusal) => self.errors.note(Error::Driver(refusal)),
            }
        }
        self.geometry.clear();

        if !self.steps.1.is_empty() {
            let (primitive, steps) = (self.steps.0, std::mem::take(&mut self.steps.1));
            self.known.clear();
            self.recorded_current = Current::UNSET;
            self.commands.push(Command::Run(Box::new(move |machine| {
                let mut block = machine.begin(primitive);
                for step in steps.iter() {
                    block.play(step);
                }
                Ok(())
            })));
        }
        if std::mem::replace(&mut self.recorded_current, self.current) != self.current {
            self.commands.push(Command::Step(Box::new(Step::Follow(self.current))));
        }
    }
}
