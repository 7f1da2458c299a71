//! Finding and calling a program's own `glmLoadTexture`.
//!
//! Ours go by the same symbols as a program's would, so the linker takes whichever there is. The header hands over the
//! result, which cannot be told from ours by its address once a DLL's stub stands between. So ours are asked to
//! decline.

use std::cell::Cell;
use std::ffi::c_char;

/// The signature of `glmLoadTexture`.
pub type Loader = unsafe extern "C" fn(*const c_char, u8, u8, u8, u8, *mut f32, *mut f32) -> u32;

thread_local! {
    /// Whether [`try_own`] is calling a loader to learn whose it is.
    static IS_PROBING: Cell<bool> = const { Cell::new(false) };
}

/// The loaders of a list that ends in null.
///
/// # Safety
/// The pointer must be null or lead to such a list.
pub unsafe fn listed(first: *const Option<Loader>) -> Vec<Loader> {
    // SAFETY: the caller's promise.
    (0..).map_while(|place| unsafe { *first.add(place).as_ref()? }).collect()
}

/// The texture and its size from the first of the loaders that is the program's own.
pub fn try_own(
    loaders: &[Loader],
    path: &[u8],
    [alpha, repeat, filtering, mipmaps]: [u8; 4],
) -> Option<(u32, [f32; 2])> {
    loaders.iter().find_map(|loader| {
        // Some loaders trim the name in place.
        let (mut path, [mut width, mut height]) = ([path, &[0]].concat(), [1.0; 2]);
        IS_PROBING.set(true);
        // SAFETY: it has this signature, and the pointers last for the call.
        let name =
            unsafe { loader(path.as_mut_ptr().cast(), alpha, repeat, filtering, mipmaps, &mut width, &mut height) };
        IS_PROBING.take().then_some((name, [width, height]))
    })
}

/// Tells [`try_own`], if that is the caller, that it has reached one of our loaders, which must then do nothing.
pub fn decline_probe() -> bool {
    IS_PROBING.take()
}
