//! egui's triangles, in immediate mode.

use std::collections::HashMap;

use egui::epaint::{self, ClippedPrimitive, ImageData, ImageDelta};
use egui::{TextureId, TexturesDelta};

use crate::legacy::{
    Attribs, BlendFactor, Capability, Context, Error, MatrixMode, PixelFormat, PixelLayout, Primitive, Texture,
};
use crate::viewer::draw::stage::plain_options;

#[derive(Default)]
pub struct Textures(HashMap<TextureId, Texture>);

impl Textures {
    pub fn paint(
        &mut self,
        gl: &mut Context,
        changes: &mut TexturesDelta,
        meshes: &[ClippedPrimitive],
        [width, height]: [u32; 2],
        scale: f32,
    ) -> Result<(), Error> {
        let (set, freed) = (std::mem::take(&mut changes.set), std::mem::take(&mut changes.free));
        for (id, deltas) in set {
            deltas.iter().try_for_each(|delta| self.update(gl, id, delta))?;
        }
        gl.push_attrib(Attribs::ALL);
        gl.viewport(0, 0, width, height);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.ortho_2d(0.0, width as f32 / scale, height as f32 / scale, 0.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        for it in [Capability::Blend, Capability::ScissorTest, Capability::Texture2d] {
            gl.enable(it);
        }
        // egui's colours are multiplied by their alpha already.
        gl.blend_func(BlendFactor::One, BlendFactor::OneMinusSrcAlpha);
        for ClippedPrimitive { clip_rect, primitive } in meshes {
            let epaint::Primitive::Mesh(mesh) = primitive else { continue };
            let (min, max) = ((clip_rect.min * scale).round().max(egui::Pos2::ZERO), (clip_rect.max * scale).round());
            let max = max.min(egui::pos2(width as f32, height as f32));
            gl.scissor(min.x as i32, height as i32 - max.y as i32, (max.x - min.x) as u32, (max.y - min.y) as u32);
            gl.bind_texture(self.0.get(&mesh.texture_id));
            let mut triangles = gl.begin(Primitive::Triangles);
            for epaint::Vertex { pos, uv, color } in mesh.indices.iter().map(|&index| mesh.vertices[index as usize]) {
                triangles.color4(color.to_normalized_gamma_f32()).tex_coord([uv.x, uv.y]).vertex2([pos.x, pos.y]);
            }
        }
        self.0.retain(|id, _| !freed.contains(id));
        gl.pop_attrib()
    }

    fn update(&mut self, gl: &mut Context, id: TextureId, delta: &ImageDelta) -> Result<(), Error> {
        let ImageData::Color(image) = &delta.image;
        let (size, texels) = (image.resolution().map(|length| length as u32), image.as_raw());
        match delta.pos.zip(self.0.get(&id)) {
            Some((offset, texture)) => {
                let layout = PixelLayout::new(size, PixelFormat::Rgba);
                gl.push_attrib(Attribs::TEXTURE);
                gl.bind_texture(texture);
                gl.tex_sub_image(texture.target(), 0, offset.map(|at| at as i32), layout, texels);
                gl.pop_attrib()
            }
            None => {
                self.0.insert(id, gl.tex_image_2d(size, PixelFormat::Rgba, texels, plain_options())?);
                Ok(())
            }
        }
    }
}
