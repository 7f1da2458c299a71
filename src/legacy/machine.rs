//! The state machine that commands run on, at once or from a display list.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

use glam::Mat4;

use super::geometry::{Geometry, Vertex};
use super::shading::{Extensions, Inputs, Peel, Programs};
use super::state::State;
use super::{Attribs, Buffers, Error, PolygonMode, Statistics};
use crate::gpu::{Device, DriverResult, Emulation, Mesh};

/// Far deeper than OpenGL's stacks. It is there to catch a push in each frame that is never popped.
const STACK_DEPTH: usize = 1024;

pub(crate) struct Machine {
    pub device: Rc<Device>,
    pub state: State,
    /// The top of each stack, indexed by `MatrixMode`.
    pub matrices: [Mat4; 3],
    matrix_stacks: [Vec<Mat4>; 3],
    attrib_stack: Vec<(Attribs, State)>,
    /// Blocks that have not been drawn yet. Any change of state draws them first.
    pub(super) pending: Geometry,
    stream: Mesh,
    programs: Programs,
    statistics: Statistics,
    /// The first failure in a call that returns nothing.
    pub deferred_error: Option<Error>,
    /// Set only while translucent faces are drawn in layers.
    pub peel: Option<Peel>,
    /// What the layer above keeps for each context.
    pub attachment: Option<Box<dyn Any>>,
}

impl Machine {
    pub fn new(device: Rc<Device>) -> DriverResult<Self> {
        Ok(Self {
            state: State::new(device.viewport()),
            matrices: [Mat4::IDENTITY; 3],
            matrix_stacks: Default::default(),
            attrib_stack: Vec::new(),
            pending: Geometry::default(),
            stream: Mesh::with_layouts(&device, [Vertex::LAYOUT])?,
            programs: Programs::default(),
            statistics: Statistics::default(),
            deferred_error: None,
            peel: None,
            attachment: None,
            device,
        })
    }

    pub fn statistics(&mut self) -> &mut Statistics {
        &mut self.statistics
    }

    pub fn defer(&mut self, result: Result<(), Error>) {
        if let Err(error) = result {
            self.deferred_error.get_or_insert(error);
        }
    }

    /// Changes one field of the state. Setting what is already set does not interrupt the pending blocks.
    #[inline]
    pub fn set<T: PartialEq>(&mut self, field: impl Fn(&mut State) -> &mut T, value: T) {
        if *field(&mut self.state) != value {
            self.draw_pending();
            *field(&mut self.state) = value;
        }
    }

    pub fn modelview(&self) -> Mat4 {
        self.matrices[0]
    }

    pub fn change_matrix(&mut self, change: impl FnOnce(Mat4) -> Mat4) {
        let mode = self.state.matrix_mode as usize;
        let matrix = change(self.matrices[mode]);
        if matrix != self.matrices[mode] {
            self.draw_pending();
            self.matrices[mode] = matrix;
        }
    }

    pub fn push_matrix(&mut self) -> Result<(), Error> {
        let mode = self.state.matrix_mode as usize;
        if self.matrix_stacks[mode].len() == STACK_DEPTH {
            return Err(Error::StackOverflow("matrix"));
        }
        self.matrix_stacks[mode].push(self.matrices[mode]);
        Ok(())
    }

    pub fn pop_matrix(&mut self) -> Result<(), Error> {
        let mode = self.state.matrix_mode;
        let matrix = self.matrix_stacks[mode as usize].pop().ok_or(Error::MatrixStackUnderflow(mode))?;
        self.change_matrix(|_| matrix);
        Ok(())
    }

    pub fn push_attrib(&mut self, groups: Attribs) -> Result<(), Error> {
        if self.attrib_stack.len() == STACK_DEPTH {
            return Err(Error::StackOverflow("attribute"));
        }
        let mut saved = self.state.clone();
        saved.settle_tracked_colors();
        self.attrib_stack.push((groups, saved));
        Ok(())
    }

    pub fn pop_attrib(&mut self) -> Result<(), Error> {
        let (groups, saved) = self.attrib_stack.pop().ok_or(Error::AttribStackUnderflow)?;
        self.draw_pending();
        self.state.restore(saved, groups);
        Ok(())
    }

    pub fn clear(&mut self, buffers: Buffers) {
        self.draw_pending();
        self.device.set_raster(&self.state.raster());
        self.device.clear(
            buffers.contains(Buffers::COLOR).then_some(self.state.color.clear.into()),
            buffers.contains(Buffers::DEPTH).then_some(self.state.depth.clear),
            buffers.contains(Buffers::STENCIL).then_some(self.state.stencil.clear),
        );
    }

    #[inline]
    pub fn draw_pending(&mut self) {
        if !self.pending.vertices.is_empty() {
            self.stream_pending();
        }
    }

    fn stream_pending(&mut self) {
        let Geometry { topology, vertices, indices, inner_edges, .. } = &self.pending;
        self.stream.stream(*topology, &[Vertex::array(vertices)], indices, inner_edges);
        let drawn = self.draw_mesh(None, 0..indices.len(), &Extensions::default());
        self.pending.clear();
        self.defer(drawn.map_err(Error::Driver));
    }

    /// Draws a range of a static mesh's indices. Pending blocks must have been drawn.
    pub fn draw(&mut self, mesh: &Mesh, indices: Range<usize>, extensions: &Extensions) -> Result<(), Error> {
        self.draw_mesh(Some(mesh), indices, extensions).map_err(Error::Driver)
    }

    /// `None` stands for the pending blocks, once they are streamed.
    fn draw_mesh(&mut self, given: Option<&Mesh>, indices: Range<usize>, extensions: &Extensions) -> DriverResult<()> {
        if indices.is_empty() {
            return Ok(());
        }
        let (device, state, matrices, pending) = (&self.device, &self.state, &self.matrices, &self.pending);
        let (mut mesh, raster) = (given.unwrap_or(&self.stream), state.raster());
        let emulation = Emulation::of(&device.caps, &raster.scaled(device.scale.get()), mesh.topology);
        let table = match (emulation.rebuilding, given) {
            (Some(_), Some(mesh)) => Some(mesh.table()?),
            (Some(_), None) => Some(mesh.tabulate(&[Vertex::array(&pending.vertices)], &pending.indices)?),
            (None, _) => None,
        };
        if table.is_none() && raster.polygon_modes != [PolygonMode::Fill; 2] {
            mesh = mesh.for_outlines()?;
        }
        let peel = self.peel.as_ref();
        self.programs.bind(&Inputs { device, state, matrices, mesh, extensions, peel, emulation, table })?;
        device.set_raster(&emulation.remainder(raster));
        self.statistics.draw_calls += 1;
        self.statistics.indices += indices.len() as u64;
        match table.zip(emulation.rebuilding) {
            Some((table, rebuilding)) => table.draw(indices, rebuilding)?,
            None => mesh.draw(indices),
        }
        Ok(())
    }
}
