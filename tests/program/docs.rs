//! The README and the manual against the product: their commands, flags, JSON keys, names and links all exist.
//!
//! The porting guide's program is compiled as a doctest of the library.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = entries.flat_map(|path| if path.is_dir() { files_under(&path, extension) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(ROOT);
    let paths = ["README.md", "CONTRIBUTING.md"].map(|name| root.join(name));
    let paths = paths.into_iter().chain(files_under(&root.join("docs"), "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The indented lines and the spans in backticks, outside fenced blocks.
fn code() -> Vec<String> {
    let mut found = Vec::new();
    for (_, text) in pages() {
        for line in text.split("```").step_by(2).flat_map(str::lines) {
            match line.strip_prefix("    ").filter(|rest| !rest.contains('`')) {
                Some(command) => found.push(command.split(" #").next().unwrap().trim().to_owned()),
                None => found.extend(line.split('`').skip(1).step_by(2).map(|span| span.replace("\\|", "|"))),
            }
        }
    }
    found
}

#[test]
fn every_command_is_understood() {
    let (folder, code) = (Folder::new(), code());
    let is_whole = |command: &&str| !command.contains(['[', '|', '>', '<']) && command.contains([' ', '.']);
    let commands: Vec<_> = code.iter().filter_map(|it| it.strip_prefix("wavelist ")).filter(is_whole).collect();
    assert!(commands.len() > 20);
    for command in commands {
        // No file is there, so a command that is understood fails with 1, or has nothing to read.
        let words: Vec<_> = command.split_whitespace().map(|word| word.trim_matches(['\'', '"'])).collect();
        assert_ne!(folder.run(&words).code, Some(2), "wavelist {command}");
    }
    for words in code.iter().map(|it| it.split(' ').collect::<Vec<_>>()) {
        let is_script = ["scripts/", "web/", "benches/", "fuzz/", ".ci/"].iter().any(|it| words[0].starts_with(it));
        let is_built = ["web/dist", "web/generated"].iter().any(|it| words[0].starts_with(it));
        assert!(!is_script || is_built || Path::new(ROOT).join(words[0]).exists(), "{words:?}");
        if let Some(pair) = words.windows(2).find(|pair| pair[0] == "--example" && pair[1] != "NAME") {
            let example = Path::new(ROOT).join("examples").join(pair[1]);
            assert!(example.exists() || example.with_extension("rs").exists(), "{words:?}");
        }
    }
}

#[test]
fn every_flag_exists_and_takes_the_values_listed() {
    const OF_OTHER_PROGRAMS: [&str; 5] = ["--features", "--prefix", "--embed", "--arg", "--"];

    let folder = Folder::new();
    let commands = ["a.obj", "info a.obj", "check a.obj", "diff a.obj b.obj", "convert a.obj b.obj", "drive a.obj"];
    let run = |line: String| folder.run(&line.split(' ').collect::<Vec<_>>());
    let helps = commands.map(|command| run(format!("{command} --help")).exits(0).stdout);
    let mut count = 0;
    for span in code().iter().filter(|it| it.starts_with("--") || it.starts_with("wavelist ")) {
        let words: Vec<_> = span.split([' ', '[', ']']).collect();
        for flag in words.iter().filter(|word| word.starts_with("--") && !OF_OTHER_PROGRAMS.contains(word)) {
            let name = flag.split('=').next().unwrap();
            let has_flag = |help: &&String| help.split([' ', '\n', ',', '[', ']']).any(|word| word == name);
            assert!(helps.iter().any(|help| has_flag(&help)), "{span}");
            count += 1;
        }
        // Wrong usage gives 2, and the missing file 1.
        if let [flag, values] = words[..]
            && values.contains('|')
        {
            for value in values.split('|').filter(|value| !value.contains(char::is_uppercase)) {
                let is_taken = |command: &&str| {
                    let outcome = run(format!("{command} {flag}={value}"));
                    !outcome.stderr.contains("invalid value") && !outcome.stderr.contains("unexpected argument")
                };
                assert!(commands.iter().any(is_taken), "{flag} {value}");
            }
        }
    }
    assert!(count > 100);
}

#[test]
fn the_json_keys_are_those_that_are_printed() {
    let folder = Folder::with(&[("a.obj", "o a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")]);
    let page = fs::read_to_string(Path::new(ROOT).join("docs/meshes.md")).unwrap();
    for (command, files) in [("check", &["a.obj"][..]), ("info", &["a.obj"]), ("diff", &["a.obj"; 2])] {
        let report: Value = serde_json::from_str(&folder.run(&[&[command, "--json"], files].concat()).stdout).unwrap();
        let section = page.split(&format!("\n## `{command}`\n")).nth(1).unwrap().split("\n## ").next().unwrap();
        let spans = |text: &str| text.split('`').skip(1).step_by(2).map(str::to_owned).collect::<Vec<_>>();
        for key in section.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next()).flat_map(spans) {
            assert!(report.get(&key).is_some(), "{command} prints no {key}");
        }
        for key in report.as_object().unwrap().keys() {
            assert!(spans(section).contains(key), "{command}'s {key} is not described");
        }
    }
}

#[test]
fn every_rust_name_exists() {
    let sources = files_under(&Path::new(ROOT).join("src"), "rs").into_iter().map(|it| fs::read_to_string(it).unwrap());
    let source: String = sources.collect();
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let known: HashSet<&str> = lines.flat_map(|line| line.split(|letter| !is_in_name(letter))).collect();
    let mut count = 0;
    // CMake's targets, filters of tests, and a peer.
    let is_foreign = |span: &str| ["wavelist::gl", "cargo ", "tobj::"].iter().any(|start| span.starts_with(start));
    for span in code().iter().filter(|span| !is_foreign(span)) {
        for rest in span.split("::").skip(1).chain(span.split("gl.").skip(1).filter(|_| span.starts_with("gl."))) {
            let name = rest.split(|letter| !is_in_name(letter)).next().unwrap();
            assert!(name.is_empty() || known.contains(name), "{span}");
            count += 1;
        }
    }
    assert!(count > 30);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, text) in pages() {
        for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            if link.starts_with("http") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{link} in {path:?}");
            let anchor_of = |heading: &str| {
                let kept = heading.chars().filter(|&it| it.is_alphanumeric() || it == ' ' || it == '-');
                kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
            };
            let has_heading =
                |page: String| page.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor);
            assert!(anchor.is_empty() || has_heading(fs::read_to_string(target).unwrap()), "{link} in {path:?}");
        }
    }
}

fn readme(gl: &mut wavelist::legacy::Context) -> Result<(), Box<dyn std::error::Error>> {
    let model = wavelist::obj::load("media/dragon.obj")?.into_model();
    let dragon = gl.compile(&model)?; // once
    gl.call_list(&dragon)?; // in each frame; dropping the list frees it
    Ok(())
}

#[test]
fn the_code_of_the_readme_is_that_above_and_runs() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let block = include_str!("../../README.md").split("```rust").nth(1).unwrap().split("```").next().unwrap();
    assert!(squeezed(include_str!("docs.rs")).contains(&squeezed(block)));
    readme(wavelist::window::Headless::new(&wavelist::window::Options::new().size(64, 64)).unwrap().gl()).unwrap();
}
