//! Shader programs.

use std::rc::Rc;

use bytemuck::Pod;
use glow::HasContext;

use super::{Device, DriverResult, Texture};

/// A linked program. For each uniform that it uses, it keeps an `S` that says where the value comes from.
pub(crate) struct Program<S> {
    device: Rc<Device>,
    handle: glow::Program,
    uniforms: Vec<Uniform<S>>,
    value: Value,
}

struct Uniform<S> {
    supplier: S,
    location: glow::UniformLocation,
    /// Its type in GLSL.
    kind: u32,
    /// The texture unit, for a sampler.
    unit: usize,
    held: Vec<f32>,
}

/// What a uniform is to be.
#[derive(Default)]
pub(crate) struct Value {
    floats: Vec<f32>,
    unit: usize,
}

impl Value {
    /// Gives a uniform that is made of floats its elements, or their parts.
    pub fn set<T: Pod>(&mut self, parts: impl IntoIterator<Item = T>) {
        for part in parts {
            self.floats.extend_from_slice(bytemuck::cast_slice(&[part]));
        }
    }

    /// Gives a sampler its texture.
    pub fn sample(&mut self, texture: Option<&Texture>) {
        if let Some(texture) = &texture {
            texture.bind(self.unit);
        }
    }
}

impl<S> Program<S> {
    /// Builds a program. Its samplers take the first texture units.
    pub fn new(
        device: &Rc<Device>,
        [vertex, fragment]: [&str; 2],
        supplier: impl Fn(&str) -> Option<S>,
    ) -> DriverResult<Self> {
        let gl = device.gl();
        // SAFETY: see the module.
        unsafe {
            let handle = gl.create_program()?;
            let mut program = Self { device: device.clone(), handle, uniforms: Vec::new(), value: Value::default() };
            for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                let failure = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
                gl.attach_shader(handle, shader);
                gl.delete_shader(shader);
                if let Some(log) = failure {
                    return Err(format!("a shader did not compile: {log}"));
                }
            }
            gl.link_program(handle);
            if !gl.get_program_link_status(handle) {
                return Err(format!("the shaders did not link: {}", gl.get_program_info_log(handle)));
            }
            program.bind(|_, _| ());
            let mut unit = 0;
            for active in (0..gl.get_active_uniforms(handle)).filter_map(|index| gl.get_active_uniform(handle, index)) {
                // Built-in uniforms are listed too, and have no location.
                let Some(location) = gl.get_uniform_location(handle, &active.name) else { continue };
                let name = active.name.trim_end_matches("[0]");
                let supplier = supplier(name).ok_or_else(|| format!("nothing supplies the uniform {name}"))?;
                let uniform = Uniform { supplier, location, kind: active.utype, unit, held: Vec::new() };
                if matches!(uniform.kind, glow::SAMPLER_2D | glow::UNSIGNED_INT_SAMPLER_2D) {
                    gl.uniform_1_i32(Some(&uniform.location), unit as i32);
                    unit += 1;
                }
                program.uniforms.push(uniform);
            }
            Ok(program)
        }
    }

    /// Makes the program current, and sends those of the values from `supply` that it does not have already.
    pub fn bind(&mut self, supply: impl Fn(&S, &mut Value)) {
        let gl = self.device.gl();
        if self.device.program.replace(Some(self.handle)) != Some(self.handle) {
            // SAFETY: see the module.
            unsafe { gl.use_program(Some(self.handle)) }
        }
        for Uniform { supplier, location, kind, unit, held } in &mut self.uniforms {
            self.value.floats.clear();
            self.value.unit = *unit;
            supply(supplier, &mut self.value);
            if *held == self.value.floats {
                continue;
            }
            held.clone_from(&self.value.floats);
            let location = Some(&*location);
            // SAFETY: glow passes each slice with its length.
            unsafe {
                match *kind {
                    glow::FLOAT => gl.uniform_1_f32_slice(location, held),
                    glow::FLOAT_VEC2 => gl.uniform_2_f32_slice(location, held),
                    glow::FLOAT_VEC3 => gl.uniform_3_f32_slice(location, held),
                    glow::FLOAT_MAT3 => gl.uniform_matrix_3_f32_slice(location, false, held),
                    glow::FLOAT_MAT4 => gl.uniform_matrix_4_f32_slice(location, false, held),
                    _ => gl.uniform_4_f32_slice(location, held),
                }
            }
        }
    }
}

impl<S> Drop for Program<S> {
    fn drop(&mut self) {
        self.device.program.set(None);
        // SAFETY: see the module.
        unsafe { self.device.gl().delete_program(self.handle) }
    }
}
