//! Plays the same commands to the driver's fixed-function pipeline and to `legacy` on each kind of context, and compares the pixels.
//!
//! It needs a compatibility context, such as Mesa's. `--nocapture` prints how many pixels differ.
#![cfg(feature = "window")]
#![allow(unsafe_code, reason = "the reference is raw OpenGL")]

mod broken;
mod capture;
mod command;
mod compare;
mod constants;
mod data;
mod differences;
mod entry_points;
mod features;
mod osmesa;
mod ours;
mod queries;
mod random;
mod reading;
mod real;
mod scene;
mod shapes;
mod textures;

use compare::{assert_agreement, assert_agreement_on};

macro_rules! feature_tests {
    ($($feature:ident),+) => {
        $(#[test]
        fn $feature() {
            assert_agreement(features::$feature::scenes());
        })+
    };
}

feature_tests!(fragments, lighting, lists, primitives, texturing, transforms);
feature_tests!(blocks, buffers, evaluators, patterns, pixels, texture_objects);

/// The page chooses that convention where a browser offers it.
#[test]
fn primitives_where_the_first_vertex_provokes() {
    let ours = ours::Ours::on_core_through_glow(wavelist::glow::FIRST_VERTEX_CONVENTION);
    assert_agreement_on([("core, first vertex", ours)], features::primitives::scenes());
}

#[test]
fn first_hundred_random_scenes() {
    assert_agreement((0..100).map(random::scene));
}

#[test]
fn second_hundred_random_scenes() {
    assert_agreement((100..200).map(random::scene));
}

#[test]
fn a_hundred_random_scenes_with_the_rarer_features() {
    assert_agreement((200..300).map(random::fuller_scene));
}
