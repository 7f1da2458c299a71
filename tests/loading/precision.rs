//! Models that are both far from zero and wide, as surveys are.

use wavelist::glam::{DVec3, Quat};
use wavelist::model::{Distances, Model};
use wavelist::obj;

use crate::solids::*;

/// The second corner of the survey's small box.
const CORNER: DVec3 = DVec3::new(412_000.2, 5_403_000.0, 300.0);

#[test]
fn a_small_box_in_a_wide_survey_is_measured_checked_and_kept() {
    let mut survey = sample("survey.obj");
    assert!(survey.needs_doubles() && survey.precise_position(1) == CORNER && (survey.area() - 600.24).abs() < 1e-6);
    let [there, _] = Distances::between(&survey, &sample("survey-moved.obj")).unwrap();
    assert!((there.max() - 0.1).abs() < 1e-8, "{there:?}");
    assert_eq!(figures(&survey), (Some(1000.008), [2, 0, 0, 0, 0, 0, 0, 0]));
    assert_eq!(survey.repair(), Default::default());
}

#[test]
fn edits_and_saving_keep_the_digits() {
    type Edit = fn(&mut Model);
    let edits: [(Edit, DVec3); 8] = [
        (|_| (), CORNER),
        (|it| it.scale(25.4), CORNER * 25.4),
        (|it| it.translate([0.0, 0.1, 0.0]), CORNER + 0.1 * DVec3::Y),
        (|it| it.rotate(Quat::from_xyzw(0.0, 0.0, 1.0, 0.0)), CORNER * DVec3::new(-1.0, -1.0, 1.0)),
        (|it| _ = it.weld(0.1), CORNER),
        (|it| it.reduce(0.99), CORNER),
        (|it| *it = it.extract([0]), CORNER),
        (|it| it.merge(&model(&cube(0.0, 1.0))), CORNER),
    ];
    for (number, (edit, expected)) in edits.into_iter().enumerate() {
        for is_exact in [false, true] {
            let (loader, mut text) = (obj::Loader::new().exact(is_exact), Vec::new());
            let mut survey = loader.load("tests/meshes/survey.obj").unwrap().into_model();
            edit(&mut survey);
            obj::write(&survey, None, &mut text).unwrap();
            let written = obj::parse(text).unwrap().model().precise_position(1);
            assert!(written.abs_diff_eq(expected, 1e-7), "edit {number}: {written}");
        }
    }
    let mut survey = sample("survey.obj");
    survey.unitize();
    let side = survey.precise_position(0).distance(survey.precise_position(1));
    assert!((side / (0.2 * 2.0 / 30_010.0) - 1.0).abs() < 1e-6);
}

#[test]
fn a_precise_load_keeps_the_digits_of_a_wide_model_at_zero() {
    let text = cube(0.0, 1.0) + &moved(&cube(0.0, 1.0), |point| 0.001 * point + 20_000.0);
    assert_eq!(figures(&model(&text)).1, [2, 0, 0, 0, 0, 0, 0, 0]);
    assert!(!model(include_str!("../../media/ball.obj")).needs_doubles());
}
