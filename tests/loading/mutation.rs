//! Damaged files, all the way to batches: each is refused or gives arrays that are safe to draw.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use wavelist::bake::{Batch, Options, bake};
use wavelist::model::{Normals, Weighting};
use wavelist::obj::Loader;

use crate::support::seeded;

const OBJ: &str = "mtllib a.mtl\nv 0 0 0 1 0 0\nv 2 0 0\nv 2 1 0.5\nv 1 1e0 0\nv 1 2,5 0\nv 0 2 0 # note\r\n\
    vt 0 0\nvt 1 0.5\nvn 0 0 1\nvp 0.5\n#MRGB ff102030\no thing\ng a b\nusemtl red\ns 1\nf 1 2 3 4 \\\n5 6\n\
    f 1/1/1 2/2/1 -1/-1/-1\nusemtl blue\ns off\nf 1//1 2//1 3//1 4//1\nl 1/1 2/2 3/1\np 4 5\n";
const MTL: &str = "newmtl red\nKa 0.1\nKd xyz 1 0 0\nKs 1 1 1 1\nNs 10\nd -halo 0.5\nillum 2\n\
    newmtl blue\nTr 0.25\nKe 0 \\\n0 1\nmap_Kd -s 1 2 -clamp on \"a b.png\" -bm 2\nNi 1.5\n";

const FREEFORM: &str = "v 0 0 0\nv 2 0 1 0.7\nv 4 0 0\nv 0 2 0\nv 2 2 -1 2\nv 4 2 0\nvt 0 0\nvn 0 0 1\n\
    vp 0.1 0.1\nvp 0.9 0.1 2\nvp 0.5 0.9\nvp 0.5 0.3\ncstype rat bspline\ndeg 2\ncurv2 1 2 3 1\nparm u 0 0 0 1 2 2 2\nend\n\
    deg 1\ncurv2 4 2 3 4\nparm u 0 0 1 2 3 3\nend\ndeg 2 1\nsurf 0 1 0 1 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1 6/1/1\n\
    parm u 0 0 0 1 1 1\nparm v 0 0 1 1\ntrim 0 2 1\nhole 0 1 2 1 3 -1\nend\n\
    cstype bmatrix\ndeg 1\nstep 1\nbmat u 1 -1 0 1\ncurv 0 2 1 2 3\nparm u 0 1 2\nend\n\
    cstype taylor\ndeg 1 1\nsurf 0 1 0 1 1 2 4 5\nparm u 0 1\nparm v 0 1\nend\ncdc 1 2 3 4 5\n";

/// Split at `|`.
const TOKENS: &str = "\n|\r|\\\n| |/|#|-|0|\0|\"|,|\u{feff}|\u{a0}|nan|1.#IND|e38|e-44|0x|4294967295|-2147483649| 3 1 5|\
    \nv 3e38 -3e38 0\n|\nvn 0 0 0\n|\nf 1 1 1 1 1\n|\nf 0 1 2\n|\nf 6 2 4 1 3 5 2\n|\nmtllib |\nnewmtl |\ng\n";

/// How many triangles the file has; `None` if it is refused.
fn load_and_bake(obj: &[u8], mtl: &[u8]) -> Option<usize> {
    let loaded = Loader::new().library("a.mtl", mtl).parse(obj).ok()?;
    let model = loaded.model();
    assert!(loaded.warnings().iter().all(|warning| !warning.to_string().contains(char::is_control)));
    assert!(model.area().is_finite());
    assert_eq!(model.triangles().count(), model.triangle_count());
    assert_eq!(model.parts().map(|part| part.faces().len()).sum::<usize>(), model.faces().len());
    let by_area = Normals::Smooth { crease: 180.0, weighting: Weighting::Area };
    for normals in [Normals::File, Normals::Flat, Normals::smooth(60.0), by_area, Normals::None] {
        bake(model, &Options::new().normals(normals).align_normals(true)).iter().for_each(assert_drawable);
    }
    bake(model, &Options::new().tangents(true)).iter().for_each(assert_drawable);
    Some(model.triangle_count())
}

fn assert_drawable(batch: &Batch) {
    let lengths = [batch.normals().len(), batch.texcoords().len(), batch.colors().len(), batch.tangents().len()];
    assert!(lengths.iter().all(|&length| length == 0 || length == batch.positions().len()));
    assert!(batch.indices().iter().all(|&at| (at as usize) < batch.positions().len()));
    // Unused vertices count too, since a caller may take the bounds of them all.
    for at in 0..batch.positions().len() {
        assert!(batch.tangents().get(at).is_none_or(|it| it.truncate().is_normalized() && it.w.abs() == 1.0));
        assert!(batch.positions()[at].is_finite());
        assert!(batch.normals().get(at).is_none_or(|normal| normal.is_normalized()), "{batch:?}");
        assert!(batch.texcoords().get(at).is_none_or(|texcoord| texcoord.is_finite()));
        assert!(batch.colors().get(at).is_none_or(|color| color.is_finite()));
    }
}

#[test]
fn every_truncation_after_the_first_keyword_loads() {
    let (obj, mtl) = (OBJ.as_bytes(), MTL.as_bytes());
    for end in 0..=obj.len() {
        assert_eq!(load_and_bake(&obj[..end], mtl).is_some(), end >= "mtllib".len(), "cut at {end}");
    }
    for end in 0..=mtl.len() {
        assert_eq!(load_and_bake(obj, &mtl[..end]), Some(7));
    }
}

/// The text with a few stretches replaced.
fn mutated(text: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let token = select(TOKENS.split('|').map(Vec::from).collect::<Vec<_>>());
    let insertion = prop_oneof![3 => token, 1 => prop::collection::vec(any::<u8>(), 0..3)];
    let removed = prop_oneof![5 => 0..3_usize, 1 => 0..80_usize];
    prop::collection::vec((any::<Index>(), removed, insertion), 0..10).prop_map(move |edits| {
        let mut bytes = Vec::from(text);
        for (place, removed, inserted) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), inserted);
        }
        bytes
    })
}

/// The shares of some mutated files that load, and that keep a triangle.
fn survival(cases: u32, files: impl Strategy<Value = (Vec<u8>, Vec<u8>)>) -> [f32; 2] {
    let mut runner = TestRunner::new(seeded(cases));
    let outcome = |_| {
        let (obj, mtl) = files.new_tree(&mut runner).unwrap().current();
        let outcome = std::panic::catch_unwind(|| load_and_bake(&obj, &mtl));
        outcome.unwrap_or_else(|_| panic!("{}\n{}", obj.escape_ascii(), mtl.escape_ascii()))
    };
    let loaded: Vec<usize> = (0..cases).filter_map(outcome).collect();
    [loaded.len(), loaded.iter().filter(|&&triangles| triangles > 0).count()].map(|count| count as f32 / cases as f32)
}

#[test]
fn nearly_all_mutated_files_load_and_are_safe_to_draw() {
    let [loaded, drawn] = survival(4000, (mutated(OBJ), mutated(MTL)));
    assert!(loaded > 0.95 && drawn > 0.5, "{loaded} load and {drawn} keep a triangle");
}

#[test]
fn nearly_all_mutated_curves_and_surfaces_load_and_are_safe_to_draw() {
    let [loaded, drawn] = survival(300, (mutated(FREEFORM), Just(Vec::new())));
    assert!(loaded > 0.95 && drawn > 0.4, "{loaded} load and {drawn} keep a triangle");
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn tangled_polygons_are_safe_to_draw(
        vertices in "(v( -?[0-2](e-30|e30)?){3}\n){9}",
        faces in "((s [0-2]\n)?f( [1-9]){3,14}\n){1,4}",
    ) {
        prop_assert!(load_and_bake((vertices + &faces).as_bytes(), b"") > Some(0));
    }

    /// A mesh of triangles alone lends the batch its own arrays.
    #[test]
    fn damaged_and_extreme_values_never_reach_a_batch(
        vertices in "(v( -?[0-2](e-40|e38)?){3}\nvt( [01](e38)?){2}\nvn( [01](e38)?){3}\n){4}(v nan 0 0\n)?(vt nan\n)?(vn nan\n)?",
        faces in "(f( (1/1/1|2/2/2|3/3/3|4/4/4)){3}\n){0,4}",
    ) {
        prop_assert!(load_and_bake((vertices + &faces).as_bytes(), b"").is_some());
    }
}
