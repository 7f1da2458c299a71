//! What the viewer does while its crease slider is dragged. The first release is built with this file too.

use std::path::Path;
use std::time::Instant;

use wavelist::bake::{Batch, Options, bake};
use wavelist::model::Normals;

/// Prints the mean milliseconds of a step, in a drag from the default angle down to 10 degrees and up to 90.
pub fn print_time(file: &Path) -> anyhow::Result<()> {
    const DRAG: [f32; 10] = [50.0, 40.0, 30.0, 20.0, 10.0, 25.0, 45.0, 65.0, 80.0, 90.0];

    let model = wavelist::obj::load(file)?.into_model();
    let step = |crease| {
        let batches = bake(&model, &Options::new().normals(Normals::smooth(crease)).align_normals(true));
        std::hint::black_box(batches.into_iter().map(Batch::into_owned).collect::<Vec<_>>());
    };
    step(Normals::DEFAULT_CREASE);
    let start = Instant::now();
    DRAG.into_iter().for_each(step);
    println!("{}", start.elapsed().as_secs_f64() * 1e3 / DRAG.len() as f64);
    Ok(())
}
