//! Plays the same commands to the driver's fixed-function pipeline and to `legacy`, and compares the pixels.
//!
//! It needs a compatibility context, such as Mesa's. `--nocapture` prints how many pixels differ.
#![cfg(feature = "window")]
#![allow(unsafe_code, reason = "the reference is raw OpenGL")]

mod broken;
mod command;
mod compare;
mod constants;
mod differences;
mod entry_points;
mod features;
mod ours;
mod random;
mod real;
mod scene;
mod shapes;
mod textures;

use compare::assert_agreement;
use ours::Ours;

macro_rules! feature_tests {
    ($($feature:ident),+) => {
        $(mod $feature {
            use super::*;

            #[test]
            fn on_compatibility() {
                assert_agreement(Ours::new(), features::$feature::scenes());
            }

            #[test]
            fn on_core_through_glow() {
                assert_agreement(Ours::on_core_through_glow(), features::$feature::scenes());
            }
        })+
    };
}

feature_tests!(fragments, lighting, lists, primitives, texturing, transforms);

#[test]
fn first_hundred_random_scenes() {
    assert_agreement(Ours::new(), (0..100).map(random::scene));
}

#[test]
fn second_hundred_random_scenes() {
    assert_agreement(Ours::new(), (100..200).map(random::scene));
}
