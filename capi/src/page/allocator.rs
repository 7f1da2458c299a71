//! Rust's memory comes from C's heap, which takes all of WebAssembly's memory for its own.

use std::alloc::{GlobalAlloc, Layout};
use std::ffi::c_void;

use crate::system::free;

unsafe extern "C" {
    safe fn memalign(alignment: usize, size: usize) -> *mut c_void;
    fn realloc(block: *mut c_void, size: usize) -> *mut c_void;
}

/// What `realloc` keeps.
const MALLOC_ALIGNMENT: usize = 8;

struct Malloc;

#[global_allocator]
static MALLOC: Malloc = Malloc;

// SAFETY: each block is C's, with the size and the alignment that were asked for.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        memalign(layout.align(), layout.size()).cast()
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the caller's promise that it is ours.
        unsafe { free(block.cast()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promise that it is ours, and has this layout.
        unsafe {
            if layout.align() <= MALLOC_ALIGNMENT {
                return realloc(block.cast(), size).cast();
            }
            let moved = memalign(layout.align(), size).cast::<u8>();
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                free(block.cast());
            }
            moved
        }
    }
}
