//! An OpenGL context, or several that share their objects.

use std::cell::{Cell, OnceCell, RefCell};
#[cfg(not(target_family = "wasm"))]
use std::ffi::{CStr, c_void};
use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;

use super::{Caps, DriverResult, Raster, Rectangle, Side};
use crate::image::Image;

pub(crate) struct Device {
    gl: Arc<glow::Context>,
    /// Makes the context current. For a context of ours, it also keeps it alive.
    activate: Box<dyn Fn()>,
    /// What OpenGL is known to be set to.
    pub(super) raster: Cell<Option<Raster>>,
    pub(super) program: Cell<Option<glow::Program>>,
    /// The samples of the bound target that lie along one side of a pixel, where it is supersampled; else 1.
    pub scale: Cell<i32>,
    pub caps: Caps,
    /// `glLogicOp`, which glow leaves out. Only a desktop context of ours has it.
    pub logic_op: OnceCell<unsafe extern "system" fn(u32)>,
    /// The number of the context in use, and of the last that was added.
    pub(super) context: Cell<u32>,
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    last_context: Cell<u32>,
    /// The indices that have been drawn since the last flush.
    pub(super) unflushed: Cell<usize>,
    /// Each waits for its own context, as no other can delete it.
    pub(super) unused_array_objects: RefCell<Vec<(u32, glow::VertexArray)>>,
}

impl Device {
    /// # Safety
    /// The context of `gl` must be current on this thread whenever `activate` has returned.
    pub unsafe fn new(gl: Arc<glow::Context>, activate: Box<dyn Fn()>) -> DriverResult<Rc<Self>> {
        activate();
        // SAFETY: the context is current.
        let caps = unsafe { Caps::of(&gl)? };
        let (raster, program, logic_op, context, last_context, unflushed, unused_array_objects) = Default::default();
        let scale = Cell::new(1);
        Ok(Rc::new(Self {
            gl,
            activate,
            raster,
            program,
            scale,
            caps,
            logic_op,
            context,
            last_context,
            unflushed,
            unused_array_objects,
        }))
    }

    /// As [`new`](Self::new), from the addresses of the functions.
    ///
    /// # Safety
    /// Likewise, and the context must be current now.
    #[cfg(not(target_family = "wasm"))]
    pub unsafe fn load(lookup: &dyn Fn(&CStr) -> *const c_void, activate: Box<dyn Fn()>) -> DriverResult<Rc<Self>> {
        // SAFETY: the caller's promise. The address of `glLogicOp` is null, or that of a function with this signature.
        unsafe {
            let device = Self::new(Arc::new(glow::Context::from_loader_function_cstr(lookup)), activate)?;
            let logic_op =
                std::mem::transmute::<*const c_void, Option<unsafe extern "system" fn(u32)>>(lookup(c"glLogicOp"));
            if let Some(function) = logic_op.filter(|_| device.caps.has_logic_op) {
                device.logic_op.get_or_init(|| function);
            }
            Ok(device)
        }
    }

    /// Numbers a further context, which is current.
    #[cfg(not(target_family = "wasm"))]
    pub fn add_context(&self) -> u32 {
        self.last_context.update(|last| last + 1);
        self.switch_to(self.last_context.get());
        self.context.get()
    }

    /// Says which context is current.
    #[cfg(not(target_family = "wasm"))]
    #[inline]
    pub fn switch_to(&self, context: u32) {
        if self.context.replace(context) != context {
            self.raster.set(None);
            self.program.set(None);
            self.delete_unused_array_objects();
        }
    }

    pub(super) fn delete_unused_array_objects(&self) {
        let mut unused = self.unused_array_objects.borrow_mut();
        for (_, handle) in unused.extract_if(.., |(owner, _)| *owner == self.context.get()) {
            // SAFETY: see the module.
            unsafe { self.gl().delete_vertex_array(handle) }
        }
    }

    /// Chooses whether the back and the front of the window's own framebuffer are drawn into, and which is read.
    pub fn choose_window_buffers(&self, drawn: [bool; 2], read: Side) {
        let drawn = match drawn {
            [true, true] => glow::FRONT_AND_BACK,
            [false, true] => glow::FRONT,
            // The colour mask keeps anything from being drawn into neither.
            [_, false] => glow::BACK,
        };
        // SAFETY: see the module.
        unsafe {
            self.gl().draw_buffer(drawn);
            self.gl().read_buffer(if read == Side::Front { glow::FRONT } else { glow::BACK });
        }
    }

    pub(super) fn gl(&self) -> &glow::Context {
        (self.activate)();
        &self.gl
    }

    /// For a call of the window system's own, as another window's context may be current.
    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    pub fn make_current(&self) {
        (self.activate)();
    }

    /// Lets other code use the context: nothing of ours stays bound, and no state is assumed afterwards.
    pub fn release(&self) {
        let gl = self.gl();
        self.raster.set(None);
        self.program.set(None);
        self.unflushed.set(0);
        // SAFETY: see the module.
        unsafe {
            gl.use_program(None);
            gl.bind_vertex_array(None);
            gl.bind_buffer(glow::ARRAY_BUFFER, None);
            if self.caps.has_switches {
                gl.disable(glow::PROGRAM_POINT_SIZE);
            }
            if self.logic_op.get().is_some() {
                gl.disable(glow::COLOR_LOGIC_OP);
            }
            gl.active_texture(glow::TEXTURE0);
            gl.flush();
        }
    }

    pub fn finish(&self) {
        // SAFETY: see the module.
        unsafe { self.gl().finish() }
    }

    /// Fails if the driver has run out of memory since this was last called. What it was given is then incomplete.
    pub fn check_memory(&self) -> DriverResult<()> {
        /// A driver holds one flag for each kind of error, and a lost context repeats its own for ever.
        const MAX_ERRORS: usize = 8;

        // SAFETY: see the module.
        let errors = std::iter::repeat_with(|| unsafe { self.gl().get_error() }).take(MAX_ERRORS);
        match errors.take_while(|&error| error != glow::NO_ERROR).filter(|&it| it == glow::OUT_OF_MEMORY).count() {
            0 => Ok(()),
            _ => Err("the driver is out of memory".into()),
        }
    }

    /// The samples in each pixel of what is being drawn into; 0 unless it is multisampled.
    pub fn samples(&self) -> u32 {
        // SAFETY: see the module.
        unsafe { self.gl().get_parameter_i32(glow::SAMPLES) as u32 }
    }

    pub fn is_multisampled(&self) -> bool {
        self.samples() != 0
    }

    /// Runs an action, and then binds again the framebuffers that were bound.
    pub(super) fn keeping_bindings<T>(&self, action: impl FnOnce(Option<glow::Framebuffer>) -> T) -> T {
        let gl = self.gl();
        // SAFETY: see the module.
        unsafe {
            let drawn = gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING);
            let read = gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING);
            let result = action(drawn);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, drawn);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, read);
            result
        }
    }

    pub fn viewport(&self) -> Rectangle {
        let mut viewport = [0; 4];
        // SAFETY: the viewport is four integers.
        unsafe { self.gl().get_parameter_i32_slice(glow::VIEWPORT, &mut viewport) };
        viewport
    }

    /// Clears the buffers that are given a value, within the scissor box and the write masks.
    pub fn clear(&self, color: Option<[f32; 4]>, depth: Option<f32>, stencil: Option<u8>) {
        let gl = self.gl();
        let mut buffers = 0;
        // SAFETY: see the module.
        unsafe {
            if let Some([red, green, blue, alpha]) = color {
                gl.clear_color(red, green, blue, alpha);
                buffers |= glow::COLOR_BUFFER_BIT;
            }
            if let Some(depth) = depth {
                gl.clear_depth(depth.into());
                buffers |= glow::DEPTH_BUFFER_BIT;
            }
            if let Some(stencil) = stencil {
                gl.clear_stencil(stencil.into());
                buffers |= glow::STENCIL_BUFFER_BIT;
            }
            gl.clear(buffers);
        }
    }

    /// Reads from the framebuffer that is bound for reading.
    pub fn read_pixels(&self, area @ [.., width, height]: Rectangle) -> Image {
        let mut pixels = image::RgbaImage::new(width as u32, height as u32);
        self.read(area, glow::RGBA, glow::UNSIGNED_BYTE, &mut pixels);
        let mut image = Image(pixels);
        image.flip();
        image
    }

    /// Depths from 0 to `u32::MAX`, bottom row first. They are undefined outside the framebuffer.
    pub fn read_depths(&self, area: Rectangle) -> Vec<u32> {
        self.read_words(area, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT)
    }

    pub(super) fn read_words(&self, area @ [.., width, height]: Rectangle, format: u32, kind: u32) -> Vec<u32> {
        let mut words = vec![0; width as usize * height as usize];
        self.read(area, format, kind, bytemuck::cast_slice_mut(&mut words));
        words
    }

    /// For formats of four bytes a pixel.
    pub(super) fn read(&self, [x, y, width, height]: Rectangle, format: u32, kind: u32, bytes: &mut [u8]) {
        assert_eq!(bytes.len(), 4 * width as usize * height as usize);
        let gl = self.gl();
        // SAFETY: with these settings the rows are tightly packed, and so fill `bytes` exactly.
        unsafe {
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
            for setting in [glow::PACK_ROW_LENGTH, glow::PACK_SKIP_ROWS, glow::PACK_SKIP_PIXELS] {
                gl.pixel_store_i32(setting, 0);
            }
            gl.read_pixels(x, y, width, height, format, kind, glow::PixelPackData::Slice(Some(bytes)));
        }
    }
}
