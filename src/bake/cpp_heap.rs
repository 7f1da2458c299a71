//! C++'s `new` and `delete`, which meshoptimizer needs and WebAssembly has no library for.
#![allow(unsafe_code)]

/// Aligned for any type. The first of a block holds their number.
type Unit = u128;

#[unsafe(export_name = "_Znwm")]
extern "C" fn new(bytes: usize) -> *mut Unit {
    let mut block = vec![0; 1 + bytes.div_ceil(size_of::<Unit>())].into_boxed_slice();
    block[0] = block.len() as Unit;
    Box::into_raw(block).cast::<Unit>().wrapping_add(1)
}

#[unsafe(export_name = "_ZdlPv")]
unsafe extern "C" fn delete(given: *mut Unit) {
    if !given.is_null() {
        let start = given.wrapping_sub(1);
        // SAFETY: C++ deletes only what `new` gave, and only once.
        drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(start, *start as usize)) });
    }
}
