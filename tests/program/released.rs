//! Every subcommand, flag, value and JSON key that has been released. Lines here are only ever added.

use serde_json::Value;

use crate::support::*;

const LOADING: &str = "--encoding latin1, --tolerance 0.01, --strict";
const PICTURE: &str = "--output a.png, -o a.png, --resolution 64x48|64X48";
const AXES: &str = "x|y|z|-x|-y|-z|+x|+y|+z|X|-Z";
const SIDES: &str = "flat|gouraud|smooth|pixel|file|second";

/// Each command, and its flags. A flag's values are parted by `|`.
fn commands() -> [(&'static str, String); 4] {
    let viewer = format!(
        "{LOADING}, {PICTURE}, --watch, --shading file|flat|gouraud|smooth|compare, --crease 0|180, \
         --weighting uniform|area|angle|robust, --lighting pixel|vertex, --layout side-by-side|divider|difference, \
         --left {SIDES}, --right {SIDES}, --divider 0|1, --light -40,35, --azimuth -400, --elevation -90|90, \
         --zoom 0.1, --orthographic, --up {AXES}, --background white|black|1a2B3c|#1a2b3c|0,0.5,1, --no-background, \
         --wireframe, --show-normals, --control-net, --bounds, --grid, --back-faces lit|tinted|culled, \
         --section z|-x=0.3|+Y=1, --hide left, --hide-material red, --texture-filter linear|nearest, \
         --distance 2, --pan -1,0,0.5, --solo left, --solo-material red, --inspector"
    );
    let convert = format!(
        "{LOADING}, --mtl b.mtl, --normals flat|smooth|none, --crease 30, --triangulate, --weld 0|0.5, --unitize, \
         --reverse"
    );
    let drive = format!(
        "{LOADING}, {PICTURE}, --up {AXES}, --forward x|-x|z|-z, --seed 7, --after 1.5, --no-shadow, --benchmark 3, \
         --view chase|driver, --azimuth -90, --elevation 20, --distance 10"
    );
    [
        ("absent.obj", viewer),
        ("info absent.obj", format!("{LOADING}, --json")),
        ("convert absent.obj b.obj", convert),
        ("drive absent.obj", drive),
    ]
}

#[test]
fn every_flag_and_value_is_still_accepted() {
    let folder = Folder::new();
    for (command, flags) in commands() {
        for flag in flags.split(", ") {
            let (name, values) = flag.split_once(' ').unwrap_or((flag, ""));
            for value in values.split('|') {
                let line = format!("{command} {name} {value}");
                // Wrong usage gives 2, so a complaint about the file shows that the flags were taken.
                let outcome = folder.run(&line.split_whitespace().collect::<Vec<_>>());
                assert!(outcome.code == Some(1) && outcome.stderr.contains("absent.obj"), "{line}\n{outcome:#?}");
            }
        }
    }
}

#[test]
fn help_version_and_completions_are_still_there() {
    let shells = ["bash", "elvish", "fish", "powershell", "zsh"].map(|shell| vec!["completions", shell]);
    let others = ["--help", "-h", "help", "--version", "-V"].map(|flag| vec![flag]);
    for args in shells.iter().chain(&others) {
        assert!(Folder::new().run(args).exits(0).stdout.contains("wavelist"), "{args:?}");
    }
}

#[test]
fn every_json_key_is_still_there_with_its_type() {
    let folder = Folder::with(&[
        ("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\njunk\n"),
        ("a.mtl", "newmtl red\nmap_Kd a.png\n"),
        ("a.png", ""),
    ]);
    let report: Value = serde_json::from_str(&folder.run(&["info", "--json", "a.obj"]).exits(0).stdout).unwrap();
    let check = |is_right: fn(&Value) -> bool, keys: &str| {
        for key in keys.split_whitespace() {
            assert!(report.pointer(&format!("/{key}")).is_some_and(is_right), "{key} in {report:#}");
        }
    };
    check(Value::is_u64, "vertices texcoords normals parameters faces triangles lines points warnings/0/line");
    check(Value::is_string, "file groups/0 materials/red/diffuse_map warnings/0/file warnings/0/message");
    check(Value::is_number, "area bounds/min/2 bounds/max/2");
    check(Value::is_number, "materials/red/diffuse/2 materials/red/opacity materials/red/shininess");
    check(Value::is_boolean, "vertex_colors");
}
