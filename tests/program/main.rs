//! The `wavelist` program, run as a user runs it.
#![cfg(feature = "cli")]

mod carrying;
mod cli;
mod convert;
mod desktop;
mod docs;
mod drive;
mod examples;
mod flags;
mod glb;
mod gltf;
#[allow(dead_code, reason = "the tests of loading use the rest")]
#[path = "../loading/gltf_file.rs"]
mod gltf_file;
mod inputs;
mod inspecting;
mod lab;
mod looks;
mod meshes;
mod moving;
mod outputs;
mod picture;
mod support;
mod systems;
mod visibility;
mod window;
mod workflow;
