//! Draws scenes on both sides, and judges the pictures.

use std::path::Path;

use wavelist::image::Image;

use crate::ours::Ours;
use crate::real::Real;
use crate::scene::{BACKGROUND, Scene};

/// The most, out of 255, by which a channel may differ in pixels that agree.
const TOLERANCE: u8 = 3;
/// Of each thousand covered pixels, how many must agree.
const AGREEING_PER_MILLE: usize = 995;
/// A scene that covers fewer pixels proves too little.
const MIN_COVERED: usize = 300;

#[derive(Debug)]
pub struct Agreement {
    /// Pixels that are not the background on one side or both.
    pub covered: usize,
    pub differing: usize,
}

impl Agreement {
    pub fn between(real: &Image, ours: &Image) -> Self {
        let pairs = || real.pixels().iter().zip(ours.pixels()).filter(|&(a, b)| *a != BACKGROUND || *b != BACKGROUND);
        let differing = pairs().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > TOLERANCE)).count();
        Self { covered: pairs().count(), differing }
    }

    pub fn is_enough(&self) -> bool {
        self.covered >= MIN_COVERED && 1000 * (self.covered - self.differing) >= AGREEING_PER_MILLE * self.covered
    }
}

/// Draws each scene directly and through lists. A failure leaves a picture, with the driver's on the left.
///
/// A list must draw what its commands draw. Where the driver's own lists do not, its direct picture is the reference
/// for ours.
pub fn assert_agreement(scenes: impl IntoIterator<Item = Scene>) {
    assert_agreement_on(Ours::all(), scenes);
}

pub fn assert_agreement_on<const N: usize>(kinds: [(&str, Ours); N], scenes: impl IntoIterator<Item = Scene>) {
    let mut kinds = kinds.map(|(name, ours)| (name, ours, Vec::new()));
    let (mut failures, mut wrong_lists) = (Vec::new(), Vec::new());
    for scene in scenes {
        let (directly, through_lists) = (scene.directly(), scene.through_lists());
        let [direct_picture, mut list_picture] = [&directly, &through_lists].map(|it| Real::picture_of(it));
        if !Agreement::between(&direct_picture, &list_picture).is_enough() {
            wrong_lists.push(scene.name.clone());
            list_picture = direct_picture.clone();
        }
        let ways = [("directly", directly, direct_picture), ("through lists", through_lists, list_picture)];
        for (way, commands, reference) in ways {
            for (kind, ours, results) in &mut kinds {
                let pictures = [reference.clone(), ours.draw(&commands)];
                let agreement = Agreement::between(&pictures[0], &pictures[1]);
                if !agreement.is_enough() {
                    let path =
                        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}, {way}, on {kind}.png", scene.name));
                    side_by_side(&pictures).save_png(&path).unwrap();
                    failures.push(format!("{}: {agreement:?}", path.display()));
                }
                results.push(agreement);
            }
        }
    }
    println!("the driver's lists differ from its direct drawing in {} scenes: {wrong_lists:?}", wrong_lists.len());
    for (kind, _, results) in kinds {
        let worst = results.iter().map(|it| it.differing as f64 / it.covered as f64).reduce(f64::max).unwrap();
        let (covered, differing) = results.iter().fold((0, 0), |sum, it| (sum.0 + it.covered, sum.1 + it.differing));
        println!(
            "{} pictures on {kind}: {differing} of {covered} pixels differ, and {:.3}% at worst",
            results.len(),
            100.0 * worst
        );
    }
    assert!(failures.is_empty(), "{} pictures differ:\n{}", failures.len(), failures.join("\n"));
}

fn side_by_side(pictures: &[Image; 2]) -> Image {
    let (width, height) = (pictures[0].width(), pictures[0].height());
    Image::from_fn(2 * width, height, |x, y| pictures[(x / width) as usize].pixel(x % width, y))
}
