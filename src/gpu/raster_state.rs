//! Brings the driver's state in line with a [`Raster`].

use glow::HasContext;

use super::{Device, Face, Raster};

impl Device {
    /// Makes the calls that take OpenGL from its known state to `new`, as far as the driver has them.
    pub fn set_raster(&self, new: &Raster) {
        let new = &new.scaled(self.scale.get());
        let old = self.raster.replace(Some(*new));
        if old.as_ref() == Some(new) {
            return;
        }
        macro_rules! changed {
            ($($field:ident),+) => { old.is_none_or(|old| $(old.$field != new.$field)||+) };
        }
        let (gl, caps) = (self.gl(), &self.caps);
        // SAFETY: see the module. These calls take no pointers.
        unsafe {
            let switch = |capability, on: bool| if on { gl.enable(capability) } else { gl.disable(capability) };
            if old.is_none() {
                caps.has_switches.then(|| gl.enable(glow::PROGRAM_POINT_SIZE));
            }
            if changed!(blend_equations, blend_color) {
                let [red, green, blue, alpha] = new.blend_color;
                gl.blend_equation_separate(new.blend_equations[0] as u32, new.blend_equations[1] as u32);
                gl.blend_color(red, green, blue, alpha);
            }
            if changed!(viewport, depth_range) {
                let [x, y, width, height] = new.viewport;
                gl.viewport(x, y, width, height);
                let [near, far] = new.depth_range.map(f64::from);
                if caps.has_reversed_depth_range {
                    gl.depth_range(near, far);
                } else {
                    // The vertex shader makes up for the order; see `Emulation::reverses_depth`.
                    gl.depth_range(near.min(far), near.max(far));
                }
            }
            if changed!(scissor) {
                switch(glow::SCISSOR_TEST, new.scissor.is_some());
                if let Some([x, y, width, height]) = new.scissor {
                    gl.scissor(x, y, width, height);
                }
            }
            if changed!(blend) {
                switch(glow::BLEND, new.blend.is_some());
                if let Some([source, destination, alpha_source, alpha_destination]) = new.blend {
                    gl.blend_func_separate(source as _, destination as _, alpha_source as _, alpha_destination as _);
                }
            }
            if let Some(set_logic_op) = self.logic_op.get().filter(|_| changed!(logic_op)) {
                switch(glow::COLOR_LOGIC_OP, new.logic_op.is_some());
                if let Some(operation) = new.logic_op {
                    set_logic_op(operation as u32);
                }
            }
            if changed!(depth_test) {
                switch(glow::DEPTH_TEST, new.depth_test.is_some());
                if let Some(comparison) = new.depth_test {
                    gl.depth_func(comparison as u32);
                }
            }
            if changed!(stencil) {
                switch(glow::STENCIL_TEST, new.stencil.is_some());
                for (side, face) in new.stencil.iter().flatten().zip([glow::FRONT, glow::BACK]) {
                    let ((comparison, reference, mask), [fail, depth_fail, pass]) = (side.test, side.actions);
                    gl.stencil_func_separate(face, comparison as u32, reference.into(), mask.into());
                    gl.stencil_op_separate(face, fail as u32, depth_fail as u32, pass as u32);
                }
            }
            if changed!(color_mask, depth_mask, stencil_mask) {
                let [red, green, blue, alpha] = new.color_mask;
                gl.color_mask(red, green, blue, alpha);
                gl.depth_mask(new.depth_mask);
                gl.stencil_mask(new.stencil_mask.into());
            }
            if changed!(cull, front_face) {
                switch(glow::CULL_FACE, new.cull.is_some());
                if let Some(face) = new.cull {
                    gl.cull_face(face as u32);
                }
                gl.front_face(new.front_face as u32);
            }
            if changed!(polygon_offset, offset_applies) {
                gl.polygon_offset(new.polygon_offset[0], new.polygon_offset[1]);
                switch(glow::POLYGON_OFFSET_FILL, new.offset_applies[2]);
            }
            if caps.has_polygon_mode && changed!(polygon_modes, offset_applies, cull) {
                let [front, back] = new.polygon_modes;
                let shown = if new.cull == Some(Face::Front) { back } else { front };
                gl.polygon_mode(glow::FRONT_AND_BACK, shown as u32);
                if back != shown && caps.has_sided_polygon_mode {
                    gl.polygon_mode(glow::BACK, back as u32);
                }
                switch(glow::POLYGON_OFFSET_POINT, new.offset_applies[0]);
                switch(glow::POLYGON_OFFSET_LINE, new.offset_applies[1]);
            }
            if changed!(line_width) {
                gl.line_width(new.line_width.min(caps.max_line_width));
            }
            if caps.has_clip_distances && changed!(clip_plane_count) {
                for plane in 0..6 {
                    switch(glow::CLIP_DISTANCE0 + plane, plane < new.clip_plane_count);
                }
            }
            if changed!(alpha_to_coverage, alpha_to_one, sample_coverage) {
                switch(glow::SAMPLE_ALPHA_TO_COVERAGE, new.alpha_to_coverage);
                caps.has_switches.then(|| switch(glow::SAMPLE_ALPHA_TO_ONE, new.alpha_to_one));
                switch(glow::SAMPLE_COVERAGE, new.sample_coverage.is_some());
                if let Some((share, is_inverted)) = new.sample_coverage {
                    gl.sample_coverage(share, is_inverted);
                }
            }
            if changed!(multisample, depth_clamp) {
                caps.has_switches.then(|| switch(glow::MULTISAMPLE, new.multisample));
                caps.has_depth_clamp.then(|| switch(glow::DEPTH_CLAMP, new.depth_clamp));
            }
        }
    }
}
