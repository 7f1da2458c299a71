//! `glmReadOBJ`: the main crate's model, rearranged as GLM would have read it.

use std::collections::HashMap;
use std::ops::Range;

use wavelist::glam::Vec3;
use wavelist::model::{self as parsed, MapKind};
use wavelist::obj::LoadErrorKind;
use wavelist::obj::glm_support::{self, Mark, Statement};

use crate::dialect::{Dialect, Textures};
use crate::layout::{Callback, Counted, NONE, Texture, Triangle};
use crate::loaders::{self, Loader};
use crate::memory::{self, allocate};
use crate::model::{Material, Model};
use crate::paths;
use crate::texture::{self, Settings};

pub struct Request<'a> {
    pub path: &'a [u8],
    pub callback: Option<&'a Callback>,
    /// What `glmLoadTexture` means in the program.
    pub loaders: Vec<Loader>,
}

pub fn read(dialect: &'static Dialect, request @ &Request { path, callback, .. }: &Request) -> Model {
    let (source, marks) = match glm_support::load(&paths::from_c(path), dialect.textures != Textures::Program) {
        Ok((loaded, marks)) => {
            loaded.warnings().iter().for_each(|warning| dialect.warn("glmReadOBJ", warning));
            (loaded.into_model(), marks)
        }
        // GLM reads a file that holds no geometry as an empty model.
        Err(error) if matches!(error.kind(), LoadErrorKind::NotObj(_)) => {
            dialect.warn("glmReadOBJ", error);
            Default::default()
        }
        Err(error) => dialect.fail("glmReadOBJ", error),
    };

    let mut model = Model::allocate(dialect);
    model.pathname = memory::string(path);
    add_vertices(&mut model, &source);
    let first_triangles = add_triangles(&mut model, &source);
    if let Some(library) = marks.iter().rfind(|mark| mark.statement == Statement::Library) {
        model.mtllibname = memory::string(library.text.as_bytes());
        add_materials(&mut model, &source, request);
    } else if source.materials().iter().any(parsed::Material::is_defined) {
        // They are in the OBJ itself, or the loader has just said that it uses the library named like the model.
        dialect.warn("glmReadOBJ", "the materials are left out, as a GLM model has no materials without mtllib");
    }
    add_groups(&mut model, &source, &marks, &first_triangles);
    callback.inspect(|callback| report_vertices(callback, &marks, source.positions().len(), dialect));
    if dialect.facet_normals_on_load {
        model.facet_normals();
    }
    model
}

/// A damaged entry gets a value that cannot disturb the model's size.
fn add_vertices(model: &mut Model, source: &parsed::Model) {
    let stand_in = source.positions().iter().copied().find(|position| !position.is_nan()).unwrap_or_default();
    let usable = |vector: Vec3, stand_in| if vector.is_nan() { stand_in } else { vector };
    let placed = |&position| (usable(position, stand_in).as_dvec3() + source.origin()).as_vec3().to_array();
    model.vertices = Counted::from_values(&source.positions().iter().map(placed).collect::<Vec<_>>());
    model.normals.set_values(&source.normals().iter().map(|&it| usable(it, Vec3::ZERO).into()).collect::<Vec<_>>());
    let texcoords = source.texcoords().iter().map(|it| if it.is_nan() { [0.0; 2] } else { it.to_array() });
    model.texcoords.set_values(&texcoords.collect::<Vec<_>>());
}

/// Cuts each face into a fan. Gives the first triangle of each face, and then their total.
fn add_triangles(model: &mut Model, source: &parsed::Model) -> Vec<u32> {
    let (dialect, count) = (model.dialect, source.triangle_count());
    model.triangles = Counted { count: count as u32, pointer: allocate(count, dialect.triangle_size) };
    let one_based = |index: Option<usize>| index.map_or(dialect.absent_index, |index| index as u32 + 1);
    let (mut first_triangles, mut corners) = (vec![0], Vec::new());
    let mut slots = model.triangles_mut();
    for face in source.faces().iter() {
        corners.clear();
        corners.extend(face.corners());
        for (edge, slot) in corners[1..].windows(2).zip(&mut slots) {
            let corners = [corners[0], edge[0], edge[1]];
            *slot = Triangle {
                vindices: corners.map(|corner| corner.position() as u32 + 1),
                nindices: corners.map(|corner| one_based(corner.normal())),
                tindices: corners.map(|corner| one_based(corner.texcoord())),
                findex: dialect.absent_findex,
            };
        }
        first_triangles.push(first_triangles[first_triangles.len() - 1] + corners.len() as u32 - 2);
    }
    drop(slots);
    (0..count).for_each(|triangle| model.set_neighbors(triangle, [NONE; 3]));
    first_triangles
}

fn add_materials(model: &mut Model, source: &parsed::Model, request: &Request) {
    let dialect = model.dialect;
    let default = Material {
        name: b"default",
        diffuse: [0.8, 0.8, 0.8, 1.0],
        ambient: [0.2, 0.2, 0.2, 1.0],
        specular: [0.0, 0.0, 0.0, 1.0],
        shininess: dialect.default_shininess,
        texture: NONE,
    };
    let (mut textures, mut texture_indices) = (Vec::new(), HashMap::new());
    let mut materials = vec![default];
    for material in source.materials().iter().filter(|material| material.is_defined()) {
        let stated = glm_support::stated(material);
        let color = |stated: Option<Vec3>, default: [f32; 4]| stated.map_or(default, |color| color.extend(1.0).into());
        let mut diffuse = color(stated.diffuse, default.diffuse);
        diffuse[3] = stated.dissolve.filter(|_| dialect.material_by_face).unwrap_or(1.0);
        let exponent = stated.later_refraction.filter(|_| dialect.reads_ni_as_ns).or(stated.shininess);
        let map = material.map(MapKind::Diffuse).filter(|_| dialect.textures != Textures::Program);
        let texture = map.map_or(NONE, |map| {
            *texture_indices.entry((map.file_name(), map.file())).or_insert_with(|| {
                textures.push(load_texture(dialect, map, request, textures.len()));
                textures.len() as u32 - 1
            })
        });
        materials.push(Material {
            name: material.name().as_bytes(),
            diffuse,
            ambient: color(stated.ambient, default.ambient),
            specular: color(stated.specular, default.specular),
            shininess: exponent.map_or(default.shininess, |exponent| exponent / dialect.full_ns * 128.0),
            texture,
        });
    }
    model.set_materials(&materials);
    if let Some(slot) = model.textures_mut().filter(|_| !textures.is_empty()) {
        *slot = Counted::from_entries(&textures);
    }
}

fn load_texture(dialect: &Dialect, map: &parsed::TextureMap, request: &Request, earlier: usize) -> Texture {
    let ending: &[u8] = if dialect.textures == Textures::Carean { b"\n" } else { b"" };
    let name = [map.file_name().as_bytes(), ending].concat();
    request
        .callback
        .inspect(|callback| callback.report(0.06 * earlier as f32, &[b"Loading Textures ( ", &name, b" )..."]));
    let as_written = || paths::from_c(request.path).with_file_name("").join(paths::from_c(map.file_name().as_bytes()));
    let own = loaders::try_own(
        &request.loaders,
        &paths::to_c(&map.file().map_or_else(as_written, |it| it.path().into())),
        [1; 4],
    );
    // The load has already warned of a texture that it did not find.
    let all = Settings { alpha: true, repeat: true, filtering: true, mipmaps: true };
    let (id, size) = own.or_else(|| Some(texture::load(dialect, map.file()?, all))).unwrap_or((0, [1.0; 2]));
    Texture { name: memory::string(&name), id, size }
}

fn group_name<'a>(mark: &'a Mark, dialect: &Dialect) -> &'a [u8] {
    let text = mark.text.as_bytes();
    let first_word = || text.split(u8::is_ascii_whitespace).find(|word| !word.is_empty()).unwrap_or_default();
    if dialect.one_word_group_names { first_word() } else { text }
}

#[derive(Default)]
struct GroupDraft<'a> {
    name: &'a [u8],
    triangles: Vec<u32>,
    material: u32,
}

/// Replays the `g` and `usemtl` statements by GLM's rules, in which a group has one material.
fn add_groups(model: &mut Model, source: &parsed::Model, marks: &[Mark], first_triangles: &[u32]) {
    let by_face = model.dialect.material_by_face;
    let mut material_indices = HashMap::new();
    for (index, material) in (0..).zip(model.materials()) {
        material_indices.entry(material.name.to_vec()).or_insert(index);
    }
    let mut groups = vec![GroupDraft { name: b"default", ..GroupDraft::default() }];
    let mut group_indices = HashMap::from([(groups[0].name, 0)]);
    let (mut group, mut material, mut face) = (0, 0, 0);
    let mut add_faces = |model: &mut Model, group: &mut GroupDraft, material: u32, end: usize| {
        let triangles: Range<u32> = first_triangles[std::mem::replace(&mut face, end)]..first_triangles[end];
        triangles.clone().for_each(|triangle| model.set_triangle_material(triangle as usize, material));
        if by_face && group.material == 0 && !triangles.is_empty() {
            group.material = material;
        }
        group.triangles.extend(triangles);
    };
    for mark in marks {
        add_faces(model, &mut groups[group], material, mark.faces_before);
        match mark.statement {
            Statement::Group => {
                let name = group_name(mark, model.dialect);
                group = *group_indices.entry(name).or_insert_with(|| {
                    groups.push(GroupDraft { name, ..GroupDraft::default() });
                    groups.len() - 1
                });
            }
            Statement::Material => {
                let name = mark.material.map_or(&mark.text, |index| source.materials()[index].name());
                material = material_indices.get(name.as_bytes()).copied().unwrap_or(0);
            }
            Statement::Library => continue,
        }
        let draft = &mut groups[group];
        if !by_face || (mark.statement == Statement::Material && draft.material == 0 && !draft.triangles.is_empty()) {
            draft.material = material;
        }
    }
    add_faces(model, &mut groups[group], material, source.faces().len());
    for GroupDraft { name, triangles, material } in groups {
        model.prepend_group(name, &triangles, material);
    }
}

/// The calls that Carean's reader makes as it goes through the vertices.
fn report_vertices(callback: &Callback, marks: &[Mark], count: usize, dialect: &Dialect) {
    let mut groups = marks.iter().filter(|mark| mark.statement == Statement::Group).peekable();
    let mut name: &[u8] = b"default";
    // SAFETY: the program's text is null or a string.
    let text = unsafe { memory::text(callback.text) }.to_vec();
    for next in (200..=count + 1).step_by(200) {
        while let Some(mark) = groups.next_if(|mark| mark.vertices_before + 1 < next) {
            name = group_name(mark, dialect);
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
