//! An OpenGL context, and what it can do.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;

use super::{DriverResult, Raster, Rectangle};
use crate::image::Image;

pub(crate) struct Device {
    gl: Arc<glow::Context>,
    /// Makes the context current. For a context of ours, it also keeps it alive.
    activate: Box<dyn Fn()>,
    /// What OpenGL is known to be set to.
    pub(super) raster: Cell<Option<Raster>>,
    pub(super) program: Cell<Option<glow::Program>>,
    pub is_core: bool,
    pub renderer: String,
    pub max_texture_size: u32,
}

impl Device {
    /// # Safety
    /// The context of `gl` must be current on this thread whenever `activate` has returned.
    pub unsafe fn new(gl: Arc<glow::Context>, activate: Box<dyn Fn()>) -> DriverResult<Rc<Self>> {
        let version = gl.version();
        if version.is_embedded || (version.major, version.minor) < (3, 3) {
            let kind = if version.is_embedded { " ES" } else { "" };
            return Err(format!("OpenGL 3.3 is needed, and this is OpenGL{kind} {}.{}", version.major, version.minor));
        }
        activate();
        // SAFETY: the context is current, and these are plain queries.
        let (profile, renderer, max_texture_size) = unsafe {
            let integer = |name| gl.get_parameter_i32(name) as u32;
            (
                integer(glow::CONTEXT_PROFILE_MASK),
                gl.get_parameter_string(glow::RENDERER),
                integer(glow::MAX_TEXTURE_SIZE),
            )
        };
        let is_core = profile & glow::CONTEXT_CORE_PROFILE_BIT != 0;
        let (raster, program) = Default::default();
        Ok(Rc::new(Self { gl, activate, raster, program, is_core, renderer, max_texture_size }))
    }

    pub(super) fn gl(&self) -> &glow::Context {
        (self.activate)();
        &self.gl
    }

    /// Lets other code use the context: nothing of ours stays bound, and no state is assumed afterwards.
    pub fn release(&self) {
        let gl = self.gl();
        self.raster.set(None);
        self.program.set(None);
        // SAFETY: see the module.
        unsafe {
            gl.use_program(None);
            gl.bind_vertex_array(None);
            gl.bind_buffer(glow::ARRAY_BUFFER, None);
            gl.disable(glow::PROGRAM_POINT_SIZE);
            gl.active_texture(glow::TEXTURE0);
            gl.flush();
        }
    }

    pub fn finish(&self) {
        // SAFETY: see the module.
        unsafe { self.gl().finish() }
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
    pub fn read_pixels(&self, [x, y, width, height]: Rectangle) -> Image {
        let gl = self.gl();
        let mut pixels = image::RgbaImage::new(width as u32, height as u32);
        // SAFETY: with these settings the rows are tightly packed, and so fill `pixels` exactly.
        unsafe {
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
            for setting in [glow::PACK_ROW_LENGTH, glow::PACK_SKIP_ROWS, glow::PACK_SKIP_PIXELS] {
                gl.pixel_store_i32(setting, 0);
            }
            let data = glow::PixelPackData::Slice(Some(&mut pixels));
            gl.read_pixels(x, y, width, height, glow::RGBA, glow::UNSIGNED_BYTE, data);
        }
        let mut image = Image(pixels);
        image.flip();
        image
    }
}
