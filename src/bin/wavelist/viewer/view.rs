//! One model as it is seen: the camera, the shading, and a display list for each shading used so far.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use wavelist::legacy::{self, Capability, Context, DisplayList, Paint};
use wavelist::model::Normals;

use super::camera::Camera;
use super::stage;
use super::subject::Subject;
use crate::args::{Lighting, Shading, ViewArgs};

pub struct View<'a> {
    subject: &'a Subject,
    pub camera: Camera,
    shading: Shading,
    crease: f32,
    lighting: Lighting,
    lists: HashMap<Shading, DisplayList>,
}

impl<'a> View<'a> {
    pub fn new(subject: &'a Subject, args: &ViewArgs) -> Self {
        let ViewArgs { shading, crease, lighting, .. } = *args;
        Self { subject, camera: Camera::default(), shading, crease, lighting, lists: HashMap::new() }
    }

    pub fn reset_camera(&mut self, [width, height]: [u32; 2]) {
        self.camera = Camera::default();
        self.camera.frame(self.subject.staged_points(), width as f32 / height as f32);
    }

    /// Changes to whichever of flat and smooth is not on show.
    pub fn toggle_shading(&mut self) {
        let model = self.subject.model();
        let file_is_flat = model.normals().is_empty() && model.parts().all(|part| part.smoothing_group() == 0);
        let is_flat = self.shading == Shading::Flat || (self.shading == Shading::File && file_is_flat);
        self.shading = if is_flat { Shading::Smooth } else { Shading::Flat };
    }

    pub fn draw(&mut self, gl: &mut Context, [width, height]: [u32; 2]) -> Result<(), legacy::Error> {
        let (subject, is_lit_per_pixel) = (self.subject, self.lighting == Lighting::Pixel);
        let list = match self.lists.entry(self.shading) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let normals = match self.shading {
                    Shading::File => Normals::File,
                    Shading::Flat => Normals::Flat,
                    Shading::Smooth => Normals::smooth(self.crease),
                };
                let batches = subject.bake(normals, is_lit_per_pixel);
                new.insert(gl.compile_batches(subject.model(), &batches, &subject.images, Paint::Materials)?)
            }
        };
        stage::draw_background(gl);
        stage::light(gl);
        stage::style_lines_and_points(gl, subject.model(), &self.camera, height as f32);
        gl.set_enabled(Capability::PerPixelLighting, is_lit_per_pixel);
        let projection = self.camera.projection(width as f32 / height as f32);
        stage::load_matrices(gl, projection, self.camera.view() * subject.placement());
        gl.call_list(list)
    }
}
