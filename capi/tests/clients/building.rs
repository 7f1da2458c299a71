//! The installed files, in each way that old programs are built.

use crate::support::*;

const SOURCE: &str = "\"$SOURCES/old_program.c\"";

/// PyOpenGL opens the names without a version, and would mix the system's library with ours if one were missing.
const HAS_STAND_INS: &str = "for name in libGL.so.1 libOpenGL.so.0 libGLU.so.1 libglut.so.3.12 libglut.so.3 \
    libGL.so libOpenGL.so libGLX.so libGLU.so libglut.so; do \
    test lib/wavelist/$name -ef lib/wavelist/libwavelist_gl.so; test ! -e lib/$name; done; test ! -e include/GL";

#[track_caller]
fn assert_client_works(folder: &Folder) {
    folder.write("quad.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    assert_eq!(folder.run("./client quad.obj").stdout, "2 triangles, the last ending at 4\n");
}

#[test]
fn the_header_gives_no_warnings_from_c89_to_cpp20() {
    let folder = Folder::new();
    for dialect in DIALECTS {
        for standard in ["c89", "c99", "c11", "c17", "c++98", "c++11", "c++17", "c++20"] {
            let compiler = if standard.contains("++") { "c++ -xc++" } else { "cc -Wstrict-prototypes" };
            let options = format!("-std={standard} -pedantic -Wshadow -Wundef -Wcast-qual {WARNINGS} {dialect}");
            folder.run(&format!("{compiler} {options} -S {SOURCE} {INCLUDES}"));
        }
    }
}

#[test]
fn c_and_cpp_programs_run_in_each_dialect() {
    let folder = Folder::new();
    for dialect in DIALECTS {
        for compiler in [
            "cc -std=c89",
            "cc -DINCLUDES_C_SOURCE",
            "c++ -xc++",
            "c++ -xc++ -DWRAPS_IN_EXTERN_C",
            "c++ -xc++ -DINCLUDES_CPP_SOURCE",
        ] {
            folder.build(compiler, "old_program.c", dialect);
            assert_client_works(&folder);
        }
    }
}

#[test]
fn a_build_may_still_list_the_source_file() {
    let folder = Folder::new();
    for (compiler, file) in [("cc", "glm.c"), ("c++", "glm.cpp")] {
        folder.build(compiler, "old_program.c", &format!("-DINCLUDES_C_SOURCE $PREFIX/include/wavelist/{file}"));
        assert_client_works(&folder);
    }
}

#[test]
fn programs_link_statically() {
    let folder = Folder::new();
    folder.run(&format!("cc {SOURCE} {STATIC_FLAGS} -o client"));
    assert!(!folder.run("ldd client").stdout.contains("wavelist"));
    assert_client_works(&folder);
}

#[test]
fn cmake_finds_or_builds_the_library() {
    let target = target_folder().display();
    let building = format!("-DWAVELIST_PROFILE=dev '-DWAVELIST_TARGET_DIR={target}' '-DWAVELIST_CARGO={CARGO}'");
    let installed = Folder::new();
    installed.run(&format!(
        "cmake $SOURCES/../.. {building}; cmake --build .; cmake --install . --prefix first; mv first 'moved on'"
    ));
    installed.run(&format!("cd 'moved on'; {HAS_STAND_INS}"));
    let moved = format!("'-DCMAKE_PREFIX_PATH={}/moved on'", installed.path().display());
    let ways = ["-DCMAKE_PREFIX_PATH=$PREFIX", &moved, &format!("-DWAY=subdirectory {building}")];
    let pairs =
        ways.into_iter().flat_map(|way| ["glm", "glm-shared", "gl"].map(|name| (way, format!("wavelist::{name}"))));
    for (way, library) in pairs.chain([("-DWAY=pkg-config", "PkgConfig::WAVELIST_GLM".into())]) {
        let folder = Folder::new();
        folder.run(&format!("cmake $SOURCES {way} -DLIBRARY={library} -DSOURCE=old_program.c; cmake --build ."));
        assert_client_works(&folder);
        let needed = folder.run("ldd client").stdout;
        assert_eq!(needed.contains("wavelist"), !["wavelist::glm", "wavelist::gl"].contains(&&*library), "{needed}");
        assert_eq!(needed.contains("libGLU"), library != "wavelist::gl", "{needed}");
    }
}

#[test]
fn our_opengl_is_there_only_for_those_who_ask() {
    let folder = Folder::new();
    folder.run(&format!("cd $PREFIX; {HAS_STAND_INS}"));
    let headers = |flags: &str| folder.run(&format!("cc -M {SOURCE} {flags} | grep -o '[^ ]*/GL/[^ ]*'")).stdout;
    assert!(!headers(INCLUDES).contains("wavelist-gl/"));
    assert!(headers(GL_FLAGS).lines().all(|header| header.contains("wavelist-gl/")));
    folder.build_with("cc", "old_program.c", GL_FLAGS);
    assert!(!folder.run("ldd client").stdout.contains("libGL"));
    assert_client_works(&folder);
}

#[test]
fn glm_alone_installs_without_our_opengl_and_has_no_windowing_code() {
    let folder = Folder::new();
    Outcome::of(make().arg("install-glm").env("PREFIX", folder.path())).success();
    assert_eq!(folder.run("find . -name '*wavelist[-_]gl' -o -name '*wavelist[-_]gl[-.]*'").stdout, "");
    let members = folder.run("ar t lib/libwavelist_glm.a").stdout;
    assert!(members.contains("wavelist-") && !members.contains("winit") && !members.contains("glow"));
}

#[test]
fn each_dialect_declares_its_own_symbols_and_both_libraries_export_exactly_those() {
    let folder = Folder::new();
    let exported = ["--dynamic $PREFIX/lib/libwavelist_glm.so", "$PREFIX/lib/libwavelist_glm.a"]
        .map(|library| folder.run(&format!("nm --defined-only {library} | sed -n 's/.* T //p' | sort -u")).stdout);
    for (dialect, name) in DIALECTS.into_iter().zip(["robins", "glut37", "devernay", "carean"]) {
        let symbols = "grep -oE 'wavelist_glm_(robins|glut37|devernay|carean)_[a-z0-9_]+' | sort -u";
        let declared = folder.run(&format!("cc {dialect} -E {SOURCE} {INCLUDES} | {symbols}")).stdout;
        let prefix = format!("wavelist_glm_{name}_");
        assert!(declared.contains(&format!("{prefix}draw\n")), "{declared}");
        for library in &exported {
            let own: Vec<&str> = library.lines().filter(|symbol| symbol.starts_with(&prefix)).collect();
            assert_eq!(own, declared.lines().collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_program_that_kept_its_old_header_does_not_link() {
    let folder = Folder::new();
    folder.write("old.c", "void *glmReadOBJ(char *);\nint main(int n, char **v) { return !glmReadOBJ(v[n - 1]); }\n");
    assert!(
        folder.try_run(&format!("LC_ALL=C cc old.c {FLAGS}")).stderr.contains("undefined reference to `glmReadOBJ")
    );
}

#[test]
fn two_dialects_at_once_do_not_compile() {
    let outcome = Folder::new().try_run(&format!("cc {GLUT37} {CAREAN} {SOURCE} {FLAGS}"));
    assert!(outcome.stderr.contains("Define only one of"), "{}", outcome.stderr);
}

#[test]
fn a_staged_installation_names_its_final_place_and_uninstalls() {
    let folder = Folder::new();
    let run = |goal| Outcome::of(make().args([goal, "PREFIX=/opt/glm"]).env("DESTDIR", folder.path())).success();
    run("install");
    assert!(folder.run("cat opt/glm/lib/pkgconfig/wavelist-glm.pc").stdout.starts_with("prefix=/opt/glm\n"));
    run("uninstall");
    assert_eq!(folder.run("find . ! -type d").stdout, "");
}
