//! STL and PLY bytes, through checking, repairing and writing: they are refused, or give a model that loads again.
#![no_main]

use wavelist::bake::{Options, bake};
use wavelist::model::Soundness;
use wavelist::obj::Loader;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for name in ["a.stl", "a.ply"] {
        let loaded = match Loader::new().read(name, input) {
            Ok(loaded) => loaded,
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                continue;
            }
        };
        assert!(loaded.warnings().iter().all(|warning| !warning.to_string().contains(char::is_control)));
        let mut model = loaded.into_model();
        assert!(Soundness::of(&model).volume().is_none_or(f64::is_finite));
        model.repair();
        for batch in bake(&model, &Options::new()) {
            assert!(batch.indices().iter().all(|&at| batch.positions()[at as usize].is_finite()));
        }
        let mut written = Vec::new();
        wavelist::export::ply(&model, &mut written).unwrap();
        assert_eq!(Loader::new().read("a.ply", &written[..]).unwrap().model().faces().len(), model.faces().len());
    }
});
