//! glTF and GLB bytes, through baking and writing: they are refused, or give a model that loads again.
#![no_main]

use wavelist::bake::{Options, bake};
use wavelist::obj::Loader;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let loaded = match Loader::new().read("a.gltf", input) {
        Ok(loaded) => loaded,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    assert!(loaded.warnings().iter().all(|warning| !warning.to_string().contains(char::is_control)));
    for batch in bake(loaded.model(), &Options::new()) {
        assert!(batch.indices().iter().all(|&at| batch.positions()[at as usize].is_finite()));
    }
    let mut written = Vec::new();
    wavelist::export::glb(loaded.model(), &mut written).unwrap();
    assert_eq!(Loader::new().read("a.glb", &written[..]).unwrap().model().faces().len(), loaded.model().faces().len());
});
