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
    let (c, cpp) = ("cc -std=c99", "c++ -xc++");
    // The last column says whether the program's own calls, too, can reach its loader.
    for (program, dialect, loader, name, calls) in [
        (c, DEVERNAY, c, "const char *", true),
        (c, DEVERNAY, cpp, "char *", false),
        (c, CAREAN, c, "const char *", true),
        (c, CAREAN, c, "char *", true),
        (c, CAREAN, "cc -DWITHOUT_HEADER", "char *", false),
        (cpp, DEVERNAY, cpp, "const char *", true),
        (cpp, DEVERNAY, "c++ -xc++ -DWITHOUT_HEADER", "const char *", false),
        (cpp, CAREAN, cpp, "char *", true),
        (cpp, CAREAN, cpp, "const char *", true),
        (cpp, CAREAN, c, "char *", true),
        (cpp, CAREAN, "c++ -xc++ -DWITH_C_LINKAGE", "char *", true),
    ] {
        let options = format!("-c -O2 {WARNINGS} {dialect} $(pkg-config --cflags wavelist-glm)");
        let (call, called) = if calls { ("-DCALLS_LOADER", "more.tga 1\n7\n") } else { ("", "") };
        folder.run(&format!(
            "{program} {options} {call} $SOURCES/textured.c; {loader} {options} '-DNAME={name}' $SOURCES/glmimg.c"
        ));
        for libraries in [FLAGS, STATIC_FLAGS] {
            let run = |own| folder.run(&format!("c++ textured.o {own} {libraries}; ./a.out"));
            let kept = format!("in/textures/WOOD.tga 4\nin/gone.tga 4\n7 3 5\n{called}");
            assert_eq!(run("glmimg.o").stdout, kept, "{program} {dialect}, {loader} {name}");
            let Outcome { stdout, stderr, .. } = run("");
            assert!(stdout.starts_with("0 1 1\n") && stderr.contains("no OpenGL context"), "{stderr}");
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
