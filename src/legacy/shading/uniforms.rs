//! Where each uniform of the shaders gets its value.

use glam::{Mat3, Mat4, Vec3, Vec4};

use super::inputs::{Inputs, Merged};
use crate::gpu::{Raster, Value};
use crate::indexing::Topology;
use crate::legacy::lighting::{FaceMaterial, LightProperties};
use crate::legacy::span::Span;
use crate::legacy::{FrontFace, PolygonMode, TexGen};

/// Where one uniform gets its value.
pub(super) enum Supplier {
    State(fn(&Inputs, &mut Value)),
    /// The custom shading, which knows it by this number.
    Custom(usize),
}

impl Supplier {
    pub fn find(name: &str, inputs: &Inputs) -> Option<Self> {
        let custom = || inputs.options.shading?.find_uniform(name);
        from_state(name).map(Self::State).or_else(|| custom().map(Self::Custom))
    }

    pub fn supply(&self, inputs: &Inputs, value: &mut Value) {
        match (self, inputs.options.shading) {
            (Self::State(supply), _) => supply(inputs, value),
            (Self::Custom(number), Some(shading)) => shading.set_uniform(*number, value),
            (Self::Custom(_), None) => unreachable!("a program's key has the variant of its shading"),
        }
    }
}

fn from_state(name: &str) -> Option<fn(&Inputs, &mut Value)> {
    Some(match name {
        "u_to_clip" => |it, value| value.set([it.projection() * it.matrices[0]]),
        "u_modelview" => |it, value| value.set([it.matrices[0]]),
        "u_texture_matrices" => |it, value| value.set(it.units(|unit| it.matrices[2 + unit])),
        "u_normal_matrix" => |it, value| value.set([it.state.normal_matrix(it.matrices[0])]),
        "u_spans" => |it, value| value.sample(it.options.merged.map(|merged| merged.table)),
        "u_point_size" => |it, value| value.set([it.point_size() * it.device.scale.get() as f32]),
        "u_clip_planes" => |it, value| value.set(it.state.active_clip_planes()),

        "u_current_normal" => |it, value| value.set(it.state.current.normal),
        "u_current_color" => |it, value| value.set(it.state.current.color),
        "u_current_texcoords" => |it, value| value.set(it.units(|unit| it.state.current.texcoord_of(unit))),

        "u_scene_ambient" => |it, value| value.set([it.state.lighting.ambient.truncate()]),
        "u_ambient" => |it, value| value.set(it.sides(|side| side.colors[0])),
        "u_diffuse" => |it, value| value.set(it.sides(|side| side.colors[1])),
        "u_specular" => |it, value| value.set(it.sides(|side| side.colors[2])),
        "u_emission" => |it, value| value.set(it.sides(|side| side.colors[3])),
        "u_shininess" => |it, value| value.set(it.sides(|side| side.shininess)),
        "u_light_ambient" => |it, value| value.set(it.lights(|light| light.ambient.truncate())),
        "u_light_diffuse" => |it, value| value.set(it.lights(|light| light.diffuse.truncate())),
        "u_light_specular" => |it, value| value.set(it.lights(|light| light.specular.truncate())),
        "u_light_place" => |it, value| value.set(it.lights(LightProperties::place)),
        "u_light_attenuation" => |it, value| value.set(it.lights(|light| light.attenuation)),
        "u_spot_direction" => |it, value| value.set(it.lights(|light| light.spot_direction.normalize_or_zero())),
        "u_spot_cosine" => |it, value| value.set(it.lights(LightProperties::spot_cosine)),
        "u_spot_exponent" => |it, value| value.set(it.lights(|light| light.spot_exponent)),

        "u_texture_0" => |it, value| it.sample_unit(0, value),
        "u_texture_1" => |it, value| it.sample_unit(1, value),
        "u_texture_2" => |it, value| it.sample_unit(2, value),
        "u_texture_3" => |it, value| it.sample_unit(3, value),
        "u_texture_colors" => |it, value| value.set(it.units(|unit| it.state.texturing.units[unit].environment_color)),
        "u_texture_planes" => |it, value| {
            value.set(it.units(|unit| it.state.texturing.units[unit].generators.map(|it| plane(it.in_use()))))
        },
        "u_frame_levels" => |it, value| value.set(it.units(|unit| it.frame(unit)[0])),
        "u_frame_sampling" => |it, value| value.set(it.units(|unit| it.frame(unit)[1])),

        "u_scale" => |it, value| value.set([it.device.scale.get() as f32]),
        "u_picture" => |it, value| value.sample(it.options.picture.as_ref().map(|picture| &*picture.texture)),
        "u_picture_place" => |it, value| value.set(it.options.picture.as_ref().map(|picture| picture.place)),
        "u_stipple" => |it, value| value.set(it.state.polygon_stipple.map(f32::from)),
        "u_below" => |it, value| value.sample(it.below),

        "u_fog_color" => |it, value| value.set([it.state.fog.color.truncate()]),
        "u_fog_density" => |it, value| value.set([it.state.fog.density]),
        "u_fog_end" => |it, value| value.set([it.state.fog.end]),
        "u_fog_scale" => |it, value| value.set([it.fog_scale()]),
        "u_alpha_reference" => |it, value| value.set([it.state.color.alpha_test.1]),

        "u_table" => |it, value| value.sample(it.table.map(|table| &table.texture)),
        "u_viewport_size" => |it, value| value.set(it.raster().viewport[2..].iter().map(|&length| length as f32)),
        "u_line_width" => |it, value| value.set([it.raster().line_width]),
        "u_is_multisampled" => {
            |it, value| value.set([f32::from(it.raster().multisample && it.device.is_multisampled())])
        }
        "u_front_winding" => |it, value| value.set([it.front_winding()]),
        "u_offsets" => |it, value| value.set(it.raster().offsets()),
        "u_fill_offset" => |it, value| value.set(it.fill_offset()),
        "u_depth_range" => |it, value| value.set(it.raster().depth_range),
        _ => return None,
    })
}

fn plane(generator: TexGen) -> [f32; 4] {
    match generator {
        TexGen::ObjectLinear(plane) | TexGen::EyeLinear(plane) => plane,
        TexGen::SphereMap => [0.0; 4],
    }
}

impl Inputs<'_> {
    /// Writes a row for each span, as `whole.glsl` reads it.
    pub fn fill_span_table(&self) {
        let Some(Merged { spans, has_materials, table }) = self.options.merged else { return };
        let (projection, width) = (self.projection(), if has_materials { 20 } else { 11 });
        let mut texels: Vec<Vec4> = Vec::with_capacity(width * spans.len());
        for &Span { modelview, materials: [front, back], .. } in spans {
            let Mat3 { x_axis, y_axis, z_axis } = self.state.normal_matrix(modelview);
            texels.extend_from_slice(bytemuck::cast_slice(&[projection * modelview, modelview]));
            texels.extend([x_axis.extend(0.0), y_axis.extend(0.0), z_axis.extend(0.0)]);
            if has_materials {
                texels.extend_from_slice([front.colors, back.colors].as_flattened());
                texels.push(Vec4::new(front.shininess, back.shininess, 0.0, 0.0));
            }
        }
        table.set_rows(width, &texels);
    }

    fn projection(&self) -> Mat4 {
        self.sprite_shift() * self.matrices[1]
    }

    fn raster(&self) -> Raster {
        self.state.raster().scaled(self.device.scale.get())
    }

    fn front_winding(&self) -> f32 {
        if self.state.polygon.front_face == FrontFace::CounterClockwise { 1.0 } else { -1.0 }
    }

    /// The offset that the driver would add, if the shader did not write the depth.
    fn fill_offset(&self) -> [f32; 2] {
        let is_polygon = self.mesh.topology == Topology::Triangles;
        if is_polygon { self.emulation.remainder(self.raster()).offsets()[2] } else { [0.0; 2] }
    }

    fn sides<T>(&self, property: impl Fn(FaceMaterial) -> T) -> [T; 2] {
        self.state.lighting.materials.map(property)
    }

    fn lights<T>(&self, property: fn(&LightProperties) -> T) -> impl Iterator<Item = T> {
        self.state.active_lights().map(property)
    }

    fn units<T>(&self, property: impl Fn(usize) -> T) -> impl Iterator<Item = T> {
        (0..self.unit_count()).map(property)
    }

    fn sample_unit(&self, unit: usize, value: &mut Value) {
        value.sample(self.textures[unit].as_ref().map(|texture| &*texture.gpu));
    }

    fn frame(&self, unit: usize) -> [Vec4; 2] {
        self.textures[unit].as_ref().and_then(|texture| texture.frame).unwrap_or_default()
    }

    fn fog_scale(&self) -> f32 {
        let fog = self.state.fog;
        if fog.end == fog.start { 1.0 } else { (fog.end - fog.start).recip() }
    }

    /// Sprites have any size, where old points have whole sizes.
    fn point_size(&self) -> f32 {
        let is_native = self.device.caps.has_old_points && self.table.is_none();
        if is_native { self.state.point_size } else { (self.state.point_size - 0.5).ceil().max(1.0) }
    }

    /// An old point that lies between two pixels, as from `glVertex2i`, takes the later one. With this shift in clip
    /// space, so does a sprite.
    fn sprite_shift(&self) -> Mat4 {
        const SUBPIXEL: f32 = 1.0 / 256.0;
        let draws_points = match self.mesh.topology {
            Topology::Triangles => self.state.polygon.modes == [PolygonMode::Point; 2],
            other => other == Topology::Points,
        };
        let [.., width, height] = self.state.viewport.map(|pixels| 2.0 * SUBPIXEL / pixels.max(1) as f32);
        let shift =
            if draws_points && !self.device.caps.has_old_points { Vec3::new(width, height, 0.0) } else { Vec3::ZERO };
        Mat4::from_translation(shift)
    }
}
