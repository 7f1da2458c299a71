//! A dragon that stands on y = 0 and faces +z. Paired parts are modelled on its left, +x, and mirrored.

mod body;
mod head;
mod legs;
mod palette;
mod wing;

use wavelist::model::Model;

use crate::placing::Placing;

pub fn model() -> Vec<(&'static str, Model)> {
    vec![
        ("head", head::skull()),
        ("jaw", head::jaw()),
        ("horns", head::horns()),
        ("body", body::neck_to_tail()),
        ("spines", body::spines()),
        ("left_wing", wing::left()),
        ("right_wing", wing::right()),
        ("left_foreleg", legs::standing_foreleg()),
        ("right_foreleg", legs::raised_foreleg().mirrored()),
        ("left_hind_leg", legs::hind_leg()),
        ("right_hind_leg", legs::hind_leg().mirrored()),
    ]
}
