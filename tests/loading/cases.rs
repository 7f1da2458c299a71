//! Every folder of `tests/cases` against its `expect.json`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use wavelist::glam::DVec3;
use wavelist::model::{Bounds, MapKind, Model};
use wavelist::obj::{Encoding, Loaded, Loader};

use crate::support::in_repository;

#[test]
fn every_case_gives_its_answer() {
    let entries = fs::read_dir(in_repository("tests/cases")).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(folders.len() > 120, "only {} cases", folders.len());
    let report = |folder: &Path| check(folder).err().map(|fault| format!("{}: {fault}", folder.display()));
    let faults: Vec<String> = folders.iter().filter_map(|folder| report(folder)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn check(folder: &Path) -> Result<(), String> {
    let expected: Value = serde_json::from_slice(&fs::read(folder.join("expect.json")).unwrap()).unwrap();
    let encoding = expected.get("args").map(|args| {
        assert_eq!(args[0], "--encoding");
        args[1].as_str().unwrap().parse::<Encoding>().unwrap()
    });
    let loaded = match Loader::new().encoding(encoding).load(folder.join("model.obj")) {
        Ok(loaded) => loaded,
        Err(error) => {
            let says_why = expected["says"].as_str().is_some_and(|word| error.kind().to_string().contains(word));
            return if expected["outcome"] == "refused" && says_why { Ok(()) } else { Err(error.to_string()) };
        }
    };
    let report = report(&loaded);
    for (key, wanted) in expected.as_object().unwrap() {
        let got = &report[key];
        let is_right = match key.as_str() {
            "why" | "args" | "area_tolerance" => true,
            "line" => loaded.warnings().iter().any(|warning| *wanted == warning.line()),
            "groups" => sorted(got) == sorted(wanted),
            "area" => {
                let tolerance = expected["area_tolerance"].as_f64().unwrap_or(1e-4);
                contains(got, wanted, tolerance * wanted.as_f64().unwrap())
            }
            "bounds" if !wanted.is_null() => {
                let corner = |end: &str| DVec3::from_array([0, 1, 2].map(|axis| wanted[end][axis].as_f64().unwrap()));
                contains(got, wanted, 1e-4 * corner("min").distance(corner("max")))
            }
            _ => contains(got, wanted, 1e-4),
        };
        if !is_right {
            return Err(format!("{key} is {got}, wanted {wanted}; {:?}", loaded.warnings()));
        }
    }
    Ok(())
}

fn report(loaded: &Loaded) -> Value {
    let (model, counts) = (loaded.model(), loaded.counts());
    let bounds = Bounds::of(model.positions()[..counts.vertices].iter().copied()).map(|bounds| {
        let [min, max] = [bounds.min(), bounds.max()].map(|corner| (model.origin() + corner.as_dvec3()).to_array());
        json!({ "min": min, "max": max })
    });
    json!({
        "outcome": if loaded.warnings().is_empty() { "loads" } else { "loads-with-warning" },
        "vertices": counts.vertices,
        "texcoords": counts.texcoords,
        "normals": counts.normals,
        "parameters": counts.parameters,
        "faces": counts.faces,
        "triangles": model.triangles().count(),
        "lines": model.lines().corner_count() - model.lines().len(),
        "points": model.points().corner_count(),
        "groups": model.groups().iter().map(ToString::to_string).collect::<Vec<_>>(),
        "materials": materials(model),
        "vertex_colors": model.has_colors(),
        "bounds": bounds,
        "area": model.area(),
    })
}

fn materials(model: &Model) -> Value {
    let entries = model.materials().iter().map(|material| {
        let map = material.map(MapKind::Diffuse).and_then(|map| map.file()?.path().file_name()?.to_str());
        let fields = json!({
            "diffuse": material.diffuse().to_array(),
            "opacity": material.opacity(),
            "shininess": material.shininess(),
            "diffuse_map": map,
        });
        (material.name().to_string(), fields)
    });
    entries.collect()
}

/// Whether `got` has all that `wanted` has, with numbers no further off than `slack`.
fn contains(got: &Value, wanted: &Value, slack: f64) -> bool {
    match (got, wanted) {
        (Value::Number(got), Value::Number(wanted)) => {
            (got.as_f64().unwrap() - wanted.as_f64().unwrap()).abs() <= slack
        }
        (Value::Array(got), Value::Array(wanted)) => {
            got.len() == wanted.len() && got.iter().zip(wanted).all(|(got, wanted)| contains(got, wanted, slack))
        }
        (_, Value::Object(wanted)) => wanted.iter().all(|(key, wanted)| contains(&got[key], wanted, slack)),
        _ => got == wanted,
    }
}

fn sorted(names: &Value) -> Vec<&str> {
    let mut names: Vec<_> = names.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    names.sort_unstable();
    names
}
