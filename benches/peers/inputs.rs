//! Generated models, in the four shapes that large files usually have.

use std::f64::consts::TAU;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use wavelist::glam::DVec3;

/// A grid of this side makes 871,200 triangles, about those of the Stanford dragon.
const SIDE: usize = 660;

#[derive(Clone, Copy, PartialEq)]
pub enum Faces {
    Triangles,
    TrianglesWithNormals,
    /// Quads with all three indices, whose material changes every 200 faces.
    Quads,
    /// Triangles, with a new group for every two.
    Groups,
    /// Triangles, with a new material for every two.
    Materials,
}

pub fn write_models(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let models = [
        ("knot", Faces::Triangles, SIDE),
        ("knot_smooth", Faces::TrianglesWithNormals, SIDE),
        ("knot_quads", Faces::Quads, 800),
        ("knot10", Faces::Triangles, 2087),
    ];
    models.into_iter().map(|(name, faces, side)| write(&folder.join(name), faces, side)).collect()
}

/// Writes a rippled tube round a trefoil knot, as a grid of `side` cells each way.
pub fn write(stem: &Path, faces: Faces, side: usize) -> io::Result<PathBuf> {
    let path = stem.with_extension("obj");
    let mut out = BufWriter::new(File::create(&path)?);
    let materials = match faces {
        Faces::Quads => 64,
        Faces::Materials => side * side,
        _ => 0,
    };
    if materials > 0 {
        let library: String = (0..materials).map(|at| format!("newmtl m{at}\nKd 0.{} 0.5 0.3\n", at % 10)).collect();
        std::fs::write(stem.with_extension("mtl"), library)?;
        writeln!(out, "mtllib {}.mtl", crate::measure::name(stem))?;
    }
    let places = || (0..side * side).map(|at| [at / side, at % side].map(|step| step as f64 / side as f64));
    for DVec3 { x, y, z } in places().map(|[u, v]| point(u, v)) {
        writeln!(out, "v {x:.6} {y:.6} {z:.6}")?;
    }
    for [u, v] in places().filter(|_| faces == Faces::Quads) {
        writeln!(out, "vt {u:.6} {v:.6}")?;
    }
    for [u, v] in places().filter(|_| matches!(faces, Faces::Quads | Faces::TrianglesWithNormals)) {
        let DVec3 { x, y, z } = (point(u, v + 1e-6) - point(u, v)).cross(point(u + 1e-6, v) - point(u, v)).normalize();
        writeln!(out, "vn {x:.4} {y:.4} {z:.4}")?;
    }
    for cell in 0..side * side {
        let vertex = |[along, round]: [usize; 2]| (cell / side + along) % side * side + (cell + round) % side + 1;
        let [a, b, c, d] = [[0, 0], [0, 1], [1, 1], [1, 0]].map(vertex);
        match faces {
            Faces::Quads if cell % 200 == 0 => writeln!(out, "usemtl m{}", cell / 200 % materials)?,
            Faces::Materials => writeln!(out, "usemtl m{cell}")?,
            Faces::Groups => writeln!(out, "g g{cell}")?,
            _ => {}
        }
        match faces {
            Faces::Quads => writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c} {d}/{d}/{d}")?,
            Faces::TrianglesWithNormals => writeln!(out, "f {a}//{a} {b}//{b} {c}//{c}\nf {a}//{a} {c}//{c} {d}//{d}")?,
            _ => writeln!(out, "f {a} {b} {c}\nf {a} {c} {d}")?,
        }
    }
    out.flush().map(|()| path)
}

fn point(along: f64, round: f64) -> DVec3 {
    let knot = |t: f64| DVec3::new(t.sin() + 2.0 * (2.0 * t).sin(), t.cos() - 2.0 * (2.0 * t).cos(), -(3.0 * t).sin());
    let (t, angle) = (TAU * along, TAU * round);
    let heading = (knot(t + 1e-4) - knot(t - 1e-4)).normalize();
    let side = heading.cross(DVec3::Z).normalize();
    let radius = 0.6 + 0.03 * (40.0 * t).sin() * (6.0 * angle).sin();
    knot(t) + radius * (side * angle.cos() + heading.cross(side) * angle.sin())
}
