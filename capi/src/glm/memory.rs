//! Arrays and strings from `malloc`, which a program may `free`.

use std::ffi::{CStr, c_char};
use std::{ptr, slice};

use crate::glm::layout::CountedArray;
use crate::system;

/// Zeroed memory for `count` entries. It is never null, even for none.
pub fn allocate<T>(count: usize, size: usize) -> *mut T {
    let pointer = system::calloc(count.max(1), size);
    if pointer.is_null() {
        std::alloc::handle_alloc_error(std::alloc::Layout::new::<T>());
    }
    pointer.cast()
}

/// A copy of the values, after `skipped` zeroed entries.
fn copied<T: Copy>(values: &[T], skipped: usize) -> *mut T {
    let pointer = allocate::<T>(skipped + values.len(), size_of::<T>());
    // SAFETY: the new block has room for them, and is apart from them.
    unsafe { ptr::copy_nonoverlapping(values.as_ptr(), pointer.add(skipped), values.len()) };
    pointer
}

pub fn string(bytes: &[u8]) -> *mut c_char {
    copied(&[bytes, &[0]].concat(), 0).cast()
}

/// The bytes of a C string; none for null.
///
/// # Safety
/// The pointer must be null, or lead to a string that lasts for `'a`.
pub unsafe fn text<'a>(string: *const c_char) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if string.is_null() { &[] } else { unsafe { CStr::from_ptr(string) }.to_bytes() }
}

impl<T> CountedArray<T> {
    #[inline]
    pub fn exists(&self) -> bool {
        !self.pointer.is_null()
    }

    fn len(&self, extra: usize) -> usize {
        if self.exists() { self.count as usize + extra } else { 0 }
    }

    fn start(&self) -> *mut T {
        if self.exists() { self.pointer } else { ptr::dangling_mut() }
    }

    /// The entries of an array that counts from 0.
    pub fn entries(&self) -> &[T] {
        // SAFETY: see the crate.
        unsafe { slice::from_raw_parts(self.start(), self.len(0)) }
    }

    /// All of an array that counts from 1, with its unused entry 0.
    pub fn one_based_entries(&self) -> &[T] {
        // SAFETY: see the crate.
        unsafe { slice::from_raw_parts(self.start(), self.len(1)) }
    }

    /// The entries of an array that counts from 1.
    pub fn values(&self) -> &[T] {
        self.one_based_entries().get(1..).unwrap_or_default()
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        // SAFETY: see the crate.
        unsafe { slice::from_raw_parts_mut(self.start(), self.len(1)) }.get_mut(1..).unwrap_or_default()
    }

    pub fn free(&mut self) {
        // SAFETY: the pointer is null or from `malloc`, and is forgotten here.
        unsafe { system::free(self.pointer.cast()) };
        (self.count, self.pointer) = (0, ptr::null_mut());
    }
}

impl<T: Copy> CountedArray<T> {
    pub fn from_entries(entries: &[T]) -> Self {
        Self { count: entries.len() as u32, pointer: copied(entries, 0) }
    }

    pub fn from_values(values: &[T]) -> Self {
        Self { count: values.len() as u32, pointer: copied(values, 1) }
    }

    /// Replaces an array that counts from 1. With no values it becomes null.
    pub fn set_values(&mut self, values: &[T]) {
        self.free();
        if !values.is_empty() {
            *self = Self::from_values(values);
        }
    }
}
