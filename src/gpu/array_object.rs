//! Vertex array objects, which contexts do not share as they do buffers.

use std::cell::RefCell;
use std::rc::Rc;

use glow::HasContext;

use super::{Device, DriverResult};

/// One vertex array object for each of a device's contexts that has used it.
pub(super) struct ArrayObject {
    device: Rc<Device>,
    handles: RefCell<Vec<(u32, glow::VertexArray)>>,
}

impl ArrayObject {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { device: device.clone(), handles: RefCell::default() }
    }

    /// Binds that of the current context. If there is none yet, `set_up` gives the new one its arrays.
    pub fn bind(&self, set_up: impl FnOnce()) -> DriverResult<()> {
        let (gl, context, mut handles) = (self.device.gl(), self.device.context.get(), self.handles.borrow_mut());
        // SAFETY: see the module. Each handle is used only in the context that made it.
        unsafe {
            if let Some(&(_, handle)) = handles.iter().find(|(owner, _)| *owner == context) {
                gl.bind_vertex_array(Some(handle));
                return Ok(());
            }
            let handle = gl.create_vertex_array()?;
            handles.push((context, handle));
            gl.bind_vertex_array(Some(handle));
        }
        set_up();
        Ok(())
    }
}

impl Drop for ArrayObject {
    fn drop(&mut self) {
        self.device.unused_array_objects.borrow_mut().append(self.handles.get_mut());
        self.device.delete_unused_array_objects();
    }
}
