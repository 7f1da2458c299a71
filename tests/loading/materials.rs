//! Material names and statements.

use wavelist::glam::{Vec2, Vec3};
use wavelist::model::{MapKind, Material};
use wavelist::obj::Loaded;

use crate::support::{CORNERS, Folder, assert_warnings};

fn load(usemtl: &[u8], library: &[u8]) -> Loaded {
    let folder = Folder::new().with("a.mtl", library).with("wood.png", "").with("2 #b.png", "");
    folder.load([b"mtllib a.mtl\nusemtl ", usemtl].concat())
}

/// The material of the only face, in a load that must give no warning.
#[track_caller]
fn used(loaded: &Loaded) -> Material {
    assert_warnings(loaded, &[]);
    loaded.model().materials()[loaded.model().parts().next().unwrap().material().unwrap()].clone()
}

#[track_caller]
fn material(statements: &str) -> Material {
    used(&load(b"m", format!("newmtl m\n{statements}").as_bytes()))
}

#[test]
fn names_match_byte_for_byte() {
    let names: [&[u8]; 9] = [
        b"Material #25",
        b"Material #26",
        b"Material",
        b"a#b",
        b"#ff8800",
        b"no # 2",
        b"gr\xfcn",
        b"gr\xf6n",
        b"\x95\\",
    ];
    let define = |(index, name): (usize, &&[u8])| [b"newmtl ", *name, format!("\nNs {index}\n").as_bytes()].concat();
    let library: Vec<u8> = names.iter().enumerate().flat_map(define).collect();
    for (index, name) in names.into_iter().enumerate() {
        let material = used(&load(name, &library));
        assert_eq!((material.name().as_bytes(), material.shininess()), (name, index as f32));
    }
}

#[test]
fn blanks_quotes_and_comments_round_a_name_do_not_hide_it() {
    for spelling in ["  paint \t", "\"paint\"", "paint # note", "paint #note"] {
        assert_eq!(used(&load(spelling.as_bytes(), b"newmtl paint\nNs 7")).shininess(), 7.0);
        assert_eq!(used(&load(b"paint", format!("newmtl {spelling}\nNs 7").as_bytes())).shininess(), 7.0);
    }
}

#[test]
fn d_decides_opacity_wherever_tr_stands() {
    for (statements, opacity) in [("Tr 0.25\nd 0.5", 0.5), ("d 0.5\nTr 0.25", 0.5), ("Tr 0", 1.0), ("d 7", 1.0)] {
        assert_eq!(material(statements).opacity(), opacity, "{statements}");
    }
}

#[test]
fn each_colour_goes_to_its_own_place() {
    let material = material("Ka 0.1\nKd 0.2, 0.3, 0.4\nKs 0,5 0,5 0,5 # note\nKe 2 0 0 1\nillum 1");
    assert_eq!([material.ambient(), material.specular()], [Vec3::splat(0.1), Vec3::splat(0.5)]);
    assert_eq!([material.diffuse(), material.emission()], [Vec3::new(0.2, 0.3, 0.4), Vec3::new(2.0, 0.0, 0.0)]);
    assert_eq!(material.illumination(), 1);
}

#[test]
fn the_xyz_of_daylight_is_white() {
    assert!(material("Kd xyz 0.9505 1 1.089").diffuse().abs_diff_eq(Vec3::ONE, 1e-3));
}

#[test]
fn map_options_are_read_with_any_number_of_values() {
    let material = material("map_Kd -s 2 -o 0.5 -0.25 0 -clamp on -mm 0 1 wood.png\nbump wood.png -bm 0.5 # note");
    let map = material.map(MapKind::Diffuse).unwrap();
    assert_eq!((map.scale(), map.offset(), map.is_clamped()), (Vec2::new(2.0, 1.0), Vec2::new(0.5, -0.25), true));
    assert_eq!(material.map(MapKind::Bump).unwrap().bump_multiplier(), 0.5);
}

#[test]
fn a_texture_name_may_start_with_a_digit_and_hold_a_hash() {
    assert!(material("map_Kd -s 1 1 1 2 #b.png").maps()[0].file().unwrap().path().ends_with("2 #b.png"));
}

#[test]
fn a_statement_before_any_material_is_skipped() {
    let loaded = load(b"m", b"Kd 1 0 0\nnewmtl m");
    assert_warnings(&loaded, &[(1, "before the first newmtl")]);
    assert!(loaded.warnings()[0].file().ends_with("a.mtl"));
    assert_eq!(loaded.model().materials()[0].diffuse(), Vec3::splat(0.8));
}

#[test]
fn an_empty_library_defines_nothing() {
    assert_warnings(&load(b"m", b""), &[(2, "no library defines material 'm'")]);
}

#[test]
fn with_no_usemtl_the_one_material_that_can_be_meant_is_used() {
    let load = |library, statements| {
        Folder::new().with("a.mtl", library).with("a.png", "").load(format!("mtllib a.mtl\nvt 0 0\n{statements}"))
    };
    let is_bare = |loaded: &Loaded| loaded.model().parts().all(|part| part.material().is_none());
    assert_eq!(used(&load("newmtl m\nNs 7", "")).shininess(), 7.0);
    assert_eq!(*used(&load("newmtl m\nKd 1 0 0\nnewmtl n\nmap_Kd a.png", "")).name(), *"n");
    assert!(is_bare(&load("newmtl m", "usemtl (null)")));
    let unclear = load("newmtl m\nKd 1 0 0\nnewmtl n\nKd 0 1 0", "");
    assert_warnings(&unclear, &[(1, "which of the 2 materials")]);
    assert!(is_bare(&unclear));
}

#[test]
fn an_obj_may_define_its_own_materials() {
    let folder = Folder::new().with("a.png", "");
    let material = used(&folder.load("usemtl m\nnewmtl m\nKd 1 0 0\nd 0.5\nmap_Kd A.png"));
    assert_eq!(
        (material.diffuse(), material.opacity(), material.maps()[0].file().map(wavelist::source::File::path).is_some()),
        (Vec3::X, 0.5, true)
    );
    assert_warnings(&folder.load("Kd 1 0 0\nnewmtl m\nNs many"), &[(1, "unknown statement 'Kd'"), (3, "'Ns'")]);
}

#[test]
fn a_model_that_would_be_wholly_invisible_is_opaque_with_a_warning() {
    let opacities = |library| {
        let loaded =
            Folder::new().with("a.mtl", library).load(format!("mtllib a.mtl\nusemtl m\n{CORNERS}f 1 2 3\nusemtl n"));
        (loaded.model().materials().iter().map(Material::opacity).collect::<Vec<_>>(), loaded.warnings().len())
    };
    assert_eq!(opacities("newmtl m\nd 0\nnewmtl n\nd 0.0000"), (vec![1.0, 1.0], 1));
    assert_eq!(opacities("newmtl m\nd 0\nnewmtl n\nd 0.5"), (vec![0.0, 0.5], 0));
}

#[test]
fn a_library_of_over_a_million_materials_is_not_read() {
    let loaded = load(b"m", "newmtl\n".repeat(1_000_001).as_bytes());
    assert_warnings(&loaded, &[(1, "more than 1000000 materials")]);
}
