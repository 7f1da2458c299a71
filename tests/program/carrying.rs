//! The files that go into an output along with a model, and those that must not.

use std::fs;

use wavelist::image::Image;
use wavelist::source::{OutsideError, Source};
use wavelist::{export, obj};

use crate::support::{Folder, Outcome};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1\n";

const PLY: &str = "ply\nformat ascii 1.0\ncomment TextureFile NAME\nelement vertex 3\nproperty float x\nproperty float y\n\
    property float z\nproperty float s\nproperty float t\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n\
    0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 1 2\n";

impl Folder {
    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// An image of one pixel, in a grey that tells it from others.
    fn put_image(&self, name: &str, grey: u8) {
        self.put(name, "");
        Image::from_fn(1, 1, |_, _| [grey, grey, grey, 255]).save_png(self.path(name)).unwrap();
    }

    /// `home/download/source/a.obj` and `a.ply`, which name this texture; a photo of the user's; and an empty `out`.
    fn download(texture: &str) -> Self {
        let folder = Self::new();
        folder.put_image("home/private/photo.png", 1);
        folder.put("home/download/source/a.obj", format!("mtllib a.mtl\nusemtl m\n{TRIANGLE}"));
        let texture = texture.replace("HOME", &folder.path("home").to_string_lossy());
        folder.put("home/download/source/a.mtl", format!("newmtl m\nmap_Kd {texture}\n"));
        folder.put("home/download/source/a.ply", PLY.replace("NAME", &texture));
        fs::create_dir(folder.path("out")).unwrap();
        folder
    }

    #[track_caller]
    pub fn ends(&self, line: &str, code: i32) -> Outcome {
        self.run(&line.split(' ').collect::<Vec<_>>()).exits(code)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let files = Source::folder(self.path(folder)).files();
        files.iter().map(|file| file.path().file_name().unwrap().to_string_lossy().into()).collect()
    }

    fn any_holds(&self, folder: &str, bytes: &[u8]) -> bool {
        let files = Source::folder(self.path(folder)).files();
        files.iter().any(|file| memchr::memmem::find(&file.read().unwrap(), bytes).is_some())
    }

    #[track_caller]
    fn assert_keeps_the_photo(&self) {
        let photo = fs::read(self.path("home/private/photo.png")).unwrap();
        for model in ["home/download/source/a.obj", "home/download/source/a.ply"] {
            let refused = self.ends(&format!("convert {model} out/a.glb"), 1).stderr;
            assert!(refused.contains("photo.png") && refused.contains("--root"), "{refused}");
            for output in ["out/b.obj", "out/b.ply"] {
                assert!(self.ends(&format!("convert {model} {output}"), 0).stderr.contains("photo.png is outside"));
                self.ends(&format!("info --strict {output}"), 0);
            }
            self.ends(&format!("convert {model} out/c.obj --strict"), 1);
            self.ends(&format!("convert {model} out/c.ply --strict"), 1);
        }
        assert_eq!(self.names_in("out"), ["b-2.mtl", "b.mtl", "b.obj", "b.ply"]);
        assert!(!self.any_holds("out", &photo));
        self.ends("convert home/download/source/a.obj out/a.glb --root home", 0);
        assert!(self.any_holds("out", &photo));
    }
}

#[test]
fn no_output_holds_a_texture_from_outside() {
    for texture in ["../../private/photo.png", "HOME/private/photo.png"] {
        Folder::download(texture).assert_keeps_the_photo();
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_bring_a_texture_inside() {
    for (link, target) in
        [("source/photo.png", "private/photo.png"), ("source/maps", "private"), ("textures", "private")]
    {
        let folder = Folder::download("photo.png");
        std::os::unix::fs::symlink(folder.path("home").join(target), folder.path("home/download").join(link)).unwrap();
        folder.assert_keeps_the_photo();
    }
}

#[test]
fn no_output_holds_the_text_of_a_library_from_outside() {
    let folder = Folder::download("");
    folder.put("home/private/notes.mtl", "newmtl m\nKd 1 0 0\nnewmtl secret\n");
    folder.put("home/private/one.mtl", "newmtl secret\n");
    folder.put("home/download/source/a.obj", format!("mtllib ../../private/notes.mtl\nusemtl m\n{TRIANGLE}"));
    folder.put("home/download/source/b.obj", format!("mtllib ../../private/one.mtl\n{TRIANGLE}"));
    assert!(folder.ends("convert home/download/source/a.obj out/a.glb", 1).stderr.contains("notes.mtl"));
    assert!(folder.ends("convert home/download/source/b.obj out/b.obj", 1).stderr.contains("one.mtl"));
    for flags in ["", " --mtl out/a.mtl"] {
        assert!(
            folder
                .ends(&format!("convert home/download/source/a.obj out/a.obj{flags}"), 0)
                .stderr
                .contains("notes.mtl")
        );
        assert_eq!(obj::load(folder.path("out/a.obj")).unwrap().model().materials()[0].diffuse().y, 0.0);
    }
    assert!(!folder.any_holds("out", b"secret"));
    folder.ends("convert home/download/source/a.obj out/a.obj --root home/private --strict", 0);
    assert!(folder.any_holds("out", b"secret"));

    let model = obj::load(folder.path("home/download/source/a.obj")).unwrap().into_model();
    for error in
        [export::glb(&model, Vec::new()).unwrap_err(), obj::write_materials(model.materials(), Vec::new()).unwrap_err()]
    {
        assert!(error.downcast::<OutsideError>().unwrap().file().path().ends_with("notes.mtl"));
    }
}

#[test]
fn a_model_takes_its_own_textures_to_another_folder_and_replaces_none() {
    for texture in ["skin.png", "art/skin.png", "../textures/skin.png", "../Materials/wood/skin.png"] {
        for extension in ["obj", "ply"] {
            let folder = Folder::download(texture);
            folder.put_image(&format!("home/download/source/{texture}"), 2);
            folder.put_image("out/skin.png", 3);
            let model = format!("home/download/source/a.{extension}");
            for output in ["out/b.obj", "out/b.ply", "out/b.glb", &model] {
                folder.ends(&format!("convert {model} {output} --strict"), 0);
            }
            assert_eq!(folder.names_in("home/download").iter().filter(|name| name.ends_with("png")).count(), 1);
            fs::remove_dir_all(folder.path("home")).unwrap();
            assert_eq!(folder.names_in("out"), ["b.glb", "b.mtl", "b.obj", "b.ply", "skin-2.png", "skin.png"]);
            for output in ["out/b.obj", "out/b.ply"] {
                let model = obj::load(folder.path(output)).unwrap().into_model();
                assert_eq!(Image::read(model.materials()[0].maps()[0].file().unwrap()).unwrap().pixel(0, 0)[0], 2);
            }
        }
    }
}

#[test]
fn tiles_keep_one_name_when_another_file_has_that_of_one() {
    let folder = Folder::download("skin.<UDIM>.png");
    folder.put("home/download/source/a.obj", format!("mtllib a.mtl\nusemtl m\n{TRIANGLE}vt 1.5 0.5\nf 1/2 3/2 2/2\n"));
    for (name, grey) in
        [("home/download/source/skin.1001.png", 2), ("home/download/source/skin.1002.png", 3), ("out/skin.1002.png", 4)]
    {
        folder.put_image(name, grey);
    }
    folder.ends("convert home/download/source/a.obj out/b.obj --strict", 0);
    assert!(folder.any_holds("out", b"map_Kd skin.<UDIM>-2.png"));
    folder.ends("info --strict out/b.obj", 0);
}

#[test]
fn a_file_that_is_no_image_is_not_taken_along() {
    let folder = Folder::download("taxes.txt");
    folder.put("home/download/source/taxes.txt", "secret");
    assert!(folder.ends("convert home/download/source/a.obj out/b.obj", 0).stderr.contains("taxes.txt is no image"));
    assert!(folder.ends("convert home/download/source/a.obj out/b.glb --strict", 1).stderr.contains("cannot decode"));
    assert!(folder.names_in("out") == ["b.mtl", "b.obj"] && !folder.any_holds("out", b"secret"));
}

#[test]
fn a_batch_spares_the_textures_of_models_that_are_not_in_it() {
    let folder = Folder::download("b.png");
    folder.put("b.obj", TRIANGLE);
    folder.put_image("home/download/textures/b.png", 2);
    for (place, reason) in [("textures", "is read from that file"), ("source", "would take it for its texture")] {
        let line = format!("b.obj -o home/download/{place}/{{name}}.png --resolution 40x40");
        assert!(folder.ends(&line, 1).stderr.contains(reason), "{place}");
    }
    assert_eq!(Image::open(folder.path("home/download/textures/b.png")).unwrap().width(), 1);
    for _ in 0..2 {
        folder.ends("b.obj -o home/download/{name}.png --resolution 40x40", 0);
    }
}

#[test]
fn a_batch_names_the_models_that_it_passes_over() {
    let folder = Folder::new();
    for name in ["in/a.obj", "in/b.fbx", "in/deeper/c.obj", "in/notes.txt"] {
        folder.put(name, TRIANGLE);
    }
    let said = folder.ends("in -o out/{name}.png --resolution 40x40", 0).stderr;
    assert!(said.contains("b.fbx is passed over") && said.contains("c.obj is passed over"), "{said}");
    assert_eq!(said.matches("passed over").count(), 2);
    folder.ends("in -o out/{name}.png --resolution 40x40 --strict", 1);
}

#[cfg(unix)]
#[test]
fn a_hangup_leaves_no_temporary_file_and_is_ignored_under_nohup() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    for (handling, ending) in [("DEFAULT", 1), ("IGNORE", 15)] {
        let folder = Folder::with(&[("a.obj", TRIANGLE)]);
        assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        // The library is finished first, and the model then waits for a reader for ever.
        let script = format!("$SIG{{HUP}} = '{handling}'; exec @ARGV");
        let arguments = ["-e", &script, env!("CARGO_BIN_EXE_wavelist"), "convert", "a.obj", "pipe", "--mtl", "b.mtl"];
        let mut program = Command::new("perl").args(arguments).current_dir(folder.path("")).spawn().unwrap();
        crate::desktop::poll(|| (folder.names_in("").len() > 1).then_some(())).unwrap();
        let signals = format!("kill -HUP {0}; [ {ending} = 1 ] || {{ sleep 0.3; kill -TERM {0}; }}", program.id());
        assert!(Command::new("sh").args(["-c", &signals]).status().unwrap().success());
        assert_eq!((program.wait().unwrap().signal(), folder.names_in("")), (Some(ending), vec!["a.obj".into()]));
    }
}
