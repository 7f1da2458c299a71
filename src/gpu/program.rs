//! Shader programs.

use std::rc::Rc;

use glam::Vec4;
use glow::HasContext;

use super::{Device, DriverResult};

/// A linked program whose uniforms are arrays of `vec4`.
pub(crate) struct Program {
    device: Rc<Device>,
    handle: glow::Program,
    /// Each uniform that the program uses, with the value that it holds.
    uniforms: Vec<Option<(glow::UniformLocation, Vec<Vec4>)>>,
}

impl Program {
    /// Builds a program. Uniforms are then known by their place in `uniforms`, and samplers use the texture unit of
    /// their place in `samplers`.
    pub fn new(
        device: &Rc<Device>,
        [vertex, fragment]: [&str; 2],
        uniforms: &[&str],
        samplers: &[&str],
    ) -> DriverResult<Self> {
        let gl = device.gl();
        // SAFETY: see the module.
        unsafe {
            let mut program = Self { device: device.clone(), handle: gl.create_program()?, uniforms: Vec::new() };
            for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                let failure = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
                gl.attach_shader(program.handle, shader);
                gl.delete_shader(shader);
                if let Some(log) = failure {
                    return Err(format!("a shader did not compile: {log}"));
                }
            }
            gl.link_program(program.handle);
            if !gl.get_program_link_status(program.handle) {
                return Err(format!("the shaders did not link: {}", gl.get_program_info_log(program.handle)));
            }
            program.bind();
            for (unit, name) in (0..).zip(samplers) {
                gl.uniform_1_i32(gl.get_uniform_location(program.handle, name).as_ref(), unit);
            }
            let locations = uniforms.iter().map(|name| gl.get_uniform_location(program.handle, name));
            program.uniforms = locations.map(|location| location.map(|location| (location, Vec::new()))).collect();
            Ok(program)
        }
    }

    pub fn bind(&self) {
        if self.device.program.replace(Some(self.handle)) != Some(self.handle) {
            // SAFETY: see the module.
            unsafe { self.device.gl().use_program(Some(self.handle)) }
        }
    }

    pub fn uses(&self, uniform: usize) -> bool {
        self.uniforms[uniform].is_some()
    }

    /// Sets a uniform of the bound program, unless it has that value already.
    pub fn set(&mut self, uniform: usize, value: &[Vec4]) {
        if let Some((location, held)) = self.uniforms[uniform].as_mut().filter(|(_, held)| held != value) {
            value.clone_into(held);
            // SAFETY: glow passes the slice with its length.
            unsafe { self.device.gl().uniform_4_f32_slice(Some(location), bytemuck::cast_slice(value)) }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.device.program.set(None);
        // SAFETY: see the module.
        unsafe { self.device.gl().delete_program(self.handle) }
    }
}
