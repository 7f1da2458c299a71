//! `check` and `diff` beside pymeshlab, each as a whole process from its files.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Ok, Result, ensure};
use serde_json::Value;
use wavelist::glam::Vec3;
use wavelist::model::Model;
use wavelist::{export, obj};

use crate::measure::{PROGRAM, Target, medians, name, output, peer, row, timed};

/// Each prints its time without Python's start, and a figure of ours. The first leaves out flipped faces, for which
/// MeshLab has no count.
const CHECK: &str = "
import sys, time, pymeshlab
start, meshes = time.perf_counter(), pymeshlab.MeshSet()
meshes.load_new_mesh(sys.argv[1])
meshes.meshing_remove_duplicate_vertices()
edges = meshes.get_topological_measures()['boundary_edges']
meshes.get_geometric_measures()
meshes.meshing_remove_null_faces()
meshes.meshing_remove_duplicate_faces()
meshes.compute_selection_by_self_intersections_per_face()
print(1e3 * (time.perf_counter() - start), edges)
";

/// It takes as many samples as we do: each vertex, and one for each face.
const DIFF: &str = "
import sys, time, pymeshlab
start, meshes = time.perf_counter(), pymeshlab.MeshSet()
for file in sys.argv[1:]: meshes.load_new_mesh(file)
def sampled(one, **what): return meshes.get_hausdorff_distance(sampledmesh=one, targetmesh=1 - one, **what)
for one in 0, 1:
    sampled(one, samplevert=True, samplenum=meshes.mesh(one).vertex_number())
    mean = sampled(one, samplevert=False, sampleface=True, samplenum=meshes.mesh(one).face_number())['mean']
print(1e3 * (time.perf_counter() - start), mean)
";

pub fn check_and_diff(file: &Path, folder: &Path) -> Result<()> {
    let model = obj::load(file)?.into_model();
    let mut swollen = model.clone();
    let center = model.bounds().context("the model has no vertices")?.center();
    swollen.move_vertices(|_, position| center + (position - center) * 1.002);
    let other = folder.join("swollen.obj");
    obj::save(&swollen, &other)?;

    // Binary PLY is quick to write, and both sizes are read from it.
    let copies = |name: &str, original: &Model, count: u8| {
        let moved = |place: u8| {
            let mut copy = original.clone();
            copy.translate(1.1 * model.dimensions() * Vec3::new((place % 5).into(), (place / 5).into(), 0.0));
            copy
        };
        let path = folder.join(format!("{name}{count}.ply"));
        export::ply(&(0..count).map(moved).collect(), std::fs::File::create(&path)?)?;
        Ok(path)
    };
    let [one, ten] = [1, 10].map(|count| Ok([copies("plain", &model, count)?, copies("swollen", &swollen, count)?]));
    let (one, ten, pair) = (one?, ten?, [file.to_owned(), other]);

    let python = peer("python/bin/python");
    for (command, script, count, key) in [("check", CHECK, 1, "/open_edges"), ("diff", DIFF, 2, "/b_to_a/mean")] {
        let ours = |files: &[std::path::PathBuf]| {
            output(Command::new(PROGRAM).args([command, "--json"]).args(&files[..count]))
        };
        let figure =
            serde_json::from_str::<Value>(&ours(&pair)?)?.pointer(key).and_then(Value::as_f64).context("no figure")?;
        let [time, small] = medians(3, [&mut || timed(|| ours(&pair)), &mut || timed(|| ours(&one))])?;
        // These take so long that one run each must do.
        let large = timed(|| ours(&ten))?;
        let printed = python
            .as_ref()
            .map_or(Ok("NaN NaN".into()), |it| output(Command::new(it).args(["-c", script]).args(&pair[..count])))?;
        let (theirs, their_figure) = printed.lines().last().and_then(|line| line.split_once(' ')).context("no time")?;
        let is_alike = python.is_none() || (their_figure.parse::<f64>()? - figure).abs() <= 0.02 * figure;
        ensure!(is_alike, "for {key} we have {figure}, and pymeshlab has {their_figure}");
        row(&format!("`{command} {}`", name(file)), "ms", time, ("pymeshlab", theirs.parse()?), Target::Beats(5.0));
        row(&format!("`{command}` of ten copies, from PLY"), "ms", large, ("one", small), Target::Within(12.0));
    }
    Ok(())
}
