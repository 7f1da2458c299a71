//! A folder, memory and a zip give the same model; and what is special to archives and streams.

use std::fs;
use std::io::{self, Cursor, Read, Write};
use std::sync::{Arc, Mutex};

use flate2::Compression;
use flate2::write::GzEncoder;
use wavelist::model::MapKind;
use wavelist::obj::{self, LoadErrorKind, Loader};
use wavelist::source::{File, Provider, Source};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{CORNERS, Folder, assert_warnings, without_warnings};

fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn triangle(library: &str) -> String {
    format!("mtllib {library}\nusemtl m\n{CORNERS}f 1 2 3\n")
}

#[derive(Clone)]
struct Shelf {
    files: Vec<(String, String)>,
    is_listed: bool,
    opened: Arc<Mutex<Vec<String>>>,
}

impl Shelf {
    fn new(files: &[(&str, &str)], is_listed: bool) -> Self {
        let files = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        Self { files, is_listed, opened: Arc::default() }
    }
}

impl Provider for Shelf {
    fn names(&self) -> Vec<String> {
        self.files.iter().filter(|_| self.is_listed).map(|(name, _)| name.clone()).collect()
    }

    fn has_unlisted(&self, name: &str) -> bool {
        self.files.iter().any(|(known, _)| known == name)
    }

    fn open(&self, name: &str) -> io::Result<(Box<dyn Read + Send>, u64)> {
        self.opened.lock().unwrap().push(name.into());
        let (_, text) = self.files.iter().find(|(known, _)| known == name).unwrap();
        Ok((Box::new(Cursor::new(text.clone())), text.len() as u64))
    }
}

/// The same files in each kind of source.
fn sources(files: &[(&str, &str)]) -> (Folder, [Source; 4]) {
    let folder = files.iter().fold(Folder::new(), |folder, (name, text)| folder.with(name, text));
    let zip = Source::zip("all.zip", Cursor::new(zipped(files))).unwrap();
    let provided = Source::provided(Shelf::new(files, true));
    let sources = [Source::folder(folder.path("")), Source::memory(files.iter().copied()), zip, provided];
    (folder, sources)
}

fn names(source: &Source, files: Vec<File>) -> Vec<String> {
    files.iter().map(|file| file.path().strip_prefix(source.path()).unwrap().to_str().unwrap().into()).collect()
}

#[test]
fn every_source_finds_the_same_files() {
    for (spelling, place) in [
        ("oak.png", "ship/paint/oak.png"),
        ("OAK.PNG", "ship/Oak.png"),
        ("..\\..\\Art\\oak.png", "art/oak.png"),
        ("C:\\Users\\me\\wood\\oak.png", "ship/Wood/oak.png"),
        ("/home/me/oak.png", "ship/Textures/oak.png"),
        ("oak.png", "textures/oak.png"),
        ("ÄHRE.png", "ship/ähre.png"),
    ] {
        let (obj, mtl) = (triangle("Paint\\A.MTL"), format!("newmtl m\nmap_Kd {spelling}"));
        let (_folder, sources) = sources(&[("ship/hull.obj", &obj), ("ship/paint/a.mtl", &mtl), (place, "pixels")]);
        for source in sources {
            let model = without_warnings(Loader::new().open(&source.file("ship/hull.obj")).unwrap());
            let map = model.materials()[0].map(MapKind::Diffuse).unwrap();
            assert_eq!(map.file().unwrap().read().unwrap(), b"pixels", "{spelling} in {source:?}");
        }
    }
}

#[test]
fn every_source_lists_its_files_and_its_models() {
    let (_folder, sources) =
        sources(&["b.OBJ", "C.obj", "a.obj", "a.obj.gz", "d.obj.gz", "._a.obj", "x/a.mtl"].map(|it| (it, "")));
    for source in sources {
        assert_eq!(names(&source, source.models().unwrap()), ["a.obj", "b.OBJ", "C.obj", "d.obj.gz"]);
        assert_eq!(names(&source, source.files()).join(" "), "._a.obj C.obj a.obj a.obj.gz b.OBJ d.obj.gz x/a.mtl");
        assert_eq!(source.find("X\\A.mtl"), Some(source.file("x/a.mtl")));
        assert!(source.find("x").is_none() && source.file("absent").read().is_err());
    }
}

#[test]
fn memory_and_zips_never_lead_to_the_disk() {
    let outside = Folder::new().with("a.mtl", "newmtl m");
    let path = outside.path("a.mtl").display().to_string();
    for name in [path.clone(), "../a.mtl".into(), "../".repeat(30) + &path] {
        fs::write(outside.path("in.zip"), zipped(&[("m.obj", triangle(&name))])).unwrap();
        for file in [File::from_bytes("m.obj", triangle(&name)), outside.path("in.zip").into()] {
            assert_warnings(&Loader::new().open(&file).unwrap(), &[(1, "not found")]);
        }
    }
}

#[test]
fn a_zip_from_any_system_stands_for_its_one_model() {
    let obj = triangle("a.mtl");
    let mac =
        zipped(&[("a/m.obj", &*obj), ("a/a.mtl", "newmtl m"), ("__MACOSX/a/._m.obj", "x"), ("__MACOSX/n.obj", "x")]);
    let windows = zipped(&[("a\\b\\m.obj", &*obj), ("a\\b\\a.mtl", "newmtl m")]);
    let nested = zipped(&[("source/model.zip", &mac)]);
    for bytes in [&mac, &windows, &nested] {
        let folder = Folder::new().with("a.ZIP", bytes);
        assert!(without_warnings(obj::load(folder.path("a.ZIP")).unwrap()).materials()[0].is_defined());
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[test]
fn names_in_a_zip_follow_the_encoding() {
    let library = b"newmtl m\nmap_Kd t\xfcr.png";
    let source = Source::memory([
        (&b"m.obj"[..], triangle("a.mtl").into_bytes()),
        (b"a.mtl", library.into()),
        (b"t\xfcr.png", vec![]),
    ]);
    for encoding in [None, Some("latin1".parse().unwrap())] {
        assert_warnings(&Loader::new().encoding(encoding).open(&source.file("m.obj")).unwrap(), &[]);
    }
}

#[test]
fn one_of_several_models_is_chosen_by_its_path() {
    let folder = Folder::new().with("two.zip", zipped(&[("a.obj", "v 0 0 0"), ("in/b.obj", "v 0 0 0\njunk")]));
    let error = obj::load(folder.path("two.zip")).unwrap_err().to_string();
    assert!(error.contains("2 models") && error.contains("two.zip/in/b.obj"), "{error}");
    let loaded = obj::load(folder.path("two.zip/in/b.obj")).unwrap();
    assert_eq!((loaded.warnings()[0].file(), loaded.warnings()[0].line()), (&*folder.path("two.zip/in/b.obj"), 2));
}

#[test]
fn a_gzipped_model_finds_the_library_named_like_it() {
    let parts = [gzipped(format!("usemtl m\n{CORNERS}")), gzipped("f 1 2 3\n")];
    let folder = Folder::new().with("a.obj.gz", parts.concat()).with("a.mtl", "newmtl m");
    let loaded = obj::load(folder.path("a.obj.gz")).unwrap();
    assert_warnings(&loaded, &[(1, "a.mtl")]);
    assert_eq!(loaded.counts().faces, 1);
}

#[test]
fn a_damaged_archive_is_refused_or_gives_the_whole_model() {
    let obj = format!("{CORNERS}f 1 2 3\n").repeat(20);
    for (name, bytes) in [("a.zip", zipped(&[("a.obj", &obj)])), ("a.obj.gz", gzipped(&obj))] {
        let faces = |bytes: &[u8]| Loader::new().open(&File::from_bytes(name, bytes)).map(|it| it.counts().faces).ok();
        assert_eq!(faces(&bytes), Some(20));
        for at in 0..bytes.len() {
            assert_eq!(faces(&bytes[..at]), None, "{name} cut at {at}");
            let mut flipped = bytes.clone();
            flipped[at] ^= 0x55;
            assert!(faces(&flipped).is_none_or(|faces| faces == 20), "{name} changed at {at}");
        }
    }
}

#[test]
fn an_archive_that_expands_past_the_limit_is_refused() {
    let comment = [&b"#"[..], &vec![b' '; (1 << 20) - 2], b"\n"].concat();
    let claiming = |size: u32| {
        let mut bytes = zipped(&[("a.obj", &comment)]);
        let directory = bytes.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let error = |name, bytes: Vec<u8>| Loader::new().open(&File::from_bytes(name, bytes)).unwrap_err();
    for error in [error("a.zip", claiming(257 << 20)), error("a.obj.gz", gzipped(&comment).repeat(257))] {
        assert!(matches!(error.kind(), LoadErrorKind::TooLarge(limit) if limit.contains("256 MiB")), "{error}");
    }
    assert!(error("a.zip", claiming(1000)).to_string().contains("larger than its declared"));
}

#[test]
fn a_reader_finds_files_only_in_the_source_that_it_is_given() {
    let read = |loader: Loader| loader.read("pipe", triangle("a.mtl").as_bytes()).unwrap();
    assert!(read(Loader::new()).warnings()[0].to_string().starts_with("pipe:1: material library 'a.mtl' not found"));
    assert_warnings(&read(Loader::new().source(Source::memory([("a.mtl", "newmtl m")]))), &[]);
}

#[test]
fn saving_a_model_from_memory_takes_its_textures_along_and_replaces_nothing() {
    let library = "newmtl m\nmap_Kd art/oak.png\nmap_Ks ./art/OAK.png\nbump run.sh";
    let files = [("m.obj", &*triangle("a.mtl")), ("a.mtl", library), ("art/oak.png", "oak"), ("run.sh", "heights")];
    let model = without_warnings(Loader::new().open(&Source::memory(files).file("m.obj")).unwrap());
    let folder = Folder::new().with("oak.png", "mine");
    for _ in 0..2 {
        obj::save(&model, folder.path("out.obj")).unwrap();
    }
    let source = Source::folder(folder.path(""));
    assert_eq!(names(&source, source.files()), ["oak-2.png", "oak.png", "out.mtl", "out.obj", "run.sh.texture"]);
    let again = without_warnings(obj::load(folder.path("out.obj")).unwrap());
    let contents = again.materials()[0].maps().iter().map(|map| map.file().unwrap().read().unwrap());
    assert_eq!(contents.collect::<Vec<_>>(), ["oak", "oak", "heights"].map(str::as_bytes));
}

#[test]
fn a_provider_that_lists_nothing_is_read_only_for_what_a_model_needs() {
    let model = triangle("../paint/a.mtl gone.mtl");
    let library = "newmtl m\nmap_Kd maps\\\\oak.png\nmap_Ks lost.png\n";
    let files = [("ship/a.obj", &*model), ("paint/a.mtl", library), ("paint/maps/oak.png", "x"), ("b.obj", "")];
    let shelf = Shelf::new(&files, false);
    let loaded = Loader::new().open(&Source::provided(shelf.clone()).file("ship/a.obj")).unwrap();
    assert_eq!(loaded.missing().iter().map(ToString::to_string).collect::<Vec<_>>(), ["gone.mtl", "lost.png"]);
    let map = loaded.model().materials()[0].map(MapKind::Diffuse).unwrap();
    assert!(map.file().unwrap().path().ends_with("paint/maps/oak.png"));
    assert_eq!(*shelf.opened.lock().unwrap(), ["ship/a.obj", "paint/a.mtl"]);
}
