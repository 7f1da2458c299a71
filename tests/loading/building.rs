//! Building, editing, merging and taking apart models and materials.

use proptest::prelude::*;
use wavelist::bake::{Options, bake};
use wavelist::glam::{Affine3A, DVec3, Vec2, Vec3};
use wavelist::model::{Corner, MapKind, Material, Model, ModelBuilder, Part, TextureMap};
use wavelist::obj::{self, Loader};
use wavelist::source::File;

use crate::support::{CORNERS, Folder, assert_near, clean, in_repository, polygons, seeded, without_warnings};

fn paint(name: &str, color: Vec3) -> Material {
    Material::builder(name).diffuse(color).build().unwrap()
}

fn with_corners() -> ModelBuilder {
    let mut builder = Model::builder();
    [Vec3::ZERO, Vec3::X, Vec3::Y].into_iter().for_each(|position| _ = builder.position(position));
    builder
}

fn tile(material: &Material) -> Model {
    let mut builder = with_corners();
    builder.material(material).face([0, 1, 2]);
    builder.build().unwrap()
}

fn text(model: &Model) -> String {
    let mut text = Vec::new();
    obj::write(model, Some("a.mtl"), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn written_and_read(model: &Model) -> Model {
    let mut library = Vec::new();
    obj::write_materials(model.materials(), &mut library).unwrap();
    without_warnings(Loader::new().library("a.mtl", &library).parse(text(model)).unwrap())
}

fn material_names(model: &Model) -> Vec<String> {
    let name = |face| model.part_of_face(face).unwrap().material().map(|it| model.materials()[it].name().to_string());
    (0..model.faces().len()).map(|face| name(face).unwrap_or_default()).collect()
}

#[test]
fn a_built_model_is_the_one_that_its_text_describes() {
    let mut builder = with_corners();
    let top = builder.colored_position([0.0, 0.0, 1.0], [1.0, 0.5, 0.0]);
    let full = Corner::new(top).with_texcoord(builder.texcoord([0.25, 1.0])).with_normal(builder.normal(Vec3::Z));
    builder.face([0, 1, 2]).object("big thing").group("side").material(&paint("red", Vec3::X)).smoothing_group(2);
    builder.face([Corner::new(0), Corner::new(1), full]).material(None).line([0, 3]).points([2]);
    let expected = format!(
        "# Written by wavelist\nmtllib a.mtl\n{CORNERS}v 0 0 1 1 0.5 0\nvt 0.25 1\nvn 0 0 1\nf 1 2 3\n\
         o big thing\ng side\nusemtl red\ns 2\nf 1 2 4/1/1\nusemtl (null)\nl 1 4\np 3\n"
    );
    let model = builder.build().unwrap();
    assert_eq!([text(&model), text(&written_and_read(&model))], [&*expected; 2]);
}

#[test]
fn each_fault_is_named_at_the_end() {
    type Misuse = fn(&mut ModelBuilder);
    let faults: [(Misuse, &str); 10] = [
        (|it| _ = it.face([0, 1, 3]), "face 0 uses position 3, but there are only 3"),
        (|it| _ = it.face([0, 1, usize::MAX]), "face 0 uses position"),
        (|it| _ = it.face([0, 1, 2]).face([0, 1]), "face 1 has 2 of the 3 corners"),
        (|it| _ = it.points([0_usize; 0]).points([1]), "point list 0 has 0 of the 1 corners"),
        (|it| _ = it.line([Corner::new(0), Corner::new(1).with_normal(0)]), "line 0 uses normal 0"),
        (|it| _ = it.position(Vec3::NAN), "position 3 is not finite"),
        (|it| _ = it.texcoord(Vec2::INFINITY), "texture coordinate 0 is not finite"),
        (|it| _ = it.colored_position(Vec3::Z, [255.0; 3]), "not from 0 to 1"),
        (|it| _ = it.group("left wing"), "one word"),
        (|it| _ = it.material(&paint("a", Vec3::X)).material(&paint("a", Vec3::Y)), "two materials are named 'a'"),
    ];
    for (misuse, words) in faults {
        let mut builder = with_corners();
        misuse(&mut builder);
        let error = builder.build().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(Material::builder("a").roughness(f32::NAN).build().unwrap_err().to_string().contains("Pr"));
    assert!(Material::default().to_builder().build().is_err());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_name_is_refused_or_survives_writing(name in "([a1 #\"'\\\\\n\u{a0}\u{feff}é]|\\(null\\)){0,4}") {
        if let Ok(material) = Material::builder(&name).build() {
            let again = written_and_read(&tile(&material));
            prop_assert_eq!((again.materials(), again.parts().next().unwrap().material()), (&[material][..], Some(0)));
        }
        for label in [ModelBuilder::group, ModelBuilder::object] {
            let mut builder = with_corners();
            label(&mut builder, name.clone()).face([0, 1, 2]);
            if let Ok(model) = builder.build() {
                let again = written_and_read(&model);
                prop_assert_eq!((again.groups(), again.objects()), (model.groups(), model.objects()));
            }
        }
    }

    #[test]
    fn assigning_changes_just_those_faces(faces in prop::collection::vec(0..6_usize, 0..8)) {
        let mut model = clean(format!("{CORNERS}g a\nf 1 2 3\nf 1 2 3\nl 1 2\nf 1 2 3\ng b\nf 1 2 3\nf 1 2 3\nf 1 2 3"));
        let red = model.set_material(paint("red", Vec3::X));
        model.assign_material(faces.iter().copied(), red).unwrap();
        let expected: Vec<_> = (0..6).map(|face| if faces.contains(&face) { "red" } else { "" }).collect();
        prop_assert_eq!(material_names(&written_and_read(&model)), expected);
        prop_assert_eq!(model.group_triangles(1).map(|it| it.face()).collect::<Vec<_>>(), [3, 4, 5]);
        prop_assert!(model.parts().all(|part| part.lines().is_empty() || part.material().is_none()));
        prop_assert!(model.assign_material([6], red).is_err() && model.assign_material([0], 1).is_err());
    }
}

#[test]
fn an_edited_material_keeps_all_else_that_its_file_said() {
    let library = b"newmtl m\nKd 1 0 0\nTr 0.25\nsharpness 60\nPr 0.5\nmap_Kd -s 2 2 a.png";
    let loaded = Loader::new().library("a.mtl", library).parse(format!("mtllib a.mtl\nusemtl m\n{CORNERS}f 1 2 3"));
    let mut model = loaded.unwrap().into_model();
    let edited = model.materials()[0].to_builder().diffuse(Vec3::Y).opacity(0.5).build().unwrap();
    assert_eq!(model.set_material(edited), 0);
    let mut text = Vec::new();
    obj::write_materials(model.materials(), &mut text).unwrap();
    assert!(text.ends_with(b"newmtl m\nPr 0.5\nKd 0 1 0\nd 0.5\nsharpness 60\nmap_Kd -s 2 2 a.png\n"));
}

#[test]
fn every_property_and_kind_of_map_is_built_saved_and_read() {
    use MapKind::*;
    #[rustfmt::skip]
    let kinds = [
        Diffuse, Specular, Emission, Opacity, Bump, Normal, Ambient, Shininess, Transparency, TransmissionFilter,
        Roughness, Metallic, Sheen, Clearcoat, ClearcoatRoughness, Occlusion, RoughnessMetallicOcclusion,
        OcclusionRoughnessMetallic, Reflection, Displacement, Decal,
    ];
    let map = |kind| TextureMap::new(kind, File::from_bytes(format!("{kind:?}.png"), format!("{kind:?}")));
    let builder =
        Material::builder("m").roughness(0.1).metallic(0.2).sheen(0.3).clearcoat(0.4).clearcoat_roughness(0.5);
    let builder = builder.anisotropy(0.6).anisotropy_rotation(0.7).refraction_index(1.5).transmission_filter(Vec3::Z);
    let builder =
        kinds.into_iter().fold(builder, |builder, kind| builder.map(map(kind).with_scale([2.0, 0.1]).with_clamp(true)));
    let folder = Folder::new();
    obj::save(&tile(&builder.build().unwrap()), folder.path("a.obj")).unwrap();

    let library = std::fs::read_to_string(folder.path("a.mtl")).unwrap();
    assert!(library.contains("Pr 0.1\nPm 0.2\nPs 0.3\nPc 0.4\nPcr 0.5\naniso 0.6\nanisor 0.7\nNi 1.5\nTf 0 0 1\n"));
    assert!(library.contains("\nmap_Pm -s 2 0.1 -clamp on Metallic.png\n"), "{library}");
    let model = without_warnings(obj::load(folder.path("a.obj")).unwrap());
    let it = &model.materials()[0];
    let values = [it.roughness(), it.metallic(), it.sheen(), it.clearcoat(), it.clearcoat_roughness(), it.anisotropy()];
    assert_eq!(values, [0.1, 0.2, 0.3, 0.4, 0.5, 0.6].map(Some));
    assert_eq!((it.anisotropy_rotation(), it.refraction_index()), (Some(0.7), Some(1.5)));
    assert_eq!(it.transmission_filter(), Some(Vec3::Z));
    for kind in kinds {
        assert_eq!(it.map(kind).unwrap().file().unwrap().read().unwrap(), format!("{kind:?}").as_bytes());
    }
    assert_eq!(it.map(Reflection).unwrap().kind(), Reflection);
}

#[test]
fn merging_shares_equal_materials_and_renames_others() {
    let [red, green] = [Vec3::X, Vec3::Y].map(|color| tile(&paint("paint", color)));
    let mut model = Model::from_iter([&red, &green, &red, &green]);
    model.merge(&tile(&paint("paint-2", Vec3::Z)));
    assert_eq!(material_names(&model), ["paint", "paint-2", "paint", "paint-2", "paint-2-2"]);
    assert_eq!(model.materials().iter().map(Material::diffuse).collect::<Vec<_>>(), Vec3::AXES);
    assert_eq!(polygons(&model)[4], [12, 13, 14]);
}

#[test]
fn merging_keeps_places_colours_and_bare_points() {
    let mut model = clean("v 5000000 0 0\nv 5000001 0 0\nv 5000000 1 0\nf 1 2 3");
    let cloud = clean("v 5000100.125 0 0 1 0 0\nv 5000100 1 0");
    model.merge(&cloud);
    assert_eq!(model.origin() + model.positions()[3].as_dvec3(), DVec3::new(5_000_100.125, 0.0, 0.0));
    assert_eq!([2, 3, 4].map(|vertex| model.color(vertex)), [None, Some(Vec3::X), None]);
    assert_eq!(model.points().positions(), [3, 4]);
    assert!(Model::from_iter([&cloud, &cloud]).is_point_cloud());
}

#[test]
fn the_groups_of_a_model_extracted_and_merged_draw_as_it_does() {
    let car = obj::load(in_repository("media/car.obj")).unwrap().into_model();
    let groups: Vec<Model> =
        (0..car.groups().len()).map(|it| car.extract(car.group_parts(it).map(Part::index))).collect();
    assert!(groups.iter().all(|it| it.materials().len() < car.materials().len() && it.groups().len() == 1));
    assert_eq!(groups.iter().map(|it| it.positions().len()).sum::<usize>(), car.positions().len());
    assert_eq!(bake(&Model::from_iter(groups), &Options::new()), bake(&car, &Options::new()));
}

#[test]
fn a_mirrored_face_still_agrees_with_its_normal() {
    let mut model = clean("v 1 0 0\nv 0 1 0\nv 0 0 1\nvn 1 1 1\nf 1//1 2//1 3//1");
    model.transform(Affine3A::from_translation(Vec3::Z) * Affine3A::from_scale(Vec3::new(-2.0, 1.0, 1.0)));
    assert_eq!(model.positions()[0], Vec3::new(-2.0, 0.0, 1.0));
    assert_near(model.normals()[0], Vec3::new(-1.0, 2.0, 2.0) / 3.0);
    assert_near(model.face_normals()[0], model.normals()[0]);
}
