//! Programs that still have a texture loader of their own, and what is said of missing textures.

use crate::support::*;

fn folder_with_model() -> Folder {
    let folder = Folder::new();
    folder.run("mkdir -p in/textures; echo > in/textures/WOOD.tga");
    folder.write("in/model.obj", "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    folder.write("in/model.mtl", "newmtl a\nmap_Kd wood.tga\nbump bumps.tga\nnewmtl b\nmap_Kd gone.tga\n");
    folder
}

const C: &str = "cc -std=c99";
const CPP: &str = "c++ -xc++";

/// Compiles `textured.c` or `glmimg.c` to an object file.
fn compile(folder: &Folder, compiler: &str, source: &str, options: &str) {
    folder.run(&format!("{compiler} -c -O2 {WARNINGS} {options} {INCLUDES} $SOURCES/{source}"));
}

/// Links object files with the shared library and with the static one, and runs both programs.
fn link_and_run(folder: &Folder, objects: &str) -> [Outcome; 2] {
    // These make a static link quicker, and take effect only after the linker has chosen among the loaders.
    let quickly = "-s -Wl,--gc-sections";
    [FLAGS, STATIC_FLAGS].map(|libraries| folder.run(&format!("c++ {quickly} {objects} {libraries}; ./a.out")))
}

#[test]
fn a_programs_own_loader_is_called() {
    let folder = folder_with_model();
    // The last column says whether the program's own calls, too, can reach its loader.
    for (program, dialect, loader, name, calls) in [
        (C, DEVERNAY, C, "const char *", true),
        (C, DEVERNAY, CPP, "char *", false),
        (C, CAREAN, C, "const char *", true),
        (C, CAREAN, C, "char *", true),
        (C, CAREAN, "cc -DWITHOUT_HEADER", "char *", false),
        (CPP, DEVERNAY, CPP, "const char *", true),
        (CPP, DEVERNAY, "c++ -xc++ -DWITHOUT_HEADER", "const char *", false),
        (CPP, CAREAN, CPP, "char *", true),
        (CPP, CAREAN, CPP, "const char *", true),
        (CPP, CAREAN, C, "char *", true),
        (CPP, CAREAN, "c++ -xc++ -DWITH_C_LINKAGE", "char *", true),
    ] {
        let (call, called) = if calls { ("-DCALLS_LOADER", "more.tga 1\n7\n") } else { ("", "") };
        compile(&folder, program, "textured.c", &format!("{dialect} {call}"));
        compile(&folder, loader, "glmimg.c", &format!("{dialect} '-DNAME={name}'"));
        let expected = format!("in/textures/WOOD.tga 4\nin/gone.tga 4\n7 3 5\n{called}");
        for outcome in link_and_run(&folder, "textured.o glmimg.o") {
            assert_eq!(outcome.stdout, expected, "{program} {dialect}, {loader} {name}");
        }
    }
}

#[test]
fn our_loader_is_called_in_a_program_that_has_none() {
    let folder = folder_with_model();
    for (program, dialect) in [(C, DEVERNAY), (C, CAREAN), (CPP, DEVERNAY), (CPP, CAREAN)] {
        compile(&folder, program, "textured.c", &format!("{dialect} -DCALLS_LOADER"));
        for Outcome { stdout, stderr, .. } in link_and_run(&folder, "textured.o") {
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
