//! Transforms and lights one vertex, as `vertex.glsl` and `lighting.glsl` do.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use crate::legacy::finished::Finished;
use crate::legacy::lighting::FaceMaterial;
use crate::legacy::machine::Machine;
use crate::legacy::shading::DrawOptions;
use crate::legacy::state::State;
use crate::legacy::vertex::{Current, UNITS};
use crate::legacy::{Capability, RenderMode, TexCoord, TexGen};

/// The state for one draw. It is a copy, since drawing finished vertices changes the machine's.
pub(super) struct Stage {
    pub state: State,
    pub to_clip: Mat4,
    matrices: [Mat4; 2 + UNITS],
    normal_matrix: Mat3,
    /// The clip planes, in object coordinates.
    planes: Vec<Vec4>,
    pub view_planes: usize,
    pub mode: RenderMode,
    pub derives_normals: bool,
    has_custom_textures: bool,
}

impl Stage {
    pub fn new(machine @ Machine { state, matrices, .. }: &Machine, options: &DrawOptions) -> Self {
        let [modelview, projection, ..] = *matrices;
        let axes = if state.is_enabled(Capability::DepthClamp) { 2 } else { 3 };
        Self {
            state: state.clone(),
            to_clip: projection * modelview,
            matrices: *matrices,
            normal_matrix: state.normal_matrix(modelview),
            planes: state.active_clip_planes().map(|plane| modelview.transpose() * plane).collect(),
            view_planes: 2 * axes,
            mode: machine.render_mode(),
            derives_normals: options.shading_key().derives_normals,
            has_custom_textures: options.shading_key().has_textures,
        }
    }

    /// How far a position is inside each side of the view, and then each clip plane.
    pub fn distances(&self, position: Vec4) -> impl Iterator<Item = f32> {
        let clip = self.to_clip * position;
        let sides = (0..self.view_planes).map(move |side| clip.w + [1.0, -1.0][side % 2] * clip[side / 2]);
        sides.chain(self.planes.iter().map(move |plane| plane.dot(position)))
    }

    pub fn half_viewport(&self) -> Vec2 {
        Vec2::new(self.state.viewport[2] as f32, self.state.viewport[3] as f32) / 2.0
    }

    pub fn in_window(&self, clip: Vec4) -> Vec3 {
        let ([x, y, ..], [near, far]) = (self.state.viewport, self.state.depth_range.map(|it| it.clamp(0.0, 1.0)));
        let half = self.half_viewport().extend((far - near) / 2.0);
        clip.truncate() / clip.w * half + (Vec3::new(x as f32, y as f32, near) + half)
    }

    pub fn finish(&self, position: Vec4, values: &Current, side: usize, materials: &[FaceMaterial; 2]) -> Finished {
        let (state, eye) = (&self.state, self.matrices[0] * position);
        let mut normal = self.normal_matrix * Vec3::from(values.normal);
        if state.is_enabled(Capability::Normalize) || self.derives_normals {
            normal = normal.normalize_or_zero();
        }
        let (color, secondary) = if state.is_enabled(Capability::Lighting) {
            let material = materials[side].tracking(state.tracked_colors() >> (4 * side), values.color.into());
            self.light(eye.truncate() / eye.w, if side == 0 { normal } else { -normal }, &material)
        } else {
            (values.color.into(), Vec3::ZERO)
        };
        let texcoord = |unit: usize| {
            let given = values.texcoord_of(unit);
            let generated = TexCoord::ALL.map(|axis| match state.generator(unit, axis) {
                None => given[axis as usize],
                Some(TexGen::ObjectLinear(plane)) => position.dot(plane.into()),
                Some(TexGen::EyeLinear(plane)) => eye.dot(plane.into()),
                Some(TexGen::SphereMap) => {
                    let view = eye.truncate().normalize_or_zero();
                    let reflected = view - 2.0 * view.dot(normal) * normal;
                    reflected[axis as usize] / (2.0 * (reflected + Vec3::Z).length()) + 0.5
                }
            });
            self.matrices[2 + unit] * Vec4::from(generated)
        };
        Finished {
            clip: self.to_clip * position,
            color: color.clamp(Vec4::ZERO, Vec4::ONE),
            secondary: secondary.clamp(Vec3::ZERO, Vec3::ONE),
            texcoords: std::array::from_fn(texcoord),
            distance: eye.z,
        }
    }

    /// The primary colour, and the secondary.
    fn light(&self, position: Vec3, normal: Vec3, material: &FaceMaterial) -> (Vec4, Vec3) {
        let lighting = &self.state.lighting;
        let to_eye = if lighting.local_viewer { -position.normalize_or_zero() } else { Vec3::Z };
        let (mut ambient, mut diffuse, mut specular) = (lighting.ambient, Vec4::ZERO, Vec4::ZERO);
        for light in self.state.active_lights() {
            let (mut to_light, mut strength) = (light.place(), 1.0);
            if light.position.w != 0.0 {
                let range = to_light.distance(position);
                to_light = (to_light - position) / range;
                strength /= Vec3::from(light.attenuation).dot(Vec3::new(1.0, range, range * range));
            }
            if light.spot_cutoff != 180.0 {
                let alignment = -to_light.dot(light.spot_direction.normalize_or_zero());
                strength *= if alignment >= light.spot_cosine() { alignment.powf(light.spot_exponent) } else { 0.0 };
            }
            ambient += strength * light.ambient;
            let incidence = normal.dot(to_light);
            if incidence > 0.0 {
                let alignment = normal.dot((to_light + to_eye).normalize_or_zero()).max(0.0);
                diffuse += strength * incidence * light.diffuse;
                specular += strength * alignment.powf(material.shininess) * light.specular;
            }
        }
        let [ambient_color, diffuse_color, specular_color, emission] = material.colors;
        // A custom shading adds the emission after its textures.
        let primary = ambient * ambient_color
            + diffuse * diffuse_color
            + if self.has_custom_textures { Vec4::ZERO } else { emission };
        match (lighting.separate_specular || self.has_custom_textures, specular * specular_color) {
            (true, highlight) => (primary.with_w(diffuse_color.w), highlight.truncate()),
            (false, highlight) => ((primary + highlight).with_w(diffuse_color.w), Vec3::ZERO),
        }
    }
}
