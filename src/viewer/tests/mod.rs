//! The state, input and picking, with no window.

mod explaining;
mod jobs;
mod links;
mod moving;
mod picking;
mod scenes;
mod settings;

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};

use super::View;
use super::input::bindings::{self, Action, BINDINGS};
use super::input::mouse::{Click, Mouse, MouseContext};
use super::jobs::files::Playlist;
use super::panels::probe;
use super::scene::loaded_model::LoadedModel;
use super::scene::mesh_key::Measurement;
use super::scene::{Pick, Scene};
use super::tools::defects::Defect;
use super::view::choices::{Difference, Layout, Shading};
use super::view::panes::{pane_at, panes};
use super::view::side::Side;
use super::view::state::{Change, State};
use crate::mesh::{Normals, Weighting};
use crate::model::Bounds;
use crate::source::File;
use crate::window::{Event, Key, Modifiers, MouseButton};

const SIZE: [u32; 2] = [400, 400];

/// A 4 by 4 square that faces the front, before a larger one.
const PANES: &str = "v -2 -2 1\nv 2 -2 1\nv 2 2 1\nv -2 2 1\nv -4 -4 -1\nv 4 -4 -1\nv 4 4 -1\nv -4 4 -1\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\ng near\nusemtl glass\nf 1/1 2/2 3/3 4/4\ng far\nusemtl wall\nf 5 6 7 8\n";

/// Two squares whose normals are 40 degrees apart.
const ROOF: &str = "v -1 0 0\nv 0 0.36397 0\nv 1 0 0\nv -1 0 1\nv 0 0.36397 1\nv 1 0 1\nf 1 4 5 2\nf 2 5 6 3\n";

fn view(flags: &str) -> View {
    let mut view = View::new();
    for flag in flags.split("--").skip(1).map(str::trim) {
        let (name, value) = flag.split_once(' ').unwrap_or((flag, "true"));
        view.set(name, value).unwrap();
    }
    view
}

fn state(flags: &str) -> State {
    view(flags).state()
}

fn loaded(text: &str) -> Arc<LoadedModel> {
    Arc::new(LoadedModel::new(File::from_bytes("model.obj", text), crate::formats::loader::parse(text).unwrap()))
}

fn scene(text: &str, flags: &str) -> Scene {
    let mut scene = Scene::new(state(flags));
    scene.set_model(0, Some(loaded(text)));
    scene.frame(SIZE);
    scene
}

fn press(state: &mut State, keys: &str) {
    for key in keys.chars() {
        let Some(Action::Set(change)) = bindings::action(Key::Char(key)) else { panic!("{key} changes nothing") };
        state.apply(change, true);
    }
}

/// The pixel at which a point of the first model is drawn.
fn pixel_of(scene: &Scene, point: Vec3) -> Vec2 {
    let camera = scene.state.camera;
    let to_picture = camera.projection(1.0) * camera.view() * scene.placement(scene.current().unwrap());
    (to_picture.project_point3(point).truncate() * Vec2::new(1.0, -1.0) + 1.0) * 200.0
}

fn pick(scene: &Scene, point: Vec3) -> Option<Pick> {
    let pixel = pixel_of(scene, point);
    scene.pick(pane_at(&scene.state, SIZE, pixel), pixel, 0.0)
}

fn play(state: &mut State, modifiers: Modifiers, events: impl IntoIterator<Item = Event>) -> Vec<Click> {
    let (mut mouse, mut now) = (Mouse::default(), Instant::now());
    let handle = |event| {
        now += Duration::from_millis(50);
        mouse.handle(&event, state, MouseContext { size: SIZE, scale_factor: 1.0, modifiers, now, pointed: None })
    };
    events.into_iter().filter_map(handle).collect()
}

fn drag(from: [f32; 2], to: [f32; 2]) -> [Event; 4] {
    let left = MouseButton::Left;
    [Event::MouseMove(from.into()), Event::MouseDown(left), Event::MouseMove(to.into()), Event::MouseUp(left)]
}

/// A box between two corners, with its faces outwards. Its indices count back, so that several can follow each other.
fn solid(min: [f32; 3], max: [f32; 3]) -> String {
    let corners =
        Bounds::of([min.into(), max.into()]).unwrap().corners().map(|it| format!("v {} {} {}\n", it.x, it.y, it.z));
    corners.concat() + "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n"
}

fn pair(one: &str, other: &str, flags: &str) -> Scene {
    let mut scene = scene(one, &format!("--left file --right second {flags}"));
    scene.set_model(1, Some(loaded(other)));
    scene.frame(SIZE);
    scene
}
