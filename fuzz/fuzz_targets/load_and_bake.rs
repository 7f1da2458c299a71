//! OBJ and MTL text, all the way to batches: it is refused, or gives arrays that are safe to draw.
#![no_main]

use wavelist::bake::{Batch, Options, bake};
use wavelist::model::{Normals, Weighting};
use wavelist::obj::Loader;

/// What follows the first of these is the library `a.mtl`.
const SEPARATOR: &[u8] = b"\n=MTL=\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let separator = input.windows(SEPARATOR.len()).position(|window| window == SEPARATOR);
    let (obj, mtl) = separator.map_or((input, &[][..]), |at| (&input[..at], &input[at + SEPARATOR.len()..]));
    // A coarse tolerance takes curves and surfaces through the same code in less time.
    let Ok(loaded) = Loader::new().tolerance(0.02).library("a.mtl", mtl).parse(obj) else { return };
    assert!(loaded.warnings().iter().all(|warning| !warning.to_string().contains(char::is_control)));

    let model = loaded.model();
    assert!(model.area().is_finite());
    assert_eq!(model.triangles().count(), model.triangle_count());
    let by_area = Normals::Smooth { crease: 180.0, weighting: Weighting::Area };
    let kinds = [Normals::File, Normals::Flat, Normals::smooth(60.0), by_area, Normals::None];
    let as_viewed = Options::new().implicit_flat_normals(true).align_normals(true);
    for options in kinds.map(|normals| Options::new().normals(normals)).iter().chain([&as_viewed]) {
        for batch in bake(model, options) {
            assert!(batch.material().is_none_or(|material| material < model.materials().len()));
            assert_drawable(&batch);
        }
    }
});

fn assert_drawable(batch: &Batch) {
    let vertices = batch.positions().len();
    let lengths = [batch.normals().len(), batch.texcoords().len(), batch.colors().len()];
    assert!(vertices > 0 && lengths.iter().all(|&length| length == 0 || length == vertices));
    for at in batch.indices().iter().map(|&at| at as usize) {
        assert!(at < vertices);
        assert!(batch.positions()[at].is_finite());
        assert!(batch.normals().get(at).is_none_or(|normal| normal.is_normalized()));
        assert!(batch.texcoords().get(at).is_none_or(|texcoord| texcoord.is_finite()));
        assert!(batch.colors().get(at).is_none_or(|color| color.is_finite()));
    }
}
