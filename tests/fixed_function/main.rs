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
use wavelist::window::Profile;

macro_rules! tests {
    ($($group:ident: $scenes:expr,)+) => {
        $(mod $group {
            use super::*;

            #[test]
            fn on_compatibility() {
                assert_agreement(Ours::on(Profile::Compatibility), $scenes);
            }

            #[test]
            fn on_core_through_glow() {
                assert_agreement(Ours::on_core_through_glow(), $scenes);
            }

            #[test]
            fn on_es() {
                assert_agreement(Ours::on(Profile::Embedded), $scenes);
            }
        })+
    };
}

tests! {
    fragments: features::fragments::scenes(),
    lighting: features::lighting::scenes(),
    lists: features::lists::scenes(),
    primitives: features::primitives::scenes(),
    texturing: features::texturing::scenes(),
    transforms: features::transforms::scenes(),
    first_hundred_random_scenes: (0..100).map(random::scene),
    second_hundred_random_scenes: (100..200).map(random::scene),
}
