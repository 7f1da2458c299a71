//! A program's own `glmLoadTexture`, and ours for the programs that have none.
//!
//! Ours go by the same symbols as a program's would, so the linker takes whichever there is. The header hands over the
//! result, which cannot be told from ours by its address once a DLL's stub stands between. So ours are asked to decline.

use std::cell::Cell;
use std::ffi::c_char;

pub type Loader = unsafe extern "C" fn(*const c_char, u8, u8, u8, u8, *mut f32, *mut f32) -> u32;

thread_local! {
    /// A loader is being tried. Ours clear this, and do nothing else.
    static IS_ON_TRIAL: Cell<bool> = const { Cell::new(false) };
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
        IS_ON_TRIAL.set(true);
        // SAFETY: it has this signature, and the pointers last for the call.
        let name =
            unsafe { loader(path.as_mut_ptr().cast(), alpha, repeat, filtering, mipmaps, &mut width, &mut height) };
        IS_ON_TRIAL.take().then_some((name, [width, height]))
    })
}

/// Each is a module, and so an object file that a static link takes only if the program lacks its symbol.
macro_rules! stand_ins {
    ($($module:ident $dialect:ident $symbol:expr;)*) => {
        $(mod $module {
            #[unsafe(export_name = $symbol)]
            unsafe extern "C" fn load(
                path: *const std::ffi::c_char, alpha: u8, repeat: u8, filtering: u8, mipmaps: u8, width: *mut f32, height: *mut f32,
            ) -> u32 {
                if super::IS_ON_TRIAL.take() {
                    return 0;
                }
                // SAFETY: the program passes what `glm.h` declares.
                unsafe { crate::exports::$dialect::load_texture(path, alpha, repeat, filtering, mipmaps, width, height) }
            }
        })*
    };
}

stand_ins! {
    devernay_c devernay "glmLoadTexture";
    carean_c carean "glmLoadTextureCarean";
}

// C++ names, for a file name that is `char *` and one that is `const char *`.
cfg_select! {
    all(target_env = "msvc", target_pointer_width = "64") => {
        stand_ins! {
            mutable carean "?glmLoadTexture@@YAIPEADEEEEPEAM1@Z";
            constant carean "?glmLoadTexture@@YAIPEBDEEEEPEAM1@Z";
        }
    }
    target_env = "msvc" => {
        stand_ins! {
            mutable carean "?glmLoadTexture@@YAIPADEEEEPAM1@Z";
            constant carean "?glmLoadTexture@@YAIPBDEEEEPAM1@Z";
        }
    }
    _ => {
        stand_ins! {
            mutable carean "_Z14glmLoadTexturePchhhhPfS0_";
            constant carean "_Z14glmLoadTexturePKchhhhPfS1_";
        }
    }
}
