//! The one way in which the rest of the crate extends OpenGL: meshes of its own, drawn with a [`Shading`] of its own,
//! from a display list. It changes the state with the same calls as any program.

use std::ops::Range;
use std::rc::Rc;

use super::list::Command;
use super::shading::{DrawOptions, Shading};
use super::{Attribs, Context, DisplayList, Error};
use crate::gpu::{Device, DriverResult, Mesh, Raster};

impl Context {
    /// Makes a list that calls `draw` each time it runs.
    pub(crate) fn new_callback_list(&self, draw: impl Fn(&mut Self) -> DriverResult<()> + 'static) -> DisplayList {
        let callback = move |gl: &mut Self| {
            // Both must be done before `draw` binds any framebuffer of its own.
            gl.machine.draw_pending();
            gl.machine.keep_shown_frame();
            draw(gl).map_err(Error::Driver)
        };
        DisplayList::new(self.device(), vec![Command::Callback(Box::new(callback))])
    }

    /// Draws a range of a mesh's indices under the present state. This is never recorded in a list.
    pub(crate) fn draw_mesh(&mut self, mesh: &Mesh, indices: Range<usize>, shading: &dyn Shading) -> DriverResult<()> {
        self.machine.draw_pending();
        self.machine.draw(mesh, indices, &DrawOptions { shading: Some(shading), ..DrawOptions::default() })
    }

    /// Runs `action` and then restores groups of state, as `push_attrib` and `pop_attrib` would, but with no use of
    /// the program's stack. `action` must leave the draw buffer and the textures' parameters alone.
    pub(crate) fn with_attribs<T>(&mut self, groups: Attribs, action: impl FnOnce(&mut Self) -> T) -> T {
        let mut saved = self.machine.state.clone();
        saved.settle_tracked_colors();
        let result = action(self);
        self.machine.draw_pending();
        self.machine.state.restore(saved, groups);
        result
    }

    /// The device, for making meshes, textures and targets.
    pub(crate) fn device(&self) -> &Rc<Device> {
        &self.machine.device
    }

    /// The state of rasterization and of the fragment tests, with its lengths in samples.
    pub(crate) fn raster_state(&self) -> Raster {
        self.machine.raster().scaled(self.device().scale.get())
    }

    /// What the extension keeps for this context. It is made on first use, and is always of one type.
    pub(crate) fn extension_data<T: Default + 'static>(&mut self) -> &mut T {
        let data = self.extension_data.get_or_insert_with(|| Box::new(T::default()));
        data.downcast_mut().expect("a context has one extension")
    }
}
