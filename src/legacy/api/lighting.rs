//! Lights, materials and fog.

use glam::{Mat3, Vec3, Vec4};

use crate::legacy::lighting::LightProperties;
use crate::legacy::{
    Capability, ColorMaterial, Context, Error, Face, Fog, Light, LightModel, LightParam, MaterialParam, ShadeModel,
};

/// # Lighting and fog
impl Context {
    /// Sets a property of a light.
    #[doc(alias = "glLight", alias = "glLightf", alias = "glLightfv")]
    pub fn light(&mut self, light: Light, param: LightParam) {
        let at = light as usize;
        match param {
            LightParam::Ambient(color) => self.set_light(light, |light| &mut light.ambient, color.into()),
            LightParam::Diffuse(color) => self.set_light(light, |light| &mut light.diffuse, color.into()),
            LightParam::Specular(color) => self.set_light(light, |light| &mut light.specular, color.into()),
            LightParam::Position(position) => self.run(move |machine| {
                machine
                    .set(|state| &mut state.lighting.lights[at].position, machine.modelview() * Vec4::from(position));
            }),
            LightParam::SpotDirection(direction) => self.run(move |machine| {
                let direction = Mat3::from_mat4(machine.modelview()) * Vec3::from(direction);
                machine.set(|state| &mut state.lighting.lights[at].spot_direction, direction);
            }),
            LightParam::SpotCutoff(degrees) => {
                if self.require((0.0..=90.0).contains(&degrees) || degrees == 180.0, "a spot cutoff is 0 to 90, or 180")
                {
                    self.set_light(light, |light| &mut light.spot_cutoff, degrees);
                }
            }
            LightParam::SpotExponent(exponent) => {
                if self.require(exponent <= self.max_exponent(), "the spot exponent is out of range") {
                    self.set_falloff(light, |light| &mut light.spot_exponent, exponent);
                }
            }
            LightParam::ConstantAttenuation(factor) => {
                self.set_falloff(light, |light| &mut light.attenuation[0], factor)
            }
            LightParam::LinearAttenuation(factor) => self.set_falloff(light, |light| &mut light.attenuation[1], factor),
            LightParam::QuadraticAttenuation(factor) => {
                self.set_falloff(light, |light| &mut light.attenuation[2], factor)
            }
        }
    }

    fn set_light<T: Copy + PartialEq + 'static>(
        &mut self,
        light: Light,
        field: fn(&mut LightProperties) -> &mut T,
        value: T,
    ) {
        self.set(move |state| field(&mut state.lighting.lights[light as usize]), value);
    }

    fn set_falloff(&mut self, light: Light, field: fn(&mut LightProperties) -> &mut f32, value: f32) {
        if self.require(value >= 0.0, "attenuation and spot exponents cannot be negative") {
            self.set_light(light, field, value);
        }
    }

    /// Sets a property of the lighting as a whole.
    #[doc(alias = "glLightModel", alias = "glLightModeli", alias = "glLightModelfv")]
    pub fn light_model(&mut self, param: LightModel) {
        match param {
            LightModel::Ambient(color) => self.set(|state| &mut state.lighting.ambient, color.into()),
            LightModel::TwoSide(on) => self.set(|state| &mut state.lighting.two_sided, on),
            LightModel::LocalViewer(on) => self.set(|state| &mut state.lighting.local_viewer, on),
            LightModel::SeparateSpecular(on) => self.set(|state| &mut state.lighting.separate_specular, on),
        }
    }

    /// Sets a property of the front material, the back one, or both.
    #[doc(alias = "glMaterial", alias = "glMaterialf", alias = "glMaterialfv")]
    pub fn material(&mut self, face: Face, param: MaterialParam) {
        if let MaterialParam::Shininess(exponent) = param
            && !self.require((0.0..=self.max_exponent()).contains(&exponent), "the shininess is out of range")
        {
            return;
        }
        match &mut self.recorder {
            Some(recorder) => recorder.set_material(face, param),
            None => self.machine.set_material(face, param),
        }
    }

    /// Chooses what follows the current colour while colour material is enabled.
    #[doc(alias = "glColorMaterial")]
    pub fn color_material(&mut self, face: Face, properties: ColorMaterial) {
        self.settle_tracked_colors();
        self.set(|state| &mut state.lighting.color_material, (face, properties));
    }

    /// Chooses flat or smooth shading.
    #[doc(alias = "glShadeModel")]
    pub fn shade_model(&mut self, model: ShadeModel) {
        self.set(|state| &mut state.lighting.shade_model, self.forced_shade_model.unwrap_or(model));
    }

    /// From now on shades as the variable `WAVELIST_SHADING` says, whatever the program asks for: `flat`, `smooth`, or
    /// `pixel` for lighting at each pixel. It does nothing if that is not set.
    pub fn force_shading_from_environment(&mut self) -> Result<(), Error> {
        let (model, is_per_pixel) = match &*std::env::var_os("WAVELIST_SHADING").unwrap_or_default().to_string_lossy() {
            "" => return Ok(()),
            "flat" => (ShadeModel::Flat, false),
            "smooth" => (ShadeModel::Smooth, false),
            "pixel" => (ShadeModel::Smooth, true),
            other => return Err(Error::UnknownShading(other.into())),
        };
        self.forced_shade_model = Some(model);
        self.shade_model(model);
        self.set_enabled(Capability::PerPixelLighting, is_per_pixel);
        Ok(())
    }

    /// Sets a property of fog.
    #[doc(alias = "glFog", alias = "glFogi", alias = "glFogf", alias = "glFogfv")]
    pub fn fog(&mut self, param: Fog) {
        match param {
            Fog::Mode(mode) => self.set(|state| &mut state.fog.mode, mode),
            Fog::Density(density) => {
                if self.require(density >= 0.0, "fog density cannot be negative") {
                    self.set(|state| &mut state.fog.density, density);
                }
            }
            Fog::Start(start) => self.set(|state| &mut state.fog.start, start),
            Fog::End(end) => self.set(|state| &mut state.fog.end, end),
            Fog::Color(color) => self.set(|state| &mut state.fog.color, Vec4::from(color).clamp(Vec4::ZERO, Vec4::ONE)),
        }
    }
}
