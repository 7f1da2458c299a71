//! `check` and `diff` beside pymeshlab, and the growth of the mesh tools, each as a whole process from its files.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Ok, Result, ensure};
use serde_json::Value;
use wavelist::glam::Vec3;
use wavelist::model::Model;
use wavelist::{export, obj};

use crate::measure::{PROGRAM, lone_row, medians, name, output, peer, row, timed};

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
        row(&format!("`{command} {}`", name(file)), "ms", time, ("pymeshlab", theirs.parse()?));
        row(&format!("`{command}` of ten copies, from PLY"), "ms", large, ("one", small));
    }
    Ok(())
}

/// How the time grows on ordinary meshes that make careless algorithms quadratic.
pub fn growth(folder: &Path) -> Result<()> {
    type Shape = fn(usize) -> String;
    let shapes: [(&str, Shape, usize); 5] = [
        ("a CAD cylinder", |sides| cylinder(sides, true), 600),
        ("a cup", |sides| cylinder(sides, false), 600),
        ("a cup with a finer rim", |sides| cylinder(sides, false), 3000),
        ("many objects", |count| boxes(count, false), 3000),
        ("inside-out boxes", |count| boxes(count, true), 1000),
    ];
    let paths = ["small.obj", "large.obj"].map(|name| folder.join(name));
    for (name, shape, size) in shapes {
        std::fs::write(&paths[0], shape(size))?;
        std::fs::write(&paths[1], shape(10 * size))?;
        for (label, command, rest) in [
            ("`check`", "check", &[][..]),
            ("`--repair`", "convert", &["repaired.obj", "--repair"]),
            ("GLB", "convert", &["converted.glb"]),
        ] {
            let run =
                |path| timed(|| output(Command::new(PROGRAM).current_dir(folder).arg(command).arg(path).args(rest)));
            let [small, large] = medians(5, [&mut || run(&paths[0]), &mut || run(&paths[1])])?;
            row(&format!("{label} of {name}, {}", 10 * size), "ms", large, ("a tenth", small));
        }
    }

    let ball = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/media/ball.obj"));
    output(Command::new(PROGRAM).arg("convert").args([ball, &paths[1]]).args(["--scale", "25.4"]))?;
    let [time] = medians(5, [&mut || timed(|| output(Command::new(PROGRAM).arg("diff").args([ball, &paths[1]])))])?;
    lone_row("`diff` of the ball against 25.4 times it", "ms", time);
    Ok(())
}

/// As CAD programs write one: long thin triangles, and a fan for each end that it has.
fn cylinder(sides: usize, has_top: bool) -> String {
    let mut text = String::new();
    for (height, side) in [0, 3].into_iter().flat_map(|height| (0..sides).map(move |side| (height, side))) {
        let (sin, cos) = (std::f64::consts::TAU * side as f64 / sides as f64).sin_cos();
        text += &format!("v {cos:.7} {sin:.7} {height}\n");
    }
    text += "v 0 0 0\nv 0 0 3\n";
    for (a, b) in (0..sides).map(|side| (side + 1, (side + 1) % sides + 1)) {
        let (c, d) = (a + sides, b + sides);
        text += &format!("f {a} {b} {d}\nf {a} {d} {c}\nf {} {b} {a}\n", 2 * sides + 1);
        if has_top {
            text += &format!("f {} {c} {d}\n", 2 * sides + 2);
        }
    }
    text
}

/// A row of boxes, each an object.
fn boxes(count: usize, is_inside_out: bool) -> String {
    const SIDES: [[i8; 4]; 6] =
        [[-8, -6, -5, -7], [-4, -3, -1, -2], [-8, -7, -3, -4], [-6, -2, -1, -5], [-8, -4, -2, -6], [-7, -5, -1, -3]];

    let mut text = String::new();
    for number in 0..count {
        text += &format!("o box{number}\n");
        for corner in 0..8 {
            text += &format!("v {} {} {}\n", 2 * number + corner % 2, corner / 2 % 2, corner / 4);
        }
        for [a, b, c, d] in SIDES {
            text += &if is_inside_out { format!("f {d} {c} {b} {a}\n") } else { format!("f {a} {b} {c} {d}\n") };
        }
    }
    text
}
