//! Our `glmLoadTexture`, under each symbol that a program's own could have. See [`crate::glm::loaders`].

/// Defines each loader in a module of its own, and so in an object file that a static link takes only if the program
/// lacks its symbol.
macro_rules! fallback_loaders {
    ($($module:ident $dialect:ident $symbol:expr;)*) => {
        $(mod $module {
            #[unsafe(export_name = $symbol)]
            unsafe extern "C" fn load(
                path: *const std::ffi::c_char, alpha: u8, repeat: u8, filtering: u8, mipmaps: u8, width: *mut f32, height: *mut f32,
            ) -> u32 {
                if crate::glm::loaders::decline_probe() {
                    return 0;
                }
                // SAFETY: the program passes what `glm.h` declares.
                unsafe { crate::glm::exports::$dialect::load_texture(path, alpha, repeat, filtering, mipmaps, width, height) }
            }
        })*
    };
}

fallback_loaders! {
    devernay_c devernay "glmLoadTexture";
    carean_c carean "glmLoadTextureCarean";
}

// C++ names, for a file name that is `char *` and one that is `const char *`.
cfg_select! {
    all(target_env = "msvc", target_pointer_width = "64") => {
        fallback_loaders! {
            mutable carean "?glmLoadTexture@@YAIPEADEEEEPEAM1@Z";
            constant carean "?glmLoadTexture@@YAIPEBDEEEEPEAM1@Z";
        }
    }
    target_env = "msvc" => {
        fallback_loaders! {
            mutable carean "?glmLoadTexture@@YAIPADEEEEPAM1@Z";
            constant carean "?glmLoadTexture@@YAIPBDEEEEPAM1@Z";
        }
    }
    _ => {
        fallback_loaders! {
            mutable carean "_Z14glmLoadTexturePchhhhPfS0_";
            constant carean "_Z14glmLoadTexturePKchhhhPfS1_";
        }
    }
}
