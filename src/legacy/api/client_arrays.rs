//! The client's state, and drawing from the arrays and buffers that it points to.
#![allow(unsafe_code)]

use std::cell::Ref;

use crate::legacy::error::{allow, ensure};
use crate::legacy::machine::STACK_DEPTH;
use crate::legacy::{
    Array, ArrayPointer, Arrays, BufferContents, BufferObject, BufferTarget, ClientAttribs, ClientState, Context,
    Error, PixelStores,
};

/// # The client's state
///
/// These are OpenGL's calls as C makes them, with pointers that outlast the call.
impl Context {
    /// The pixel store, the vertex arrays and the bound buffers.
    pub fn client(&self) -> &ClientState {
        &self.client
    }

    /// Likewise, to change.
    pub fn client_mut(&mut self) -> &mut ClientState {
        &mut self.client
    }

    /// How pixels lie in a C program's memory.
    pub fn pixel_store(&self) -> PixelStores {
        self.client.pixel_store
    }

    /// Saves groups of the client's state.
    #[doc(alias = "glPushClientAttrib")]
    pub fn push_client_attrib(&mut self, groups: ClientAttribs) -> Result<(), Error> {
        if self.client_stack.len() == STACK_DEPTH {
            return Err(Error::StackOverflow("client attribute"));
        }
        self.client_stack.push((groups, self.client.clone()));
        Ok(())
    }

    /// Restores what the matching [`push_client_attrib`](Self::push_client_attrib) saved.
    #[doc(alias = "glPopClientAttrib")]
    pub fn pop_client_attrib(&mut self) -> Result<(), Error> {
        let (groups, saved) = self.client_stack.pop().ok_or(Error::AttribStackUnderflow)?;
        self.client.restore(saved, groups);
        Ok(())
    }

    /// How many entries that stack has.
    pub fn client_attrib_stack_depth(&self) -> usize {
        self.client_stack.len()
    }

    /// Lends the enabled arrays, as far as the vertex at `last`, for [`draw_arrays`](Self::draw_arrays) and its like.
    ///
    /// # Safety
    /// Each enabled array that is not in a buffer must have that many elements.
    pub unsafe fn with_client_arrays(
        &mut self,
        last: usize,
        draw: impl FnOnce(&mut Self, &Arrays),
    ) -> Result<(), Error> {
        let pointers = self.client.arrays.each_ref().map(|array| array.is_enabled.then(|| array.clone()));
        let buffers = pointers.each_ref().map(|array| Some(array.as_ref()?.buffer.as_ref()?.contents.borrow()));
        allow(buffers.iter().flatten().all(|buffer| buffer.mapping.is_none()), "a buffer is mapped")?;
        let mut arrays = [None; _];
        for (array, (pointer, buffer)) in arrays.iter_mut().zip(pointers.iter().zip(&buffers)) {
            // SAFETY: the caller's promise.
            *array = pointer.as_ref().map(|pointer| unsafe { resolve(pointer, buffer, last) }).transpose()?;
        }
        let [vertices, normals, colors, _, edge_flags, texcoords @ ..]: [_; 9] = arrays;
        draw(self, &Arrays { vertices, normals, colors, texcoords, edge_flags });
        Ok(())
    }

    /// The first of so many new numbers of buffers in a row.
    #[doc(alias = "glGenBuffers")]
    pub fn reserve_buffers(&mut self, count: u32) -> Option<u32> {
        self.machine.numbers.borrow_mut().buffers.reserve(count)
    }

    /// The buffer with this number, if that has been bound.
    #[doc(alias = "glIsBuffer")]
    pub fn numbered_buffer(&self, number: u32) -> Option<BufferObject> {
        self.machine.numbers.borrow().buffers.get(number)
    }

    /// Binds the buffer with this number, and makes one if none has it. With 0, pointers are to memory again.
    #[doc(alias = "glBindBuffer")]
    pub fn bind_buffer(&mut self, target: BufferTarget, number: u32) {
        let new = || BufferObject { number, contents: Default::default() };
        let buffer = (number != 0).then(|| self.machine.numbers.borrow_mut().buffers.get_or_insert(number, new));
        self.client.buffers[target as usize] = buffer;
    }

    /// Frees a buffer's number, and unbinds it here. An array that lay in it then has no memory.
    #[doc(alias = "glDeleteBuffers")]
    pub fn delete_buffer(&mut self, number: u32) {
        self.machine.numbers.borrow_mut().buffers.remove(number..=number);
        for bound in &mut self.client.buffers {
            bound.take_if(|buffer| buffer.number == number);
        }
        for array in &mut self.client.arrays {
            if array.buffer.take_if(|buffer| buffer.number == number).is_some() {
                array.pointer = std::ptr::null();
            }
        }
    }
}

/// # Safety
/// Unless it is in a buffer, the array must reach the element at `last`.
unsafe fn resolve<'a>(
    &ArrayPointer { size, kind, stride, pointer, .. }: &ArrayPointer,
    buffer: &'a Option<Ref<BufferContents>>,
    last: usize,
) -> Result<Array<'a>, Error> {
    if let Some(buffer) = buffer {
        return Ok(Array::from_bytes(buffer.bytes.get(pointer.addr()..).unwrap_or_default(), kind, size, stride));
    }
    if pointer.is_null() {
        return Ok(Array::from_bytes(&[], kind, size, stride));
    }
    let element = size * kind.size();
    let length = last.saturating_mul(if stride == 0 { element } else { stride }).saturating_add(element);
    ensure(isize::try_from(length).is_ok(), "an index is past the end of all memory")?;
    // SAFETY: the caller's promise.
    Ok(Array::from_bytes(unsafe { std::slice::from_raw_parts(pointer.cast(), length) }, kind, size, stride))
}
