//! `glmReadOBJ`: a parsed model, rearranged as GLM would have read it.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use glam::Vec3;

use super::normals::facet_normals;
use super::rules::{Rules, Textures};
use super::store::{GroupRef, MaterialRef, NONE, Store, Triangle, Vectors};
use crate::formats::common::error::{LoadError, LoadErrorKind};
use crate::formats::obj::glm_support::{self, Mark, Statement};
use crate::model::{self as parsed, MapKind, TextureMap};

/// Fills an empty model, and gives the statements that it replayed. `add_texture` is told of each texture in turn,
/// with the name that the dialect gives it.
pub fn read(
    model: &mut impl Store,
    path: &Path,
    add_texture: impl FnMut(&TextureMap, &[u8]),
) -> Result<Vec<Mark>, LoadError> {
    let (source, marks) = match glm_support::load(path, model.rules().textures != Textures::Program) {
        Ok((loaded, marks)) => {
            for warning in loaded.warnings().iter() {
                model.warn("glmReadOBJ", warning);
            }
            (loaded.into_model(), marks)
        }
        // GLM reads a file that holds no geometry as an empty model.
        Err(error) if matches!(error.kind(), LoadErrorKind::NotObj(_)) => {
            model.warn("glmReadOBJ", error);
            Default::default()
        }
        Err(error) => return Err(error),
    };

    add_vertices(model, &source);
    let first_triangles = add_triangles(model, &source);
    if let Some(library) = marks.iter().rfind(|mark| mark.statement == Statement::Library) {
        add_materials(model, &source, library.text.as_bytes(), add_texture);
    } else if source.materials().iter().any(parsed::Material::is_defined) {
        // They are in the OBJ itself, or the loader has just said that it uses the library named like the model.
        model.warn("glmReadOBJ", "the materials are left out, as a GLM model has no materials without mtllib");
    }
    add_groups(model, &source, &marks, &first_triangles);
    if model.rules().facet_normals_on_load {
        facet_normals(model);
    }
    Ok(marks)
}

/// A damaged entry gets a value that cannot disturb the model's size.
fn add_vertices(model: &mut impl Store, source: &parsed::Model) {
    let stand_in = source.positions().iter().copied().find(|position| !position.is_nan()).unwrap_or_default();
    let usable = |vector: Vec3, stand_in| if vector.is_nan() { stand_in } else { vector };
    let placed = |&position| (usable(position, stand_in).as_dvec3() + source.origin()).as_vec3().to_array();
    model.set_values(Vectors::Vertices, &source.positions().iter().map(placed).collect::<Vec<_>>());
    model.set_values(
        Vectors::Normals,
        &source.normals().iter().map(|&it| usable(it, Vec3::ZERO).into()).collect::<Vec<_>>(),
    );
    let texcoords = source.texcoords().iter().map(|it| if it.is_nan() { [0.0; 2] } else { it.to_array() });
    model.set_texcoords(&texcoords.collect::<Vec<_>>());
}

/// Cuts each face into a fan. Gives the first triangle of each face, and then their total.
fn add_triangles(model: &mut impl Store, source: &parsed::Model) -> Vec<u32> {
    let (rules, count) = (model.rules(), source.triangle_count());
    model.make_triangles(count);
    let one_based = |index: Option<usize>| index.map_or(rules.absent_index, |index| index as u32 + 1);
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
                findex: rules.absent_findex,
            };
        }
        first_triangles.push(first_triangles[first_triangles.len() - 1] + corners.len() as u32 - 2);
    }
    drop(slots);
    for triangle in 0..count {
        model.set_neighbors(triangle, [NONE; 3]);
    }
    first_triangles
}

fn add_materials(
    model: &mut impl Store,
    source: &parsed::Model,
    library_name: &[u8],
    mut add_texture: impl FnMut(&TextureMap, &[u8]),
) {
    let rules = model.rules();
    let default = MaterialRef {
        name: b"default",
        diffuse: [0.8, 0.8, 0.8, 1.0],
        ambient: [0.2, 0.2, 0.2, 1.0],
        specular: [0.0, 0.0, 0.0, 1.0],
        shininess: rules.default_shininess,
        texture: NONE,
    };
    let ending: &[u8] = if rules.textures == Textures::Carean { b"\n" } else { b"" };
    let mut texture_indices = HashMap::new();
    let mut materials = vec![default];
    for material in source.materials().iter().filter(|material| material.is_defined()) {
        let stated = glm_support::stated(material);
        let color = |stated: Option<Vec3>, default: [f32; 4]| stated.map_or(default, |color| color.extend(1.0).into());
        let mut diffuse = color(stated.diffuse, default.diffuse);
        diffuse[3] = stated.dissolve.filter(|_| rules.material_by_face).unwrap_or(1.0);
        let exponent = stated.later_refraction.filter(|_| rules.reads_ni_as_ns).or(stated.shininess);
        let map = material.map(MapKind::Diffuse).filter(|_| rules.textures != Textures::Program);
        let texture = map.map_or(NONE, |map| {
            let next = texture_indices.len() as u32;
            *texture_indices.entry((map.file_name(), map.file())).or_insert_with(|| {
                add_texture(map, &[map.file_name().as_bytes(), ending].concat());
                next
            })
        });
        materials.push(MaterialRef {
            name: material.name().as_bytes(),
            diffuse,
            ambient: color(stated.ambient, default.ambient),
            specular: color(stated.specular, default.specular),
            shininess: exponent.map_or(default.shininess, |exponent| exponent / rules.full_ns * 128.0),
            texture,
        });
    }
    model.set_materials(library_name, &materials);
}

pub fn group_name<'a>(mark: &'a Mark, rules: &Rules) -> &'a [u8] {
    let text = mark.text.as_bytes();
    let first_word = || text.split(u8::is_ascii_whitespace).find(|word| !word.is_empty()).unwrap_or_default();
    if rules.one_word_group_names { first_word() } else { text }
}

#[derive(Default)]
struct GroupDraft<'a> {
    name: &'a [u8],
    triangles: Vec<u32>,
    material: u32,
}

/// Replays the `g` and `usemtl` statements by GLM's rules, in which a group has one material.
fn add_groups<S: Store>(model: &mut S, source: &parsed::Model, marks: &[Mark], first_triangles: &[u32]) {
    let by_face = model.rules().material_by_face;
    let mut material_indices = HashMap::new();
    for (index, material) in (0..).zip(model.materials()) {
        material_indices.entry(material.name.to_vec()).or_insert(index);
    }
    let mut groups = vec![GroupDraft { name: b"default", ..GroupDraft::default() }];
    let mut group_indices = HashMap::from([(groups[0].name, 0)]);
    let (mut group, mut material, mut face) = (0, 0, 0);
    let mut add_faces = |model: &mut S, group: &mut GroupDraft, material: u32, end: usize| {
        let triangles: Range<u32> = first_triangles[std::mem::replace(&mut face, end)]..first_triangles[end];
        for triangle in triangles.clone() {
            model.set_triangle_material(triangle as usize, material);
        }
        if by_face && group.material == 0 && !triangles.is_empty() {
            group.material = material;
        }
        group.triangles.extend(triangles);
    };
    for mark in marks {
        add_faces(model, &mut groups[group], material, mark.faces_before);
        match mark.statement {
            Statement::Group => {
                let name = group_name(mark, model.rules());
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
    model.prepend_groups(groups.iter().map(|it| GroupRef {
        name: it.name,
        triangles: &it.triangles,
        material: it.material,
    }));
}
