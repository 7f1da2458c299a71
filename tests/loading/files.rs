//! Finding libraries and textures, and keeping away from files that are neither.

use crate::support::{Folder, assert_warnings, without_warnings};

const SPELLINGS: [&str; 10] = [
    "Parts/Old Oak.EXT",
    "parts/old oak.ext",
    ".\\Parts\\\\Old Oak.EXT",
    "\"Parts/Old Oak.EXT\"",
    "'Parts\\Old Oak.EXT' # note",
    "Parts/Old\\ Oak.EXT",
    "C:\\Users\\me\\Parts\\Old Oak.EXT",
    "/home/nobody/work/parts/Old Oak.EXT",
    "file:///D:/Parts/Old Oak.EXT",
    "../elsewhere/Parts/Old Oak.EXT",
];

#[test]
fn a_library_is_found_however_its_path_is_spelled() {
    let folder = Folder::new().with("Parts/Old Oak.mtl", "newmtl m");
    for spelling in SPELLINGS.map(|path| path.replace("EXT", "mtl").replace("ext", "MTL")) {
        let loaded = folder.load(format!("mtllib {spelling}\nusemtl m"));
        assert_warnings(&loaded, &[]);
        assert_eq!(loaded.libraries(), [folder.path("Parts/Old Oak.mtl")], "{spelling}");
    }
}

#[test]
fn a_texture_is_found_however_its_path_is_spelled() {
    for spelling in SPELLINGS {
        let folder = Folder::new().with("Parts/Old Oak.EXT", "").with("a.mtl", format!("newmtl m\nmap_Kd {spelling}"));
        let model = without_warnings(folder.load("mtllib a.mtl"));
        assert_eq!(
            model.materials()[0].maps()[0].file().map(wavelist::source::File::path).unwrap(),
            folder.path("Parts/Old Oak.EXT"),
            "{spelling}"
        );
    }
}

#[test]
fn every_library_of_a_list_is_read_and_the_first_definition_wins() {
    let folder = Folder::new().with("a.mtl", "newmtl m\nNs 1").with("b c.mtl", "newmtl m\nNs 2\nnewmtl n\nNs 3");
    for list in ["a.mtl b c.mtl", "./a.mtl ./b c.mtl", "\"a.mtl\" \"b c.mtl\"", "C:\\x\\a.mtl\tC:\\x\\b c.mtl # note"] {
        let model = without_warnings(folder.load(format!("mtllib {list}")));
        assert_eq!(model.materials().iter().map(|at| at.shininess()).collect::<Vec<_>>(), [1.0, 3.0], "{list}");
    }
}

#[test]
fn a_missing_library_of_a_list_costs_only_itself() {
    let folder = Folder::new().with("a.mtl", "newmtl m");
    let loaded = folder.load("mtllib ./gone.mtl ./a.mtl\nusemtl m");
    assert_warnings(&loaded, &[(1, "'./gone.mtl' not found")]);
    assert!(loaded.warnings()[0].message().contains(folder.path("a.mtl").parent().unwrap().to_str().unwrap()));
    assert!(loaded.model().materials()[0].is_defined());
}

#[test]
fn a_legacy_file_name_gets_a_hint_and_no_guess() {
    let folder = Folder::new().with("tür.png", "").with("a.mtl", b"newmtl m\nmap_Kd t\xfcr.png");
    assert_warnings(&folder.load("mtllib a.mtl"), &[(2, "--encoding")]);
    assert_warnings(&folder.load(b"mtllib t\xfcr.mtl"), &[(1, "--encoding")]);
}

#[test]
fn a_path_of_a_thousand_steps_is_merely_missing() {
    let loaded = Folder::new().load(format!("mtllib {}wavelist-absent.mtl", "../".repeat(1000)));
    assert_warnings(&loaded, &[(1, "not found")]);
}

#[test]
fn the_content_of_a_file_that_is_no_library_is_never_shown() {
    let loaded = Folder::new().with("notes.txt", "hunter2\nKd hunter2\nmap_Kd hunter2").load("mtllib notes.txt");
    assert_warnings(&loaded, &[(1, "not an MTL file")]);
    assert!(!format!("{loaded:?}").contains("hunter2"));
}

/// Opening the pipe would block for ever, since nothing writes to it.
#[cfg(unix)]
#[test]
fn pipes_devices_and_folders_are_not_opened() {
    let folder = Folder::new().with("folder/file", "");
    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    std::os::unix::fs::symlink(folder.path("pipe"), folder.path("link")).unwrap();
    let mut folder = folder;
    for name in ["pipe", "link", "folder", "/dev/null"] {
        assert_warnings(&folder.load(format!("mtllib {name}")), &[(1, "regular file")]);
        folder = folder.with("a.mtl", format!("newmtl m\nmap_Kd {name}"));
        assert_warnings(&folder.load("mtllib a.mtl"), &[(2, "regular file")]);
    }
}

/// With two slashes in front this path still names the file on Unix, so finding it would show that it was tried.
#[cfg(unix)]
#[test]
fn a_path_in_the_form_of_a_network_share_is_not_tried() {
    let elsewhere = Folder::new().with("a.mtl", "newmtl m");
    let path = elsewhere.path("a.mtl");
    assert_warnings(&Folder::new().load(format!("mtllib {}", path.display())), &[]);
    assert_warnings(&Folder::new().load(format!("mtllib /{}", path.display())), &[(1, "not found")]);
}
