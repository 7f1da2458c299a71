//! Records a display list, and merges its blocks for as long as nothing between them changes the picture.

use std::collections::HashSet;
use std::rc::Rc;

use super::block::{Block, Current};
use super::geometry::{Geometry, Vertex, inherited};
use super::list::Command;
use super::machine::Machine;
use super::shading::Extensions;
use super::state::State;
use super::{Error, Primitive};
use crate::gpu::Device;

pub(super) struct Recorder {
    device: Rc<Device>,
    commands: Vec<Command>,
    geometry: Geometry,
    current: Vertex,
    inherited: u8,
    /// The current values as of the last command, so that only changes are recorded.
    recorded_current: (Vertex, u8),
    /// Holds the value of each field that the list has set; `known` has the addresses of those fields.
    shadow: Box<State>,
    known: HashSet<usize>,
    pub failure: Option<Error>,
}

impl Recorder {
    pub fn new(device: Rc<Device>) -> Self {
        Self {
            device,
            commands: Vec::new(),
            geometry: Geometry::default(),
            current: Vertex::INITIAL,
            inherited: inherited::ALL,
            recorded_current: (Vertex::INITIAL, inherited::ALL),
            shadow: Box::new(State::new([0; 4])),
            known: HashSet::new(),
            failure: None,
        }
    }

    #[inline]
    pub fn current(&mut self) -> Current<'_> {
        Current { values: &mut self.current, inherited: Some(&mut self.inherited) }
    }

    pub fn begin(&mut self, primitive: Primitive) -> Block<'_> {
        if self.geometry.topology != primitive.topology() {
            self.bake();
        }
        let current = Current { values: &mut self.current, inherited: Some(&mut self.inherited) };
        Block::new(&mut self.geometry, current, primitive)
    }

    /// Records a change to one field, unless the list has already set that value.
    pub fn set<T: Clone + PartialEq + 'static>(&mut self, field: impl Fn(&mut State) -> &mut T + 'static, value: T) {
        let held = field(&mut self.shadow);
        if self.known.insert(std::ptr::from_ref(held).addr()) || *held != value {
            *held = value.clone();
            self.push(Command::Run(Box::new(move |machine| {
                machine.set(&field, value.clone());
                Ok(())
            })));
        }
    }

    pub fn push(&mut self, command: Command) {
        self.bake();
        self.commands.push(command);
    }

    /// Notes that the last command may have changed any state, in ways that are known only when the list runs.
    pub fn forget_state(&mut self) {
        self.known.clear();
        (self.current, self.inherited) = (Vertex::INITIAL, inherited::ALL);
        self.recorded_current = (self.current, self.inherited);
    }

    pub fn finish(mut self) -> Result<Vec<Command>, Error> {
        self.bake();
        self.failure.map_or(Ok(self.commands), Err)
    }

    /// Records the blocks so far as one draw, and then the current values that they leave.
    fn bake(&mut self) {
        if !self.geometry.indices.is_empty() {
            match self.geometry.to_mesh(&self.device) {
                Ok(mesh) => self.commands.push(Command::Run(Box::new(move |machine| {
                    machine.draw_pending();
                    machine.draw(&mesh, 0..mesh.index_count(), &Extensions::default())
                }))),
                Err(refusal) => _ = self.failure.get_or_insert(Error::Driver(refusal)),
            }
        }
        self.geometry.clear();

        let (values, unset) = (self.current, self.inherited);
        if std::mem::replace(&mut self.recorded_current, (values, unset)) != (values, unset) {
            self.commands.push(Command::Run(Box::new(move |Machine { state: State { current, .. }, .. }| {
                if unset & inherited::NORMAL == 0 {
                    current.normal = values.normal;
                }
                if unset & inherited::COLOR == 0 {
                    current.color = values.color;
                }
                if unset & inherited::TEXCOORD == 0 {
                    current.texcoord = values.texcoord;
                }
                Ok(())
            })));
        }
    }
}
