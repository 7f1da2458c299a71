//! `glmReadOBJ`: a parsed model, rearranged as GLM would have read it.

use std::collections::HashMap;
use std::path::Path;

use glam::Vec3;

use super::normals::facet_normals;
use crate::formats::common::error::{LoadError, LoadErrorKind};
use crate::formats::obj::statements::{self, Keyword, Statement};
use crate::glm::dialect::{Rules, TextureRules};
use crate::glm::storage::{GroupRef, MaterialRef, Storage, VectorArray};
use crate::glm::triangle::{NONE, Triangle};
use crate::model::{self as parsed, MapKind, Name, Property, TextureMap};

/// A `g` statement of a file that has been read.
#[derive(Clone, Debug)]
pub struct GroupStart {
    /// The group's name, as the dialect keeps it.
    pub name: Name,
    /// The number of vertices that come before the statement.
    pub vertices_before: usize,
}

/// Reads an OBJ file into an empty model, and gives its `g` statements in order, which Carean's progress reports name.
///
/// The caller keeps the model's textures: `add_texture` gets each in turn, with the name that the dialect gives it.
pub fn read_obj(
    model: &mut impl Storage,
    path: &Path,
    add_texture: impl FnMut(&TextureMap, &[u8]),
) -> Result<Vec<GroupStart>, LoadError> {
    let (source, statements) = match statements::load(path, model.dialect().rules().textures != TextureRules::Program) {
        Ok((loaded, statements)) => {
            for warning in loaded.warnings() {
                model.warn("glmReadOBJ", warning);
            }
            (loaded.into_model(), statements)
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
    if let Some(library) = statements.iter().rfind(|statement| statement.keyword == Keyword::Library) {
        add_materials(model, &source, library.text.as_bytes(), add_texture);
    } else if source.materials().iter().any(parsed::Material::is_defined) {
        // They are in the OBJ itself, or the loader has just said that it uses the library named like the model.
        model.warn("glmReadOBJ", "the materials are left out, as a GLM model has no materials without mtllib");
    }
    add_groups(model, &source, &statements, &first_triangles);
    if model.dialect().rules().facet_normals_on_load {
        facet_normals(model);
    }
    let groups = statements.iter().filter(|statement| statement.keyword == Keyword::Group);
    let start = |group: &Statement| GroupStart {
        name: group_name(group, model.dialect().rules()).into(),
        vertices_before: group.vertices_before,
    };
    Ok(groups.map(start).collect())
}

/// Copies the positions, normals and texture coordinates. A damaged entry gets a value that cannot disturb the
/// model's size.
fn add_vertices(model: &mut impl Storage, source: &parsed::Model) {
    let fallback = source.positions().iter().copied().find(|position| !position.is_nan()).unwrap_or_default();
    let usable = |vector: Vec3, fallback| if vector.is_nan() { fallback } else { vector };
    let placed = |&position| (usable(position, fallback).as_dvec3() + source.origin()).as_vec3().to_array();
    model.set_values(VectorArray::Vertices, &source.positions().iter().map(placed).collect::<Vec<_>>());
    model.set_values(
        VectorArray::Normals,
        &source.normals().iter().map(|&it| usable(it, Vec3::ZERO).into()).collect::<Vec<_>>(),
    );
    let texcoords = source.texcoords().iter().map(|it| if it.is_nan() { [0.0; 2] } else { it.to_array() });
    model.set_texcoords(&texcoords.collect::<Vec<_>>());
}

/// Cuts each face into a fan. Gives the first triangle of each face, and then their total.
fn add_triangles(model: &mut impl Storage, source: &parsed::Model) -> Vec<u32> {
    let (rules, count) = (model.dialect().rules(), source.triangle_count());
    model.allocate_triangles(count);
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
    model: &mut impl Storage,
    source: &parsed::Model,
    library_name: &[u8],
    mut add_texture: impl FnMut(&TextureMap, &[u8]),
) {
    let rules = model.dialect().rules();
    let default = MaterialRef {
        name: b"default",
        diffuse: [0.8, 0.8, 0.8, 1.0],
        ambient: [0.2, 0.2, 0.2, 1.0],
        specular: [0.0, 0.0, 0.0, 1.0],
        shininess: rules.default_shininess,
        texture: NONE,
    };
    let ending: &[u8] = if rules.textures == TextureRules::Carean { b"\n" } else { b"" };
    let mut texture_indices = HashMap::new();
    let mut materials = vec![default];
    for material in source.materials().iter().filter(|material| material.is_defined()) {
        let properties = &material.properties;
        let color =
            |property, default: [f32; 4]| properties.color(property).map_or(default, |rgb| rgb.extend(1.0).into());
        let mut diffuse = color(Property::Diffuse, default.diffuse);
        if rules.material_by_face {
            // GLM does not know `Tr`.
            diffuse[3] = properties.scalar(Property::Dissolve).unwrap_or(1.0);
        }
        let exponent = specular_exponent(material, rules);
        let map = material.map(MapKind::Diffuse).filter(|_| rules.textures != TextureRules::Program);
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
            ambient: color(Property::Ambient, default.ambient),
            specular: color(Property::Specular, default.specular),
            shininess: exponent.map_or(default.shininess, |exponent| exponent / rules.max_ns * 128.0),
            texture,
        });
    }
    model.set_materials(library_name, &materials);
}

/// A material's `Ns`; or in a dialect that mistakes `Ni` for it, whichever of the two comes last.
fn specular_exponent(material: &parsed::Material, rules: &Rules) -> Option<f32> {
    let properties = &material.properties;
    let last =
        properties.iter().rfind(|entry| matches!(entry.property, Property::Shininess | Property::RefractionIndex));
    let takes_ni = rules.reads_ni_as_ns && last.is_some_and(|entry| entry.property == Property::RefractionIndex);
    material.refraction_index().filter(|_| takes_ni).or(properties.scalar(Property::Shininess))
}

fn group_name<'a>(statement: &'a Statement, rules: &Rules) -> &'a [u8] {
    let text = statement.text.as_bytes();
    let first_word = || text.split(u8::is_ascii_whitespace).find(|word| !word.is_empty()).unwrap_or_default();
    if rules.one_word_group_names { first_word() } else { text }
}

#[derive(Default)]
struct GroupBuilder<'a> {
    name: &'a [u8],
    triangles: Vec<u32>,
    material: u32,
}

/// Replays the `g` and `usemtl` statements by GLM's rules, in which a group has one material.
fn add_groups<S: Storage>(model: &mut S, source: &parsed::Model, statements: &[Statement], first_triangles: &[u32]) {
    let by_face = model.dialect().rules().material_by_face;
    let mut material_indices = HashMap::new();
    for (index, material) in (0..).zip(model.materials()) {
        material_indices.entry(material.name.to_vec()).or_insert(index);
    }
    let mut groups = vec![GroupBuilder { name: b"default", ..GroupBuilder::default() }];
    let mut group_indices = HashMap::from([(groups[0].name, 0)]);
    let (mut group, mut material, mut face) = (0, 0, 0);
    let mut add_faces = |model: &mut S, group: &mut GroupBuilder, material: u32, end: usize| {
        let triangles = first_triangles[face]..first_triangles[end];
        face = end;
        for triangle in triangles.clone() {
            model.set_triangle_material(triangle as usize, material);
        }
        if by_face && group.material == 0 && !triangles.is_empty() {
            group.material = material;
        }
        group.triangles.extend(triangles);
    };
    for statement in statements {
        add_faces(model, &mut groups[group], material, statement.faces_before);
        match statement.keyword {
            Keyword::Group => {
                let name = group_name(statement, model.dialect().rules());
                group = *group_indices.entry(name).or_insert_with(|| {
                    groups.push(GroupBuilder { name, ..GroupBuilder::default() });
                    groups.len() - 1
                });
            }
            Keyword::Material => {
                let name = statement.material.map_or(&statement.text, |index| source.materials()[index].name());
                material = material_indices.get(name.as_bytes()).copied().unwrap_or(0);
            }
            Keyword::Library => continue,
        }
        let current = &mut groups[group];
        if !by_face
            || (statement.keyword == Keyword::Material && current.material == 0 && !current.triangles.is_empty())
        {
            current.material = material;
        }
    }
    add_faces(model, &mut groups[group], material, source.faces().len());
    model.prepend_groups(groups.iter().map(|it| GroupRef {
        name: it.name,
        triangles: &it.triangles,
        material: it.material,
    }));
}
