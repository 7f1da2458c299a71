//! The state machine that commands run on, at once or from a display list.
//!
//! Blocks gather in one vertex array until the state really changes, and then make one draw call. A change of
//! the modelview matrix or of a material only ends a [span](super::span).

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use glam::{Mat4, Vec4};

use super::capture::{Capture, NameChange, RenderMode, Token};
use super::error::{Errors, INSIDE_BLOCK, allow};
use super::evaluators::{Evaluators, Maps, Place};
use super::geometry::{Geometry, OpenBlock};
use super::numbers::Numbers;
use super::pixels::PixelMaps;
use super::shading::Programs;
use super::state::State;
use super::step::Step;
use super::vertex::UNITS;
use super::{
    Attribs, Error, Face, MaterialParam, PolygonMode, Primitive, ShadeModel, Texture, TextureLevel, TextureParameters,
    TextureTarget, Visual,
};
use crate::gpu::{self, Device, Mesh, PlaneReader, Raster, Target};

/// Far deeper than OpenGL's stacks. It is there to catch a push in each frame that is never popped.
pub(super) const STACK_DEPTH: usize = 1024;

/// Pending blocks are drawn once they have this many vertices, while those are still in the processor's cache.
/// It is a whole number of lines, of triangles and of quads.
pub(super) const STREAMED_VERTICES: usize = 6000;

/// What a context has sent to the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Draw calls.
    pub draw_calls: u64,
    /// Indices in those calls: three for a triangle, two for a segment and one for a point.
    pub indices: u64,
}

/// Asks the window system for a width and a height.
pub type WindowSize = Box<dyn Fn() -> [i32; 2]>;

/// One entry of the attribute stack.
pub(super) struct Saved {
    groups: Attribs,
    state: State,
    /// Of the textures that were bound.
    parameters: Vec<(Texture, TextureParameters)>,
}

/// The state of OpenGL, with the objects that drawing under it needs.
pub(super) struct Machine {
    pub device: Rc<Device>,
    /// Where drawing goes, if not to the framebuffer that was bound by someone else.
    pub target: Option<Rc<Target>>,
    /// Set if the framebuffer is a window's own, whose front and back the driver has.
    pub window_size: Option<WindowSize>,
    /// Set during a window's event, when the back buffer may have the only copy of the frame.
    pub is_frame_shown: bool,
    pub visual: Visual,
    /// See [`Context::follow_drivers`](super::Context::follow_drivers).
    pub follows_drivers: bool,
    pub state: State,
    /// The top of each stack; see [`State::stack`].
    pub matrices: [Mat4; 2 + UNITS],
    pub matrix_stacks: [Vec<Mat4>; 2 + UNITS],
    pub attrib_stack: Vec<Saved>,
    /// Blocks that have not been drawn yet. A change of state draws them first, or ends their span.
    pub pending: Geometry,
    /// The last of those, until it ends.
    pub open_block: Option<OpenBlock>,
    pub numbers: Rc<RefCell<Numbers>>,
    /// By target and level, what has been tried and would fit.
    pub proxy_levels: HashMap<(TextureTarget, usize), TextureLevel>,
    /// One for each set of arrays that geometry has had.
    pub streams: Vec<Mesh>,
    pub span_table: Option<gpu::Texture>,
    pub programs: Programs,
    pub statistics: Statistics,
    pub errors: Errors,
    pub default_textures: [Texture; 2],
    pub maps: Maps,
    pub pixel_maps: PixelMaps,
    /// The accumulation buffer's size and its rows, once it has been used.
    pub accumulated: ([i32; 2], Vec<Vec4>),
    pub plane_reader: PlaneReader,
    /// What takes the primitives in place of the framebuffer.
    pub capture: Option<Capture>,
}

impl Machine {
    pub fn new(device: Rc<Device>) -> Self {
        Self {
            target: None,
            is_frame_shown: false,
            visual: Visual::FULL,
            follows_drivers: false,
            state: State::new(device.viewport()),
            matrices: [Mat4::IDENTITY; _],
            matrix_stacks: Default::default(),
            attrib_stack: Vec::new(),
            pending: Geometry::default(),
            open_block: None,
            numbers: Rc::default(),
            proxy_levels: HashMap::new(),
            window_size: None,
            streams: Vec::new(),
            span_table: None,
            programs: Programs::default(),
            statistics: Statistics::default(),
            errors: Errors::default(),
            default_textures: TextureTarget::ALL.map(|target| Texture::new(&device, target)),
            maps: Maps::default(),
            pixel_maps: PixelMaps::default(),
            accumulated: Default::default(),
            plane_reader: PlaneReader::default(),
            capture: None,

            device,
        }
    }

    pub fn defer(&mut self, result: Result<(), Error>) {
        if let Err(error) = result {
            self.errors.note(error);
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

    #[inline]
    pub fn begin(&mut self, primitive: Primitive) {
        if self.open_block.is_some() {
            return self.errors.note(INSIDE_BLOCK);
        }
        if !self.pending.materials.is_empty() || self.is_pending_full() {
            self.draw_pending();
        } else if self.pending.topology != primitive.topology() {
            self.change_topology(primitive.topology());
        }
        if primitive == Primitive::Quads {
            // Flat shading needs the last vertex in both halves, and outlines and feedback go round in order.
            self.pending.splits_quads_from_first = self.follows_drivers
                && (self.state.lighting.shade_model == ShadeModel::Smooth && !self.is_capturing())
                && self.state.polygon.modes == [PolygonMode::Fill; 2];
        }
        self.open_block = Some(self.pending.open(primitive));
    }

    /// Outside a block, a vertex means nothing.
    #[inline]
    pub fn vertex(&mut self, position: Vec4) {
        if let Some(block) = self.open_block {
            if self.is_pending_full() {
                self.split(block);
            }
            self.pending.push(position, &self.state.current);
        }
    }

    #[inline]
    pub fn is_pending_full(&self) -> bool {
        self.pending.vertices.len() >= STREAMED_VERTICES
    }

    /// Draws a long block so far, if it is between two primitives that share no vertex.
    #[inline(never)]
    fn split(&mut self, OpenBlock { primitive, first }: OpenBlock) {
        if primitive.separate_size().is_some_and(|size| (self.pending.vertices.len() - first).is_multiple_of(size)) {
            self.end();
            self.begin(primitive);
        }
    }

    #[inline]
    pub fn end(&mut self) {
        match self.open_block.take() {
            Some(OpenBlock { primitive, first }) => self.pending.connect(primitive, first),
            None => self.errors.note(Error::InvalidOperation("no block has been begun")),
        }
    }

    pub fn evaluate(&mut self, place: Place) {
        let State { current, enabled, grids, .. } = &self.state;
        let mut values = *current;
        let position = Evaluators { maps: &self.maps, enabled, grids }.evaluate(place, &mut values);
        if let Some(position) = position.filter(|_| self.open_block.is_some()) {
            self.pending.push(position, &values);
        }
    }

    pub fn set_material(&mut self, face: Face, param: MaterialParam) {
        let before = self.state.lighting.materials;
        let mut materials = before;
        for side in face.sides() {
            materials[side].set(param);
        }
        if materials == before {
            return;
        }
        match self.open_block {
            Some(OpenBlock { first, .. }) if first < self.pending.vertices.len() => {
                self.pending.materials.push((self.pending.vertices.len(), before));
                self.pending.earlier_indices = self.pending.indices.len();
            }
            // A block with no vertices yet can start again, and the driver can then light it.
            open_block => {
                self.open_block = None;
                self.end_span();
                self.open_block = open_block.map(|block| self.pending.open(block.primitive));
            }
        }
        self.state.lighting.materials = materials;
    }

    pub fn play(&mut self, step: &Step) {
        match *step {
            Step::Begin(primitive) => self.begin(primitive),
            Step::End => self.end(),
            Step::Follow(ref values) => self.state.current.follow(values),
            Step::Vertex(position) => self.vertex(position),
            Step::Material(face, param) => self.set_material(face, param),
            Step::Evaluate(place) => self.evaluate(place),
        }
    }

    #[inline]
    pub fn raster(&self) -> Raster {
        self.visual.restrict(self.state.raster())
    }

    pub fn modelview(&self) -> Mat4 {
        self.matrices[0]
    }

    #[inline]
    pub fn change_matrix(&mut self, change: impl FnOnce(Mat4) -> Mat4) {
        let stack = self.state.stack(self.state.matrix_mode);
        let matrix = change(self.matrices[stack]);
        if matrix != self.matrices[stack] {
            if stack == 0 {
                self.end_span()
            } else {
                self.draw_pending()
            }
            self.matrices[stack] = matrix;
        }
    }

    pub fn push_matrix(&mut self) -> Result<(), Error> {
        let stack = self.state.stack(self.state.matrix_mode);
        if self.matrix_stacks[stack].len() == STACK_DEPTH {
            return Err(Error::StackOverflow("matrix"));
        }
        self.matrix_stacks[stack].push(self.matrices[stack]);
        Ok(())
    }

    pub fn pop_matrix(&mut self) -> Result<(), Error> {
        let mode = self.state.matrix_mode;
        let matrix = self.matrix_stacks[self.state.stack(mode)].pop().ok_or(Error::MatrixStackUnderflow(mode))?;
        self.change_matrix(|_| matrix);
        Ok(())
    }

    pub fn push_attrib(&mut self, groups: Attribs) -> Result<(), Error> {
        if self.attrib_stack.len() == STACK_DEPTH {
            return Err(Error::StackOverflow("attribute"));
        }
        let mut state = self.state.clone();
        state.settle_tracked_colors();
        let units = (0..UNITS).filter(|_| groups.intersects(Attribs::TEXTURE));
        let bound = units.flat_map(|unit| TextureTarget::ALL.map(|target| self.texture_of(unit, target)));
        let parameters = bound.map(|texture| (texture.clone(), texture.parameters())).collect();
        self.attrib_stack.push(Saved { groups, state, parameters });
        Ok(())
    }

    pub fn pop_attrib(&mut self) -> Result<(), Error> {
        let Saved { groups, state, parameters } = self.attrib_stack.pop().ok_or(Error::AttribStackUnderflow)?;
        self.draw_pending();
        self.state.restore(state, groups);
        for (texture, parameters) in parameters {
            texture.set_parameters(parameters);
        }
        self.choose_buffers();
        Ok(())
    }

    pub(super) fn texture_of(&self, unit: usize, target: TextureTarget) -> &Texture {
        let bound = &self.state.texturing.units[unit].bound[target as usize];
        bound.as_ref().unwrap_or(&self.default_textures[target as usize])
    }
}

/// Selection and feedback.
impl Machine {
    pub fn is_capturing(&self) -> bool {
        self.capture.is_some()
    }

    pub(super) fn render_mode(&self) -> RenderMode {
        match self.capture {
            None => RenderMode::Render,
            Some(Capture::Select(_)) => RenderMode::Select,
            Some(Capture::Feedback(_)) => RenderMode::Feedback,
        }
    }

    pub(super) fn change_names(&mut self, change: NameChange) -> Result<(), Error> {
        if self.render_mode() == RenderMode::Select {
            self.draw_pending();
        }
        let Some(Capture::Select(selection)) = &mut self.capture else { return Ok(()) };
        let is_empty = selection.names.is_empty();
        match change {
            NameChange::Pop if is_empty => return Err(Error::NameStackUnderflow),
            NameChange::Push(_) if selection.names.len() == STACK_DEPTH => return Err(Error::StackOverflow("name")),
            NameChange::Load(_) => allow(!is_empty, "the name stack is empty; push_name comes first")?,
            _ => {}
        }
        selection.record();
        match change {
            NameChange::Clear => selection.names.clear(),
            NameChange::Push(name) => selection.names.push(name),
            NameChange::Pop => _ = selection.names.pop(),
            NameChange::Load(name) => {
                selection.names.pop();
                selection.names.push(name);
            }
        }
        Ok(())
    }

    /// Adds a token, if that is what the mode asks for.
    pub(super) fn feed_back(&mut self, token: Token) {
        if self.is_capturing() {
            self.draw_pending();
        }
        if let Some(Capture::Feedback(tokens)) = &mut self.capture {
            tokens.push(token);
        }
    }
}
