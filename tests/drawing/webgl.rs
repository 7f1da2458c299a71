//! What browsers and their drivers refuse or do slowly, held against the calls that an ES context gets.
#![allow(unsafe_code, reason = "these stand in for parts of the driver")]

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::fmt::Write;
use std::sync::Arc;

use wavelist::bake::{Batch, Topology};
use wavelist::glam::Vec3;
use wavelist::glow;
use wavelist::image::Image;
use wavelist::legacy::{Buffers, Capability, ClipPlane, Context, Face, PixelFormat, PixelLayout, PolygonMode};
use wavelist::material::MaterialImages;
use wavelist::model::Model;
use wavelist::render::{CompiledModel, Paint};
use wavelist::window::{Headless, Options, Profile};

use crate::studio::{SIDE, model};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Draw { first: usize, count: usize },
    Blit { buffers: u32 },
    DepthRange(f32, f32),
}

thread_local!(static CALLS: RefCell<Vec<Call>> = const { RefCell::new(Vec::new()) });

fn note(call: Call) {
    CALLS.with_borrow_mut(|calls| calls.push(call));
}

extern "system" fn draw_elements(_mode: u32, count: i32, _kind: u32, offset: usize) {
    note(Call::Draw { first: offset / 4, count: count as usize });
}

extern "system" fn draw_arrays(_mode: u32, first: i32, count: i32) {
    note(Call::Draw { first: first as usize, count: count as usize });
}

extern "system" fn blit(_: i32, _: i32, _: i32, _: i32, _: i32, _: i32, _: i32, _: i32, buffers: u32, _filter: u32) {
    note(Call::Blit { buffers });
}

extern "system" fn depth_range(near: f32, far: f32) {
    note(Call::DepthRange(near, far));
}

type GetString = extern "system" fn(u32) -> *const u8;

thread_local!(static REAL_GET_STRING: Cell<Option<GetString>> = const { Cell::new(None) });

/// A software renderer would get its draws in smaller parts.
extern "system" fn get_string(name: u32) -> *const u8 {
    if name == glow::RENDERER { c"A GPU".as_ptr().cast() } else { REAL_GET_STRING.get().unwrap()(name) }
}

fn headless(profile: Profile) -> Headless {
    Headless::new(&Options::new().size(SIDE, SIDE).samples(1).profile(profile)).unwrap()
}

/// The calls that an action makes on ES. None of them reaches the driver.
fn calls_of(action: impl FnOnce(&mut Context)) -> Vec<Call> {
    let headless = headless(Profile::Embedded);
    // SAFETY: the context is current, and each function has OpenGL's signature.
    let mut gl = unsafe {
        REAL_GET_STRING
            .set(std::mem::transmute::<*const c_void, Option<GetString>>(headless.proc_address(c"glGetString")));
        let gl = glow::Context::from_loader_function_cstr(|name| match name.to_bytes() {
            b"glGetString" => get_string as *const _,
            b"glDrawElements" => draw_elements as *const _,
            b"glDrawArrays" => draw_arrays as *const _,
            b"glBlitFramebuffer" => blit as *const _,
            b"glDepthRangef" => depth_range as *const _,
            _ => headless.proc_address(name),
        });
        Context::from_glow(Arc::new(gl)).unwrap()
    };
    gl.viewport(0, 0, SIDE, SIDE);
    action(&mut gl);
    gl.flush().unwrap();
    CALLS.take()
}

fn draws_of(topology: Topology, index_count: usize, prepare: fn(&mut Context)) -> Vec<Call> {
    let batch = Batch::new(topology, vec![Vec3::ZERO], vec![0; index_count]).unwrap();
    let mut calls = calls_of(|gl| {
        let list =
            CompiledModel::from_batches(gl, &Model::default(), &[batch], &MaterialImages::default(), Paint::Current);
        prepare(gl);
        gl.call_list(list.unwrap().whole()).unwrap();
    });
    calls.retain(|call| matches!(call, Call::Draw { .. }));
    calls
}

#[test]
fn no_draw_has_more_vertices_than_firefox_takes() {
    let cut = |rest| [Call::Draw { first: 0, count: 30_000_000 }, Call::Draw { first: 30_000_000, count: rest }];
    assert_eq!(draws_of(Topology::Lines, 30_000_002, |_| ()), cut(2));
    // With six clip planes, an outlined triangle is rebuilt as nine quads.
    let outlined = draws_of(Topology::Triangles, 3 * 555_556, |gl| {
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
        gl.line_width(3.0);
        for plane in ClipPlane::ALL {
            gl.enable(plane);
        }
    });
    assert_eq!(outlined, cut(24));
}

#[test]
fn the_driver_gets_a_depth_range_in_rising_order() {
    let calls = calls_of(|gl| {
        gl.depth_range(2.0, 0.25);
        gl.clear(Buffers::DEPTH);
    });
    assert_eq!(calls, [Call::DepthRange(0.25, 1.0)]);
}

#[test]
fn reading_depths_copies_no_stencil() {
    let mut calls = calls_of(|gl| {
        gl.read_pixels_into(0, 0, PixelLayout::new([1, 1], PixelFormat::Depth), &mut [0.0_f32]).unwrap();
    });
    calls.retain(|call| matches!(call, Call::Blit { .. }));
    assert_eq!(calls, [Call::Blit { buffers: glow::DEPTH_BUFFER_BIT }]);
}

#[test]
fn only_main_reads_which_way_a_face_is_turned() {
    let mut readers = 0;
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap();
    for entry in folders.flat_map(|folder| std::fs::read_dir(folder.unwrap().path()).unwrap()) {
        let source = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        for (at, _) in source.match_indices("gl_FrontFacing") {
            let (_, since_main) = source[..at].rsplit_once("void main() {").expect("it should follow main's start");
            assert!(!since_main.contains("\n}"), "it should come before main's end");
            readers += 1;
        }
    }
    assert_eq!(readers, 1);
}

/// Panes of glass that lean in turns to the left and the right, so that sorting alone cannot order them. The first
/// fills the picture, and the others are a few pixels in its top right corner.
fn panes(count: usize) -> Model {
    let (mut obj, mut mtl) = (String::new(), String::new());
    for pane in 0..count {
        let (from, lean) = (if pane == 0 { -1.0 } else { 0.8 }, (pane + 1) as f32 * [0.05, -0.05][pane % 2]);
        writeln!(mtl, "newmtl {pane}\nillum 0\nd 0.5\nKd {} {} {}", pane % 2, pane / 2 % 2, pane / 4 % 2).unwrap();
        writeln!(obj, "v {from} {from} {lean}\nv 1 {from} {0}\nv 1 1 {0}\nv {from} 1 {lean}", -lean).unwrap();
        writeln!(obj, "usemtl {pane}\nf -4 -3 -2 -1").unwrap();
    }
    model(&obj, &mtl)
}

/// Pictures and their draw calls: twice of the whole, twice of a part with one pane only, and of the whole again.
fn frames(profile: Profile, glass: &Model) -> [(Image, u64); 5] {
    let mut headless = headless(profile);
    headless.gl().translucent_layers(12);
    headless.gl().enable(Capability::ScissorTest);
    let list = headless.gl().compile(glass).unwrap();
    [SIDE, SIDE, SIDE - 10, SIDE - 10, SIDE].map(|width| {
        let gl = headless.gl();
        gl.scissor(0, 0, width, SIDE);
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.call_list(&list).unwrap();
        let draw_calls = gl.take_statistics().draw_calls;
        (headless.picture().unwrap(), draw_calls)
    })
}

#[test]
fn as_few_layers_are_peeled_without_queries_as_with_them() {
    for count in [1, 2, 5, 14] {
        let [queried, counted] = [Profile::Core, Profile::Embedded].map(|profile| frames(profile, &panes(count)));
        for (frame, (queried, counted)) in queried.iter().zip(&counted).enumerate() {
            assert!(queried.0 == counted.0, "frame {frame} of {count} panes");
        }
        // A frame that follows one like it knows how many to expect.
        assert_eq!([counted[1].1, counted[3].1], [queried[1].1, queried[3].1], "{count} panes");
    }
}
