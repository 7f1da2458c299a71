//! The state that OpenGL keeps on the client's side: the pixel store, and pointers to the program's memory.
//!
//! Only C needs it. Rust gives each call a [`PixelLayout`] or [`Arrays`](super::Arrays), which these are turned into.

use std::ffi::c_void;

use super::vertex::UNITS;
use super::{BufferObject, FeedbackType, PixelLayout, ScalarKind, TextureUnit};

/// How pixels lie in the program's memory, on their way in or on their way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "glPixelStore")]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub struct PixelStore {
    pub swap_bytes: bool,
    pub lsb_first: bool,
    pub row_length: u32,
    pub skip_rows: u32,
    pub skip_pixels: u32,
    pub alignment: u32,
}

impl Default for PixelStore {
    fn default() -> Self {
        Self { swap_bytes: false, lsb_first: false, row_length: 0, skip_rows: 0, skip_pixels: 0, alignment: 4 }
    }
}

impl PixelStore {
    /// A layout with these settings.
    pub fn layout(&self, layout: PixelLayout) -> PixelLayout {
        let layout = layout.swap_bytes(self.swap_bytes).lsb_first(self.lsb_first).alignment(self.alignment);
        layout.row_length(self.row_length).skip(self.skip_pixels, self.skip_rows)
    }
}

/// The pixel store of each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelStores {
    /// For pixels that are read back.
    pub pack: PixelStore,
    /// For pixels that are drawn or made a texture.
    pub unpack: PixelStore,
}

/// One of the vertex arrays. That of texture coordinates belongs to [a unit](ClientState::active_texture).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum ClientArray {
    Vertex,
    Normal,
    Color,
    /// It is kept and has no effect, as there is no colour-index mode.
    Index,
    EdgeFlag,
    TextureCoord,
}

/// Where a vertex array lies.
#[derive(Clone)]
pub struct ArrayPointer {
    /// Whether draws use it.
    pub is_enabled: bool,
    /// The numbers in each element.
    pub size: usize,
    /// Their type.
    pub kind: ScalarKind,
    /// The bytes from one element to the next, or 0 if they follow one another.
    pub stride: usize,
    /// The first element, or its offset in `buffer`.
    pub pointer: *const c_void,
    /// The buffer that was bound when the pointer was given.
    pub buffer: Option<BufferObject>,
}

bitflags::bitflags! {
    /// Groups of the client's state to save.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct ClientAttribs: u32 {
        /// Both pixel stores.
        const PIXEL_STORE = 1;
        /// The arrays, their active unit and the bound buffers.
        const VERTEX_ARRAY = 2;
    }
}

/// The state on the client's side. No list records it.
#[derive(Clone)]
pub struct ClientState {
    /// Both pixel stores.
    pub pixel_store: PixelStores,
    /// The unit whose array [`ClientArray::TextureCoord`] stands for.
    #[doc(alias = "glClientActiveTexture")]
    pub active_texture: TextureUnit,
    /// Where hit records go, and how many numbers fit there.
    pub select_buffer: Option<(*mut u32, usize)>,
    /// Likewise for feedback, with the numbers of each vertex.
    pub feedback_buffer: Option<(*mut f32, usize, FeedbackType)>,
    pub(super) arrays: [ArrayPointer; ClientArray::TextureCoord as usize + UNITS],
    /// By target.
    pub(super) buffers: [Option<BufferObject>; 2],
}

impl Default for ClientState {
    fn default() -> Self {
        let array = |place: usize| ArrayPointer {
            is_enabled: false,
            size: [4, 3, 4, 1, 1].get(place).copied().unwrap_or(4),
            kind: if place == ClientArray::EdgeFlag as usize { ScalarKind::U8 } else { ScalarKind::F32 },
            stride: 0,
            pointer: std::ptr::null(),
            buffer: None,
        };
        let (pixel_store, select_buffer, feedback_buffer, buffers) = Default::default();
        let arrays = std::array::from_fn(array);
        Self { pixel_store, active_texture: TextureUnit::T0, select_buffer, feedback_buffer, arrays, buffers }
    }
}

impl ClientState {
    fn place(&self, array: ClientArray) -> usize {
        array as usize + if array == ClientArray::TextureCoord { self.active_texture as usize } else { 0 }
    }

    /// One of the arrays.
    pub fn array(&self, array: ClientArray) -> &ArrayPointer {
        &self.arrays[self.place(array)]
    }

    /// Chooses whether draws use an array.
    #[doc(alias = "glEnableClientState", alias = "glDisableClientState")]
    pub fn set_enabled(&mut self, array: ClientArray, is_enabled: bool) {
        self.arrays[self.place(array)].is_enabled = is_enabled;
    }

    /// Says where an array lies: in the bound buffer, or else in the program's memory.
    #[doc(alias = "glVertexPointer")]
    pub fn set_pointer(
        &mut self,
        array: ClientArray,
        size: usize,
        kind: ScalarKind,
        stride: usize,
        pointer: *const c_void,
    ) {
        let (is_enabled, buffer) = (self.array(array).is_enabled, self.buffers[0].clone());
        self.arrays[self.place(array)] = ArrayPointer { is_enabled, size, kind, stride, pointer, buffer };
    }

    /// The buffer that is bound to a target.
    pub fn buffer(&self, target: super::BufferTarget) -> Option<&BufferObject> {
        self.buffers[target as usize].as_ref()
    }

    pub(super) fn restore(&mut self, saved: Self, groups: ClientAttribs) {
        if groups.contains(ClientAttribs::PIXEL_STORE) {
            self.pixel_store = saved.pixel_store;
        }
        if groups.contains(ClientAttribs::VERTEX_ARRAY) {
            (self.active_texture, self.arrays, self.buffers) = (saved.active_texture, saved.arrays, saved.buffers);
        }
    }
}
