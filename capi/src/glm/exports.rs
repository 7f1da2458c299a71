//! The C symbols: each function once for each dialect, as `wavelist_glm_<dialect>_<function>`.

use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use wavelist::glm::storage::{GroupRef, Storage};
use wavelist::glm::{self, Mode, TextureSettings, algorithms};
use wavelist::model::printable;

use crate::glm::dialect::{self, Dialect};
use crate::glm::layout::{Callback, CountedArray, Group, ModelHead};
use crate::glm::loaders::{self, Loader};
use crate::glm::memory::text;
use crate::glm::model::Model;
use crate::glm::{draw, gl, paths, read, texture};
use crate::system::print_line;

/// Turns a panic into `None`. It has printed its message by then, and must not unwind into C.
fn catch_panic<T>(call: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).ok().flatten()
}

/// Defines each function in each dialect. In its body, `$dialect` is that dialect, and a panic or an early `None`
/// makes it return zero or null.
macro_rules! export {
    ($dialect:ident; $($name:ident $arguments:tt -> $result:ty $body:block)*) => {
        export!(@in robins ROBINS $dialect $($name $arguments $result $body)*);
        export!(@in glut37 GLUT37 $dialect $($name $arguments $result $body)*);
        export!(@in devernay DEVERNAY $dialect $($name $arguments $result $body)*);
        export!(@in carean CAREAN $dialect $($name $arguments $result $body)*);
    };
    (@in $module:ident $table:ident $dialect:ident $($name:ident ($($argument:ident: $type:ty),*) $result:ty $body:block)*) => {
        pub mod $module {
            use super::*;

            const HAS_TEXTURES: bool = dialect::$table.texture_offset.is_some();
            $(
                #[unsafe(export_name = concat!("wavelist_glm_", stringify!($module), "_", stringify!($name)))]
                #[allow(unused_unsafe, unused_variables, clippy::unused_unit)]
                pub unsafe extern "C" fn $name($($argument: $type),*) -> $result {
                    let $dialect: &'static Dialect = &dialect::$table;
                    // SAFETY: the program passes what `glm.h` declares, with each pointer null or valid.
                    catch_panic(|| Some(unsafe { $body })).unwrap_or_default()
                }
            )*
        }
    };
}

export! {
    dialect;

    read_obj(path: *const c_char, callback: *const Callback) -> *mut ModelHead {
        read_obj_with(path, callback, ptr::null())
    }

    read_obj_with(path: *const c_char, callback: *const Callback, own: *const Option<Loader>) -> *mut ModelHead {
        let request = read::Request {
            path: text(path),
            callback: callback.as_ref(),
            loaders: loaders::listed(own),
            load_texture: const { if HAS_TEXTURES { Some(texture::load) } else { None } },
        };
        let model = catch_panic(|| Some(read::read(dialect, &request)));
        model.unwrap_or_else(|| dialect.exit_with("glmReadOBJ", "an internal error")).into_pointer()
    }

    write_obj(model: *mut ModelHead, path: *const c_char, mode: u32) -> () {
        let model = Model::new(model, dialect)?;
        let mode = Mode::from_bits_truncate(mode);
        let written = algorithms::write_obj(&model, &paths::from_c(text(path)), mode, paths::from_c, paths::save);
        written.unwrap_or_else(|cause| dialect.exit_with("glmWriteOBJ", cause))
    }

    delete(model: *mut ModelHead) -> () {
        let model = Model::new(model, dialect)?;
        for texture in model.textures().iter().filter(|texture| texture.id != 0) {
            gl::delete_texture(texture.id);
        }
        model.free()
    }

    unitize(model: *mut ModelHead) -> f32 {
        algorithms::unitize(&mut Model::new(model, dialect)?)
    }

    dimensions(model: *mut ModelHead, out: *mut [f32; 3]) -> () {
        *out.as_mut()? = algorithms::dimensions(&Model::new(model, dialect)?).into()
    }

    scale(model: *mut ModelHead, factor: f32) -> () {
        algorithms::scale(&mut Model::new(model, dialect)?, factor)
    }

    reverse_winding(model: *mut ModelHead) -> () {
        algorithms::reverse_winding(&mut Model::new(model, dialect)?)
    }

    facet_normals(model: *mut ModelHead) -> () {
        algorithms::facet_normals(&mut Model::new(model, dialect)?)
    }

    vertex_normals(model: *mut ModelHead, degrees: f32, keep_existing: u8) -> () {
        let mut model = Model::new(model, dialect)?;
        algorithms::vertex_normals(&mut model, degrees, keep_existing != 0);
        if dialect.reports_normal_count {
            print_line(format_args!("glmVertexNormals(): {} normals generated", model.normals.count));
        }
    }

    linear_texture(model: *mut ModelHead) -> () {
        algorithms::linear_texture(&mut Model::new(model, dialect)?)
    }

    spheremap_texture(model: *mut ModelHead) -> () {
        algorithms::spheremap_texture(&mut Model::new(model, dialect)?)
    }

    weld(model: *mut ModelHead, epsilon: f32) -> () {
        algorithms::weld(&mut Model::new(model, dialect)?, epsilon)
    }

    neighbors(model: *mut ModelHead) -> () {
        algorithms::neighbors(&mut Model::new(model, dialect)?)
    }

    draw(model: *mut ModelHead, mode: u32, only: *const c_char) -> () {
        let model = Model::new(model, dialect)?;
        draw::draw(&model, Mode::from_bits_truncate(mode), (!only.is_null()).then(|| text(only)))
    }

    list(model: *mut ModelHead, mode: u32) -> u32 {
        let model = Model::new(model, dialect)?;
        let list = gl::glGenLists(1);
        gl::glNewList(list, gl::COMPILE);
        draw::draw(&model, Mode::from_bits_truncate(mode), None);
        gl::glEndList();
        list
    }

    read_ppm(path: *const c_char, width: *mut c_int, height: *mut c_int) -> *mut u8 {
        let report = |cause| dialect.report_failure("glmReadPPM", format_args!("{}: {cause}", printable(text(path))));
        let (size, bytes) = glm::read_ppm(paths::to_read(text(path))).map_err(report).ok()?;
        write_outputs([width, height], size.map(|side| side as c_int));
        CountedArray::from_entries(&bytes).pointer
    }

    load_texture(path: *const c_char, alpha: u8, repeat: u8, filtering: u8, mipmaps: u8, width: *mut f32, height: *mut f32) -> u32 {
        let [alpha, repeat, filtering, mipmaps] = [alpha, repeat, filtering, mipmaps].map(|flag| flag != 0);
        let file = paths::to_read(text(path).trim_ascii_end()).into();
        let (name, size) = texture::load(dialect, &file, TextureSettings { alpha, repeat, filtering, mipmaps });
        write_outputs([width, height], size);
        name
    }

    load_texture_with(path: *const c_char, alpha: u8, repeat: u8, filtering: u8, mipmaps: u8, width: *mut f32, height: *mut f32, own: *const Option<Loader>) -> u32 {
        let loaded = loaders::try_own(&loaders::listed(own), text(path), [alpha, repeat, filtering, mipmaps]);
        if let Some((name, size)) = loaded {
            write_outputs([width, height], size);
            name
        } else {
            load_texture(path, alpha, repeat, filtering, mipmaps, width, height)
        }
    }

    find_group(model: *mut ModelHead, name: *const c_char) -> *mut Group {
        let model = Model::new(model, dialect)?;
        ptr::from_ref(model.group_list().nth(algorithms::find_group(&model, text(name))?)?).cast_mut()
    }

    add_group(model: *mut ModelHead, name: *const c_char) -> *mut Group {
        let (mut model, name) = (Model::new(model, dialect)?, text(name));
        let found = model.group_list().find(|group| group.name() == name).map(|group| ptr::from_ref(group).cast_mut());
        found.unwrap_or_else(|| {
            model.prepend_groups([GroupRef { name, triangles: &[], material: 0 }].into_iter());
            model.groups.pointer
        })
    }

    find_material(model: *mut ModelHead, name: *const c_char) -> u32 {
        algorithms::find_material(&Model::new(model, dialect)?, text(name))
    }

    weld_vectors(vectors: *mut [f32; 3], count: *mut u32, epsilon: f32) -> *mut [f32; 3] {
        let mut vectors = CountedArray { count: *count.as_ref()?, pointer: vectors };
        let (kept, new_indices) = algorithms::weld_vectors(vectors.values(), epsilon);
        for (vector, index) in vectors.values_mut().iter_mut().zip(new_indices) { vector[0] = index as f32; }
        *count = kept.len() as u32;
        CountedArray::from_values(&kept).pointer
    }
}

/// Writes each value through its pointer, unless that is null.
///
/// # Safety
/// Each pointer must be null or valid.
unsafe fn write_outputs<T>(pointers: [*mut T; 2], values: [T; 2]) {
    for (pointer, value) in pointers.into_iter().zip(values).filter(|(pointer, _)| !pointer.is_null()) {
        // SAFETY: the caller's promise.
        unsafe { pointer.write(value) };
    }
}
