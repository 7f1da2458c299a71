//! `glmReadOBJ`, with the program's own texture loaders and its progress callback.

use wavelist::glm::TextureSettings;
use wavelist::glm::algorithms::{self, GroupStart};
use wavelist::model::TextureMap;
use wavelist::source::File;

use crate::glm::dialect::Dialect;
use crate::glm::layout::{Callback, CountedArray, Texture};
use crate::glm::loaders::{self, Loader};
use crate::glm::model::Model;
use crate::glm::{memory, paths};

type TextureLoader = fn(&Dialect, &File, TextureSettings) -> (u32, [f32; 2]);

/// The arguments of `glmReadOBJ`.
pub struct Request<'a> {
    pub path: &'a [u8],
    pub callback: Option<&'a Callback>,
    /// What `glmLoadTexture` means in the program.
    pub loaders: Vec<Loader>,
    /// `texture::load`, if the dialect has textures. A program in any other then links no decoder of images.
    pub load_texture: Option<TextureLoader>,
}

/// Reads a model, or ends the program.
pub fn read(dialect: &'static Dialect, request: &Request) -> Model {
    let mut model = Model::allocate(dialect);
    model.pathname = memory::string(request.path);
    let mut textures = Vec::new();
    let groups = algorithms::read_obj(&mut model, &paths::to_read(request.path), |map, name| {
        if let Some(callback) = request.callback {
            callback.report(0.06 * textures.len() as f32, &[b"Loading Textures ( ", name, b" )..."]);
        }
        let (id, size) = load_texture(dialect, map, request);
        textures.push(Texture { name: memory::string(name), id, size });
    });
    let groups = groups.unwrap_or_else(|cause| dialect.exit_with("glmReadOBJ", cause));
    if !textures.is_empty()
        && let Some(field) = model.textures_mut()
    {
        *field = CountedArray::from_entries(&textures);
    }
    if let Some(callback) = request.callback {
        report_vertices(callback, &groups, model.vertices.values().len());
    }
    model
}

/// The name and size of a map's texture, from the program's own loader if it has one.
fn load_texture(dialect: &Dialect, map: &TextureMap, request: &Request) -> (u32, [f32; 2]) {
    let path = match map.file() {
        Some(file) => file.path().into(),
        None => paths::to_read(request.path).with_file_name("").join(paths::from_c(map.file_name().as_bytes())),
    };
    if let Some(loaded) = loaders::try_own(&request.loaders, &paths::to_c(&path), [1; 4]) {
        return loaded;
    }
    match map.file().zip(request.load_texture) {
        Some((file, load)) => load(dialect, file, TextureSettings::default()),
        // The load has already warned of a texture that it did not find.
        None => (0, [1.0; 2]),
    }
}

/// Makes the calls that Carean's reader makes as it goes through the vertices.
fn report_vertices(callback: &Callback, groups: &[GroupStart], count: usize) {
    let mut groups = groups.iter().peekable();
    let mut name: &[u8] = b"default";
    // SAFETY: the program's text is null or a string.
    let text = unsafe { memory::text(callback.text) }.to_vec();
    for next in (200..=count + 1).step_by(200) {
        while let Some(group) = groups.next_if(|group| group.vertices_before + 1 < next) {
            name = group.name.as_bytes();
        }
        callback.report(0.3 + 0.7 * next as f32 / count as f32, &[&text, b" (", name, b" )... "]);
    }
}

impl Callback {
    fn report(&self, fraction: f32, pieces: &[&[u8]]) {
        let Some(report) = self.report else { return };
        let mut text = [&pieces.concat()[..], &[0]].concat();
        let percent = self.start as f32 + fraction * (self.end as f32 - self.start as f32);
        // SAFETY: the function is the program's own, and the text is a string that lasts for the call.
        unsafe { report(percent as i32, text.as_mut_ptr().cast()) };
    }
}
