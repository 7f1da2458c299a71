//! Programs that still have a texture loader of their own, and what is said of missing textures.

use crate::support::*;

fn folder_with_model() -> Folder {
    let folder = Folder::new();
    folder.run("mkdir -p in/textures; echo > in/textures/WOOD.tga");
    folder.write("in/model.obj", "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    folder.write("in/model.mtl", "newmtl a\nmap_Kd wood.tga\nbump bumps.tga\nnewmtl b\nmap_Kd gone.tga\n");
    folder
}

#[test]
fn a_programs_own_loader_is_called_and_ours_stands_in_without_one() {
    let folder = folder_with_model();
    for libraries in [FLAGS, STATIC_FLAGS] {
        for (compiler, dialect, name, calls) in [
            ("cc", DEVERNAY, "const char *", true),
            ("cc", CAREAN, "const char *", true),
            ("cc", CAREAN, "char *", true),
            ("c++ -xc++", DEVERNAY, "const char *", true),
            ("c++ -xc++", DEVERNAY, "char *", false),
            ("c++ -xc++", CAREAN, "char *", true),
            ("c++ -xc++", CAREAN, "const char *", false),
        ] {
            let options = format!("{WARNINGS} {dialect} '-DNAME={name}' {}", if calls { "-DCALLS_LOADER" } else { "" });
            let run = |own| {
                folder.run(&format!("{compiler} {options} $SOURCES/textured.c {own} -xnone {libraries}; ./a.out"))
            };
            let kept = "in/textures/WOOD.tga 4\nin/gone.tga 4\n7 3 5\n".to_owned()
                + if calls { "more.tga 1\n7\n" } else { "" };
            assert_eq!(run("$SOURCES/glmimg.c").stdout, kept, "{compiler} {options}");
            let removed = run("");
            assert!(
                removed.stdout.starts_with("0 1 1\n") && removed.stderr.contains("no OpenGL context"),
                "{}",
                removed.stderr
            );
        }
    }
}

#[test]
fn only_a_texture_that_would_be_loaded_is_missed_and_no_prefix_comes_twice() {
    let folder = folder_with_model();
    for dialect in DIALECTS {
        folder.build("cc", "old_program.c", dialect);
        let said = folder.run("./client in/model.obj").stderr;
        assert_eq!(said.contains("gone.tga"), [DEVERNAY, CAREAN].contains(&dialect), "{said}");
        assert!(!said.contains("bumps.tga"), "{said}");
        assert!(said.lines().all(|line| line.to_lowercase().matches("warning").count() <= 1), "{said}");
    }
}
