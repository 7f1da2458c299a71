//! The state machine that commands run on, at once or from a display list.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

use glam::Mat4;

use super::geometry::{Geometry, Vertex};
use super::shading::{Extensions, Inputs, Peel, Programs};
use super::state::State;
use super::{Attribs, Buffers, Error, Face, PolygonMode, Statistics};
use crate::bake::Topology;
use crate::gpu::{Device, DriverResult, Mesh, Raster, VertexArray};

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
    renderer: Renderer,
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
            renderer: Renderer::default(),
            deferred_error: None,
            peel: None,
            attachment: None,
            device,
        })
    }

    pub fn statistics(&mut self) -> &mut Statistics {
        &mut self.renderer.statistics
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
        let array = VertexArray { layout: Vertex::LAYOUT, floats: bytemuck::cast_slice(vertices) };
        self.stream.stream(*topology, &[array], indices, inner_edges);
        let extensions = &Extensions::default();
        let inputs = Inputs {
            peel: self.peel.as_ref(),
            device: &self.device,
            state: &self.state,
            matrices: &self.matrices,
            mesh: &self.stream,
            extensions,
        };
        let drawn = self.renderer.draw(inputs, 0..indices.len());
        self.pending.clear();
        self.defer(drawn);
    }

    /// Draws a range of a static mesh's indices. Pending blocks must have been drawn.
    pub fn draw(&mut self, mesh: &Mesh, indices: Range<usize>, extensions: &Extensions) -> Result<(), Error> {
        self.renderer.draw(
            Inputs {
                peel: self.peel.as_ref(),
                device: &self.device,
                state: &self.state,
                matrices: &self.matrices,
                mesh,
                extensions,
            },
            indices,
        )
    }
}

#[derive(Default)]
struct Renderer {
    programs: Programs,
    statistics: Statistics,
}

impl Renderer {
    fn draw(&mut self, mut inputs: Inputs, indices: Range<usize>) -> Result<(), Error> {
        if indices.is_empty() {
            return Ok(());
        }
        let raster = inputs.state.raster();
        let [front, back] = raster.polygon_modes;
        if [front, back] != [PolygonMode::Fill; 2] {
            inputs.mesh = inputs.mesh.for_outlines().map_err(Error::Driver)?;
        }
        self.programs.bind(&inputs).map_err(Error::Driver)?;
        let mut pass = |raster: Raster| {
            inputs.device.set_raster(&raster);
            inputs.mesh.draw(indices.clone());
            self.statistics.draw_calls += 1;
            self.statistics.indices += indices.len() as u64;
        };
        if front != back && inputs.device.is_core && inputs.mesh.topology == Topology::Triangles {
            // A core profile has one polygon mode for both sides, so each side gets a pass.
            for (side, other, mode) in [(Face::Back, Face::Front, back), (Face::Front, Face::Back, front)] {
                if raster.cull.is_none_or(|culled| culled != side && culled != Face::FrontAndBack) {
                    pass(Raster { cull: Some(other), polygon_modes: [mode; 2], ..raster });
                }
            }
        } else {
            pass(raster);
        }
        Ok(())
    }
}
