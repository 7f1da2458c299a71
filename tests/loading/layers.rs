//! Imports point one way.

use std::fs;
use std::path::Path;

/// What any module may use.
const BASE: &str = "text huge_pages parallel indexing source output image";

/// Each module under `src`, with what else it may use.
const LAYERS: [(&str, &str); 13] = [
    ("source", ""),
    ("model", ""),
    ("mesh", "model"),
    ("bake", "model mesh"),
    ("material", "model"),
    ("formats", "model mesh bake material"),
    ("gpu", ""),
    ("legacy", "gpu"),
    ("glu", "legacy mesh"),
    ("glut", "legacy"),
    ("glm", "model mesh formats legacy glu"),
    ("render", "model mesh bake material gpu legacy"),
    ("window", "gpu legacy glut"),
];

fn check(path: &Path, allowed: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| check(&entry.unwrap().path(), allowed));
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().map(str::trim).take_while(|line| *line != "mod tests {");
    // `model` shows the types of `mesh` to users, and uses none of them.
    for line in lines.filter(|line| !line.starts_with("//") && !line.starts_with("pub use crate::mesh::")) {
        for rest in line.split("crate::").skip(1) {
            let module = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
            assert!(allowed.contains(&module), "{path:?}: {line}");
        }
    }
}

#[test]
fn no_folder_imports_from_above_or_from_the_other_stack() {
    for (module, uses) in LAYERS {
        let allowed: Vec<_> = BASE.split(' ').chain(uses.split_whitespace()).chain([module]).collect();
        check(&Path::new("src").join(module), &allowed);
    }
}
