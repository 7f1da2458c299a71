//! GLM's functions that use OpenGL.

use std::io;
use std::path::Path;

use super::algorithms::{self, DrawCommand, VertexCall};
use super::dialect::Dialect;
use super::images::TextureSettings;
use super::mode::Mode;
use super::model::Model;
use super::storage::Storage;
use crate::glu;
use crate::legacy::*;
use crate::source::File;

impl Dialect {
    /// Makes a texture as this dialect does, and leaves it bound. It also gives the size that the dialect reports.
    #[doc(alias = "glmLoadTexture")]
    pub fn load_texture(
        self,
        gl: &mut Context,
        path: impl AsRef<Path>,
        settings: TextureSettings,
    ) -> io::Result<(Texture, [f32; 2])> {
        self.upload(gl, &path.as_ref().to_owned().into(), settings)
    }

    fn upload(self, gl: &mut Context, file: &File, settings: TextureSettings) -> io::Result<(Texture, [f32; 2])> {
        const TARGET: TextureTarget = TextureTarget::Texture2d;
        let (image, reported) = self.read_texture(file, gl.get(get::MAX_TEXTURE_SIZE))?;
        let texture = gl.gen_texture(TARGET);
        gl.bind_texture(&texture);
        let wrap = if settings.repeat { Wrap::Repeat } else { Wrap::Clamp };
        let filter = if settings.filtering { Filter::Linear } else { Filter::Nearest };
        let min_filter = TexParam::MinFilter(filter, settings.mipmaps.then_some(filter));
        for param in [TexParam::WrapS(wrap), TexParam::WrapT(wrap), TexParam::MagFilter(filter), min_filter] {
            gl.tex_parameter(TARGET, param);
        }
        let format = if settings.alpha { InternalFormat::Rgba } else { InternalFormat::Rgb };
        let layout = PixelLayout::new([image.width(), image.height()], PixelFormat::Rgba);
        if settings.mipmaps && self != Self::Devernay {
            glu::build_mipmaps(gl, TARGET, format, layout, image.pixels().as_flattened()).map_err(io::Error::other)?;
        } else {
            gl.tex_image(TARGET, 0, format, false, layout, image.pixels().as_flattened());
            if settings.mipmaps {
                gl.generate_mipmaps(TARGET);
            }
        }
        Ok((texture, reported))
    }
}

impl Model {
    /// Loads the model's textures, which in C is part of reading it. One that fails gives a warning.
    pub fn load_textures(&mut self, gl: &mut Context) {
        for index in 0..self.textures.len() {
            let Some(file) = &self.textures[index].file else { continue };
            match self.dialect.upload(gl, file, TextureSettings::default()) {
                Ok((texture, size)) => (self.textures[index].id, self.textures[index].size) = (Some(texture), size),
                Err(cause) => self.warn("glmLoadTexture", format_args!("{file}: {cause}")),
            }
        }
    }

    /// Draws the model as it now is, and leaves the state that GLM does. What a mode cannot have gives a warning.
    #[doc(alias = "glmDraw")]
    pub fn draw(&self, gl: &mut Context, mode: Mode) -> Result<(), Error> {
        self.draw_only(gl, mode, None)
    }

    /// Draws one group: Carean's `glmDraw` with a name.
    pub fn draw_group(&self, gl: &mut Context, mode: Mode, name: impl AsRef<[u8]>) -> Result<(), Error> {
        self.draw_only(gl, mode, Some(name.as_ref()))
    }

    /// Records [`draw`](Self::draw) in a list, which is far quicker to call.
    #[doc(alias = "glmList")]
    pub fn list(&self, gl: &mut Context, mode: Mode) -> Result<DisplayList, Error> {
        gl.new_list(|gl| self.draw(gl, mode))
    }

    fn draw_only(&self, gl: &mut Context, mode: Mode, only_group: Option<&[u8]>) -> Result<(), Error> {
        let mut result = Ok(());
        algorithms::draw(self, mode, only_group, |command| {
            if let Err(error) = execute(gl, self, command) {
                result = Err(error);
            }
        });
        result
    }
}

fn execute(gl: &mut Context, model: &Model, command: DrawCommand<Model>) -> Result<(), Error> {
    match command {
        DrawCommand::ColorMaterial(is_on) => gl.set_enabled(Capability::ColorMaterial, is_on),
        DrawCommand::Texturing(is_on) => {
            gl.set_enabled(Capability::Texture2d, is_on);
            if is_on {
                gl.tex_env(TexEnv::Modulate);
            }
        }
        DrawCommand::TwoSided(is_on) => gl.light_model(LightModel::TwoSide(is_on)),
        DrawCommand::Blending(is_on) => {
            gl.set_enabled(Capability::Blend, is_on);
            gl.depth_mask(!is_on);
            if is_on {
                gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::One);
            }
        }
        DrawCommand::Material(it) => {
            use MaterialParam::*;
            for param in [Ambient(it.ambient), Diffuse(it.diffuse), Specular(it.specular), Shininess(it.shininess)] {
                gl.material(Face::FrontAndBack, param);
            }
        }
        DrawCommand::PushTranslation(offset) => {
            gl.push_matrix();
            gl.translate(offset);
        }
        DrawCommand::PopMatrix => gl.pop_matrix()?,
        DrawCommand::Color(color) => gl.color(color),
        DrawCommand::BindTexture(index) => {
            gl.bind_texture(model.textures.get(index as usize).and_then(|it| it.id.as_ref()))
        }
        DrawCommand::Triangles(triangles) => {
            let mut block = gl.begin(Primitive::Triangles);
            triangles.send(|call| {
                match call {
                    VertexCall::Normal(normal) => block.normal(*normal),
                    VertexCall::TexCoord(texcoord) => block.tex_coord(texcoord),
                    VertexCall::Vertex(position) => block.vertex(*position),
                };
            });
            block.end();
        }
    }
    Ok(())
}
