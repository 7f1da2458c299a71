//! The same files through tobj, a reader that shares no code with ours.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use wavelist::obj;

use crate::support::{Folder, in_repository, seeded, without_warnings};

/// A face's material name, and the position, texture coordinate and normal of each corner, run together.
type Face = (Option<String>, Vec<f32>);

fn our_faces(path: &Path) -> Vec<Face> {
    let model = without_warnings(obj::load(path).unwrap());
    let face = |(index, face): (usize, wavelist::model::Element)| {
        let mut values = Vec::new();
        for corner in face.corners() {
            values.extend((model.origin() + model.positions()[corner.position()].as_dvec3()).as_vec3().to_array());
            values.extend(corner.texcoord().iter().flat_map(|&at| model.texcoords()[at].to_array()));
            values.extend(corner.normal().iter().flat_map(|&at| model.normals()[at].to_array()));
        }
        let material = model.part_of_face(index).unwrap().material();
        (material.map(|at| model.materials()[at].name().to_string()), values)
    };
    model.faces().iter().enumerate().map(face).collect()
}

fn their_faces(path: &Path) -> Vec<Face> {
    let (models, materials) = tobj::load_obj(path, &tobj::LoadOptions::default()).unwrap();
    let materials = materials.unwrap();
    let mut faces = Vec::new();
    for tobj::Model { mesh, .. } in models {
        let sizes = if mesh.face_arities.is_empty() { vec![3; mesh.indices.len() / 3] } else { mesh.face_arities };
        let lists = [
            (&mesh.indices, &mesh.positions, 3),
            (&mesh.texcoord_indices, &mesh.texcoords, 2),
            (&mesh.normal_indices, &mesh.normals, 3),
        ];
        let mut slots = 0..;
        for size in sizes {
            let mut values = Vec::new();
            for slot in slots.by_ref().take(size as usize) {
                for (indices, list, width) in lists {
                    values.extend(
                        indices.get(slot).into_iter().flat_map(|&at: &u32| &list[at as usize * width..][..width]),
                    );
                }
            }
            faces.push((mesh.material_id.map(|at| materials[at].name.clone()), values));
        }
    }
    faces
}

fn assert_same_faces(path: &Path) {
    let (ours, theirs) = (our_faces(path), their_faces(path));
    assert!(!ours.is_empty());
    assert_eq!(ours.len(), theirs.len());
    for (index, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
        assert_eq!(ours, theirs, "face {index} of {}", path.display());
    }
}

#[test]
fn the_sample_models_read_the_same() {
    let paths = fs::read_dir(in_repository("media")).unwrap().map(|entry| entry.unwrap().path());
    // tobj reads no surfaces, and the lantern has nothing else.
    let is_polygonal = |path: &PathBuf| path.extension() == Some("obj".as_ref()) && !path.ends_with("lantern.obj");
    let models: Vec<_> = paths.filter(is_polygonal).collect();
    assert!(models.len() >= 3);
    models.iter().for_each(|path| assert_same_faces(path));
}

#[test]
fn the_dragons_materials_read_the_same() {
    let ours = obj::load(in_repository("media/dragon.obj")).unwrap().into_model();
    let (theirs, _) = tobj::load_mtl(in_repository("media/dragon.mtl")).unwrap();
    let ours = ours.materials().iter().map(|at| (Some(at.diffuse().to_array()), Some(at.shininess())));
    assert_eq!(ours.collect::<Vec<_>>(), theirs.iter().map(|at| (at.diffuse, at.shininess)).collect::<Vec<_>>());
}

const NINE_OF_EACH: &str =
    "(v( -?[0-9]{1,2}\\.[0-9]{1,9}(e-?[0-2])?){3}\nvt( 0\\.[0-9]{1,6}){2}\nvn( -?0\\.[0-9]{4}){3}\r?\n){9}";

proptest! {
    #![proptest_config(seeded(40))]

    /// The larger counts of copies make files of several chunks.
    #[test]
    fn generated_models_read_the_same(
        vertices in NINE_OF_EACH,
        faces in "((usemtl [ab]\n|g [xy]\n)?f( -?[1-9]/-?[1-9]/-?[1-9]){3,6}\n){1,8}",
        copies in prop_oneof![4 => 1..4_usize, 1 => 1000..1500_usize],
    ) {
        let mut text = String::from("mtllib a.mtl\n");
        (0..copies).for_each(|_| write!(text, "{vertices}{faces}").unwrap());
        let folder = Folder::new().with("a.mtl", "newmtl a\nnewmtl b\n").with("model.obj", text);
        assert_same_faces(&folder.path("model.obj"));
    }
}
