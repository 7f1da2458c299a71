//! The vertices, indices and batches that a model becomes.

use wavelist::bake::{Batch, Options, Topology, bake};
use wavelist::glam::{Affine3A, Quat, Vec2, Vec3, Vec4};
use wavelist::model::{Model, Normals};
use wavelist::obj::Loader;
use wavelist::source::Source;

use crate::support::{CORNERS, clean, without_warnings};

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn painted(text: &str) -> Model {
    let loader = Loader::new().library("a.mtl", b"newmtl red\nKd 1 0 0\nd 0.5\nnewmtl blue\nKd 0 0 1");
    without_warnings(loader.parse(format!("mtllib a.mtl\n{text}")).unwrap())
}

fn summary(batches: &[Batch]) -> Vec<(Topology, Option<usize>, usize)> {
    batches.iter().map(|batch| (batch.topology(), batch.material(), batch.indices().len())).collect()
}

#[test]
fn each_distinct_triple_is_one_vertex() {
    for (second, indices) in [
        ("1/1/1 3/1/1 4/1/1", [0, 1, 2, 0, 2, 3]),
        ("1/2/1 3/1/1 4/1/1", [0, 1, 2, 3, 2, 4]),
        ("1/2/1 3/1/2 4/1/1", [0, 1, 2, 3, 4, 5]),
    ] {
        let model = clean(format!("{SQUARE}vt 0 0\nvt 1 1\nvn 0 0 1\nvn 0 1 1\nf 1/1/1 2/1/1 3/1/1\nf {second}"));
        let batch = &bake(&model, &Options::new())[0];
        assert_eq!(batch.indices(), indices);
        assert_eq!(batch.positions().len(), indices[5] as usize + 1);
    }
}

#[test]
fn a_position_with_many_triples_still_has_each_once() {
    let texcoords: String = (1..=50).map(|index| format!("vt {index} 0\n")).collect();
    let faces: String = (1..=50).map(|index| format!("f 1/{index} 2/1 3/1\n")).collect();
    let model = clean(format!("{CORNERS}{texcoords}{faces}{faces}"));
    let batch = &bake(&model, &Options::new())[0];
    assert_eq!(batch.positions().len(), 52);
    for (face, triangle) in batch.indices().chunks(3).enumerate() {
        assert_eq!(batch.texcoords()[triangle[0] as usize], Vec2::new((face % 50 + 1) as f32, 0.0));
    }
}

#[test]
fn each_material_is_one_batch_however_often_the_file_switches() {
    let model = painted(&format!("{SQUARE}f 1 2 3\n{}", "usemtl blue\nf 1 2 3 4\nusemtl red\nf 1 2 3\n".repeat(500)));
    let triangles = |material, indices| (Topology::Triangles, material, indices);
    assert_eq!(
        summary(&bake(&model, &Options::new())),
        [triangles(None, 3), triangles(Some(0), 1500), triangles(Some(1), 3000)]
    );
    assert_eq!(summary(&bake(&model, &Options::new().split_by_material(false))), [triangles(None, 4503)]);
}

#[test]
fn a_concave_polygon_is_wound_as_its_face_is() {
    let shape = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\n";
    for (face, normal) in [("1 2 3 4 5 6", Vec3::Z), ("6 5 4 3 2 1", Vec3::NEG_Z)] {
        let model = clean(format!("{shape}f {face}"));
        let batch = &bake(&model, &Options::new())[0];
        assert_eq!(batch.normals(), [normal; 6]);
        let areas = batch.indices().as_chunks::<3>().0.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|index| batch.positions()[index as usize]);
            (b - a).cross(c - a).dot(normal) / 2.0
        });
        assert!(areas.clone().all(|area| area >= 0.0));
        assert_eq!(areas.sum::<f32>(), 3.0);
    }
}

#[test]
fn polylines_become_segments_and_bare_vertices_points() {
    let model = clean(format!("{SQUARE}p 4\nl 1 2 3\nf 1 2 3"));
    let batches = bake(&model, &Options::new());
    assert_eq!(
        summary(&batches),
        [(Topology::Triangles, None, 3), (Topology::Lines, None, 4), (Topology::Points, None, 1)]
    );
    assert_eq!(batches[1].indices(), [0, 1, 1, 2]);
    assert_eq!(summary(&bake(&clean(SQUARE), &Options::new())), [(Topology::Points, None, 4)]);
}

#[test]
fn a_vertex_without_a_colour_takes_its_materials() {
    let model = painted("v 0 0 0 0 1 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3");
    let (green, red) = (Vec4::new(0.0, 1.0, 0.0, 0.5), Vec4::new(1.0, 0.0, 0.0, 0.5));
    assert_eq!(bake(&model, &Options::new())[0].colors(), [green, red, red]);
}

#[test]
fn a_group_or_part_can_be_baked_alone() {
    let model = clean(format!("{SQUARE}g a\nf 1 2 3\ng b\nf 1 2 3 4"));
    for options in [Options::new().group(1), Options::new().without_parts([0])] {
        assert_eq!(summary(&bake(&model, &options)), [(Topology::Triangles, None, 6)]);
    }
}

#[test]
fn implicit_flat_normals_let_triangles_share_vertices() {
    let model = clean(format!("{CORNERS}v 0 0 1\nf 1 2 3\nf 2 1 4"));
    let describe = |options: Options| {
        let batch = &bake(&model, &options)[0];
        (batch.positions().len(), batch.normals().len(), batch.has_implicit_flat_normals())
    };
    assert_eq!(describe(Options::new()), (6, 6, false));
    assert_eq!(describe(Options::new().implicit_flat_normals(true)), (4, 0, true));
    assert_eq!(describe(Options::new().implicit_flat_normals(true).normals(Normals::smooth(180.0))), (4, 4, false));
}

#[test]
fn an_object_can_be_baked_alone() {
    let model = clean(format!("{SQUARE}o unused\no x\ng a\nf 1 2 3\no y\nf 1 2 3 4\ng b\nl 1 2\no x\nf 1 2 3"));
    assert_eq!((model.objects().len(), model.find_object("y")), (2, Some(1)));
    let baked = |options| summary(&bake(&model, &options));
    assert_eq!(baked(Options::new().object(1)), [(Topology::Triangles, None, 6), (Topology::Lines, None, 2)]);
    assert_eq!(baked(Options::new().object(0).group(1)), [(Topology::Triangles, None, 3)]);
    assert_eq!(baked(Options::new().object(2)), []);
}

/// A model keeps the normals of a group's bake for the next, and a clone does not.
#[test]
fn a_group_is_baked_as_in_the_whole_model_after_any_edit() {
    let edits: [fn(&mut Model); 12] = [
        |_| (),
        |model| model.move_vertices(|index, position| position + Vec3::Z * index as f32),
        |model| model.rotate(Quat::from_rotation_x(1.0)),
        |model| model.transform(Affine3A::from_scale(Vec3::new(-1.0, 2.0, 1.0))),
        |model| _ = model.weld(0.3),
        |model| model.set_normals(Normals::smooth(180.0)),
        |model| model.assign_material([0], None).unwrap(),
        |model| model.merge(&model.clone()),
        |model| model.set_group("all").unwrap(),
        Model::reverse_winding,
        Model::triangulate,
        Model::set_sphere_texcoords,
    ];
    for (place, edit) in edits.into_iter().enumerate() {
        let mut model =
            painted(&format!("{SQUARE}v 2 0 1\nv 2 0.2 1\nusemtl red\ng a\nf 1 2 3 4\nf 4 3 6\ng b\nf 2 5 6 3"));
        let kinds = [Normals::File, Normals::smooth(180.0)].map(|normals| Options::new().normals(normals));
        kinds.iter().for_each(|options| _ = bake(&model, &options.clone().group(0)));
        edit(&mut model);
        for options in kinds {
            let copy = model.clone();
            let others = copy.parts().filter(|part| part.groups() != [0]).map(|part| part.index());
            let expected = bake(&copy, &options.clone().without_parts(others));
            assert_eq!(bake(&model, &options.group(0)), expected, "edit {place}");
        }
    }
}

#[test]
fn a_bake_does_not_depend_on_whether_a_map_exists() {
    let obj = "mtllib a.mtl\nusemtl m\nv 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1";
    let [found, missing] = ["a.png", "b.png"].map(|name| {
        let source = Source::memory([("a.mtl", "newmtl m\nmap_Kd a.png"), (name, "")]);
        Loader::new().source(source).parse(obj).unwrap().into_model()
    });
    assert_eq!([&found, &missing].map(|model| model.materials()[0].maps()[0].file().is_some()), [true, false]);
    assert_eq!(bake(&found, &Options::new()), bake(&missing, &Options::new()));
}

#[test]
fn tangents_run_along_u_and_split_a_vertex_where_the_texture_is_mirrored() {
    let uvs = "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
    let model = clean(format!("{SQUARE}v 2 0 0\nv 2 1 0\n{uvs}f 1/1 2/2 3/3 4/4\nf 2/2 5/1 6/4 3/3"));
    assert_eq!(bake(&model, &Options::new())[0].tangents(), []);
    let batch = &bake(&model, &Options::new().tangents(true))[0];
    assert_eq!(batch.positions().len(), 8);
    for (corner, &vertex) in batch.indices().iter().enumerate() {
        let side = if corner < 6 { 1.0 } else { -1.0 };
        assert_eq!(batch.tangents()[vertex as usize], Vec4::new(side, 0.0, 0.0, side));
    }
}
