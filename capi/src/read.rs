//! `glmReadOBJ`, with the program's own texture loaders and its progress callback.

use wavelist::glm::shared::read::{self, group_name};
use wavelist::model::TextureMap;
use wavelist::obj::glm_support::{Mark, Statement};

use crate::dialect::Dialect;
use crate::layout::{Callback, Counted, Texture};
use crate::loaders::{self, Loader};
use crate::model::Model;
use crate::texture::{self, Settings};
use crate::{memory, paths};

pub struct Request<'a> {
    pub path: &'a [u8],
    pub callback: Option<&'a Callback>,
    /// What `glmLoadTexture` means in the program.
    pub loaders: Vec<Loader>,
}

pub fn read(dialect: &'static Dialect, request @ &Request { path, callback, .. }: &Request) -> Model {
    let (mut model, mut textures) = (Model::allocate(dialect), Vec::new());
    model.pathname = memory::string(path);
    let add = |map: &TextureMap, name: &[u8]| textures.push(load_texture(dialect, map, name, request, textures.len()));
    let marks = read::read(&mut model, &paths::from_c(path), add).unwrap_or_else(|it| dialect.fail("glmReadOBJ", it));
    if let Some(slot) = model.textures_mut().filter(|_| !textures.is_empty()) {
        *slot = Counted::from_entries(&textures);
    }
    callback.inspect(|callback| report_vertices(callback, &marks, model.vertices.values().len(), dialect));
    model
}

fn load_texture(dialect: &Dialect, map: &TextureMap, name: &[u8], request: &Request, earlier: usize) -> Texture {
    request
        .callback
        .inspect(|callback| callback.report(0.06 * earlier as f32, &[b"Loading Textures ( ", name, b" )..."]));
    let as_written = || paths::from_c(request.path).with_file_name("").join(paths::from_c(map.file_name().as_bytes()));
    let own = loaders::try_own(
        &request.loaders,
        &paths::to_c(&map.file().map_or_else(as_written, |it| it.path().into())),
        [1; 4],
    );
    // The load has already warned of a texture that it did not find.
    let (id, size) =
        own.or_else(|| Some(texture::load(dialect, map.file()?, Settings::default()))).unwrap_or((0, [1.0; 2]));
    Texture { name: memory::string(name), id, size }
}

/// The calls that Carean's reader makes as it goes through the vertices.
fn report_vertices(callback: &Callback, marks: &[Mark], count: usize, dialect: &Dialect) {
    let mut groups = marks.iter().filter(|mark| mark.statement == Statement::Group).peekable();
    let mut name: &[u8] = b"default";
    // SAFETY: the program's text is null or a string.
    let text = unsafe { memory::text(callback.text) }.to_vec();
    for next in (200..=count + 1).step_by(200) {
        while let Some(mark) = groups.next_if(|mark| mark.vertices_before + 1 < next) {
            name = group_name(mark, &dialect.rules);
        }
        callback.report(0.3 + 0.7 * next as f32 / count as f32, &[&text, b" (", name, b" )... "]);
    }
}

impl Callback {
    fn report(&self, fraction: f32, pieces: &[&[u8]]) {
        let mut text = [&pieces.concat()[..], &[0]].concat();
        let percent = self.start as f32 + fraction * (self.end as f32 - self.start as f32);
        // SAFETY: the function is the program's own, and the text is a string that lasts for the call.
        self.report.inspect(|report| unsafe { report(percent as i32, text.as_mut_ptr().cast()) });
    }
}
