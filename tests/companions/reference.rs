//! Asks `reference.c`, and sets up the same stage for ours.

use std::io::Write;
use std::process::{Command, Stdio};

use wavelist::glu;
use wavelist::image::Image;
use wavelist::legacy::*;
use wavelist::window::{Headless, Options};

const SIDE: u32 = 192;

/// A name, and its numbers.
pub type Question = (&'static str, Vec<f32>);

pub fn answers(questions: &[Question]) -> Vec<Vec<f32>> {
    let folder = tempfile::tempdir().unwrap();
    let (program, source) =
        (folder.path().join("reference"), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/companions/reference.c"));
    assert!(
        Command::new("cc").args([source, "-lglut", "-lGLU", "-lGL", "-o"]).arg(&program).status().unwrap().success()
    );
    let mut input = std::fs::File::create(folder.path().join("input")).unwrap();
    for (name, numbers) in questions {
        writeln!(input, "{name} {} {}", numbers.len(), Vec::from_iter(numbers.iter().map(f32::to_string)).join(" "))
            .unwrap();
    }
    let mut server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-nolisten", "tcp"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut display = String::from(":");
    std::io::BufRead::read_line(&mut std::io::BufReader::new(server.stdout.take().unwrap()), &mut display).unwrap();
    let input = std::fs::File::open(folder.path().join("input")).unwrap();
    let output = Command::new(program).env("DISPLAY", display.trim()).stdin(input).output();
    Command::new("kill").arg(server.id().to_string()).status().and(server.wait()).unwrap();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let numbers: Vec<f32> = output.stdout.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes)).collect();
    let answers: Vec<_> = numbers.split_inclusive(|&it| it == -1e30).map(|it| it[..it.len() - 1].to_vec()).collect();
    assert_eq!(answers.len(), questions.len());
    answers
}

pub fn texels() -> Vec<f32> {
    (0..8 * 8 * 3).map(|at| (at * 37 % 101) as f32 / 200.0 + 0.5).collect()
}

/// In each picture, no more than `share` of the pixels that either side covers may differ by over 3/255.
pub fn assert_same_pictures(
    questions: &[Question],
    share: f64,
    draw: impl Fn(&mut Context, &str, &[f32]) -> Result<(), Error>,
) {
    let mut headless = Headless::new(&Options::new().size(SIDE, SIDE).samples(1)).unwrap();
    let (gl, target) = (headless.gl(), TextureTarget::Texture2d);
    glu::build_mipmaps(gl, target, InternalFormat::Rgb, PixelLayout::new([8, 8], PixelFormat::Rgb), &texels()).unwrap();
    gl.tex_parameter(target, TexParam::MinFilter(Filter::Linear, Some(Filter::Linear)));
    gl.point_size(4.0);
    [Light::L0.into(), Capability::CullFace, Capability::Lighting, Capability::DepthTest]
        .into_iter()
        .for_each(|it| gl.enable(it));
    gl.matrix_mode(MatrixMode::Projection);
    gl.ortho(-1.83, 1.81, -1.79, 1.82, -3.0, 3.0);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.rotate(-50.0, [1.0, 0.3, 0.2]);
    let mut failures = Vec::new();
    for ((name, numbers), theirs) in questions.iter().zip(answers(questions)) {
        gl.push_attrib(Attribs::ALL);
        gl.push_matrix();
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        draw(gl, name, numbers).and(gl.pop_matrix()).and(gl.pop_attrib()).and(gl.flush()).unwrap();
        let ours = gl.read_pixels(0, 0, SIDE, SIDE).unwrap();
        let theirs = Image::from_fn(SIDE, SIDE, |x, y| {
            theirs.as_chunks().0[((SIDE - 1 - y) * SIDE + x) as usize].map(|it| it as u8)
        });
        let covered = || ours.pixels().iter().zip(theirs.pixels()).filter(|(a, b)| a[3] > 0 || b[3] > 0);
        let differing = covered().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3)).count();
        let title = format!("{name} {:?}", &numbers[..numbers.len().min(if *name == "nurbs" { 1 } else { 5 })]);
        println!("{title}: {differing} of {} differ", covered().count());
        if covered().count() < 200 || differing as f64 > share * covered().count() as f64 {
            let path = format!("{}/{title}.png", env!("CARGO_TARGET_TMPDIR"));
            Image::from_fn(2 * SIDE, SIDE, |x, y| [&theirs, &ours][(x / SIDE) as usize].pixel(x % SIDE, y))
                .save_png(&path)
                .unwrap();
            failures.push(path);
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
