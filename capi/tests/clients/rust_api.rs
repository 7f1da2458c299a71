//! `wavelist::glm` against the C library: the same files, and through `legacy` the pictures of real OpenGL.

use wavelist::glm::{Dialect, Mode};
use wavelist::legacy::*;
use wavelist::window::{Headless, Options};

use crate::support::*;

const SIDE: u32 = 96;

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn rust_draws_and_writes_what_c_does() {
    let dialects = [Dialect::Robins, Dialect::Glut37, Dialect::Devernay, Dialect::Carean];
    for (flag, dialect) in DIALECTS.into_iter().zip(dialects) {
        let folder = Folder::new();
        folder.build("cc", "rust_api.c", flag);
        folder.run_on_screen("mkdir c rust; ./client");

        let mut headless = Headless::new(&Options::new().size(SIDE, SIDE).samples(1)).unwrap();
        let gl = headless.gl();
        gl.matrix_mode(MatrixMode::Projection);
        gl.ortho(-1.0, 1.0, -1.0, 1.0, -1.0, 1.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.rotate(35.0, [1.0, 0.3, 0.0]);
        gl.enable(Capability::DepthTest);
        gl.enable(Capability::Lighting);
        gl.enable(Light::L0);
        let mut model = dialect.read_obj(folder.path().join("torus.obj")).unwrap();
        model.load_textures(gl);
        model.facet_normals();
        model.vertex_normals(90.0);
        model.linear_texture();
        model.position[0] = 0.1;
        model.scale(1.1);
        let shaded = Mode::SMOOTH | Mode::MATERIAL;
        let modes = [Mode::NONE, Mode::FLAT | Mode::COLOR, shaded, shaded | Mode::TEXTURE | Mode::TWO_SIDED];
        let pictures = std::fs::read(folder.path().join("pictures")).unwrap();
        for (index, mode) in modes.into_iter().enumerate() {
            let theirs = &pictures.as_chunks::<4>().0[index * (SIDE * SIDE) as usize..];
            for list in [None, Some(model.list(gl, mode).unwrap())] {
                gl.push_attrib(Attribs::ALL);
                gl.clear(Buffers::COLOR | Buffers::DEPTH);
                match &list {
                    Some(list) => gl.call_list(list).unwrap(),
                    None => model.draw(gl, mode).unwrap(),
                }
                gl.pop_attrib().unwrap();
                let mut ours = gl.read_pixels(0, 0, SIDE, SIDE).unwrap();
                ours.flip();
                let covered = ours.pixels().iter().filter(|pixel| pixel[3] > 0).count();
                let differs = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 3);
                let differing = ours.pixels().iter().zip(theirs).filter(differs).count();
                println!("{dialect:?} {mode:?}: {differing} of {covered} differ");
                assert!(covered > 2000 && differing <= covered / 200, "{dialect:?} {mode:?}: {differing} of {covered}");
            }
        }

        model.unitize();
        model.weld(0.15);
        model.reverse_winding();
        model.facet_normals();
        model.vertex_normals(40.0);
        model.spheremap_texture();
        assert!(model.vertices.len() < 144, "the weld should merge some");
        model.write_obj(folder.path().join("rust/out.obj"), shaded | Mode::TEXTURE).unwrap();
        folder.run("test -s c/torus.mtl; diff -r c rust");
    }
}

#[test]
fn warnings_are_kept_once_and_edits_cannot_make_it_panic() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\ng top\nf 1 2 3\n").unwrap();
    let mut model = wavelist::glm::read_obj(folder.path().join("a.obj")).unwrap();
    assert_eq!((model.find_group("top"), model.triangles[0].vindices), (Some(0), [1, 2, 3]));
    model.triangles[0].vindices[1] = 99;
    model.add_group("stray").triangles.push(7);
    model.groups[0].material = 5;
    model.neighbors();
    model.vertex_normals(90.0);
    model.weld(0.1);
    model.take_warnings();
    let mut headless = Headless::new(&Options::new().size(8, 8)).unwrap();
    for _ in 0..2 {
        model.draw(headless.gl(), Mode::SMOOTH | Mode::MATERIAL).unwrap();
    }
    assert_eq!(model.take_warnings(), ["glmDraw: GLM_MATERIAL needs materials, and the model has none"]);
}
