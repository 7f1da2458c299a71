//! The camera and the mouse.

use super::*;

#[test]
fn a_turning_model_stays_in_the_picture_at_one_distance() {
    let mut scene = scene(PANES, "--turntable 24");
    let start = scene.state.clone();
    for frame in 0..24 {
        scene.state = start.at_frame(frame);
        scene.frame(SIZE);
        assert_eq!(scene.state.camera.distance, start.camera.distance);
        let mut pixels = scene.current().unwrap().drawn_points().map(|point| pixel_of(&scene, point));
        assert!(pixels.all(|pixel| pixel.min_element() > 15.0 && pixel.max_element() < 385.0), "{frame}");
    }
    let creases = [0, 1, 2].map(|frame| state("--sweep crease --turntable 3").at_frame(frame).crease);
    assert_eq!(creases, [0.0, 90.0, 180.0]);
}

#[test]
fn the_camera_is_placed_in_the_files_coordinates_and_copied_in_them() {
    for up in ["y", "z"] {
        let scene = scene(PANES, &format!("--camera-position 1,0.5,0.25 --camera-target -2,1,-1 --fov 80 --up {up}"));
        let eye = scene.placement(scene.current().unwrap()).inverse().transform_point3(scene.state.camera.eye());
        assert!(eye.abs_diff_eq(Vec3::new(1.0, 0.5, 0.25), 1e-4));
        assert!(pixel_of(&scene, Vec3::new(-2.0, 1.0, -1.0)).abs_diff_eq(Vec2::splat(200.0), 0.01));
        let flags = crate::viewer::output::export::flags(&scene);
        assert!(
            flags.starts_with("--fov=80") && flags.ends_with("--camera-position=1,0.5,0.25 --camera-target=-2,1,-1")
        );
    }
    assert_eq!(
        crate::viewer::output::export::flags(&scene(PANES, "--hide it's true --grid")),
        r"--grid --hide='it'\''s true'"
    );
}

#[test]
fn in_flight_a_drag_turns_on_the_spot_and_the_wheel_never_slows() {
    let mut state = scene(PANES, "--fly").state;
    let before = state.camera;
    play(&mut state, Modifiers::default(), drag([100.0, 100.0], [150.0, 75.0]));
    assert!(state.camera.eye().abs_diff_eq(before.eye(), 1e-4) && state.camera.angles != before.angles);
    let mut step = || {
        let from = state.camera.eye();
        play(&mut state, Modifiers::default(), [Event::MouseMove(Vec2::splat(200.0)), Event::Wheel(40.0)]);
        state.camera.eye() - from
    };
    assert!(step().abs_diff_eq(step(), 1e-4) && step().length() > 2.0);
}

#[test]
fn the_depth_range_tells_close_faces_apart_from_within_a_model() {
    let camera = scene(PANES, "--camera-position 0,0,0.5 --camera-target 0,0,0.49").state.camera;
    let steps = |z| f64::from(camera.projection(1.0).project_point3(Vec3::Z * z).z) * f64::from(1 << 23);
    assert!(steps(-1.001) - steps(-1.0) > 4.0);
    let aloof = scene(PANES, "--camera-position 0,0,0.5 --camera-target 0,0,-5000").state.camera;
    assert!(aloof.projection(1.0).project_point3(Vec3::Z * -0.01).z > -1.0);
}

#[test]
fn an_orbited_model_stays_whole_when_the_panes_narrow() {
    let mut scene = scene(PANES, "");
    play(&mut scene.state, Modifiers::default(), drag([100.0, 100.0], [104.0, 100.0]));
    let before = scene.state.clone();
    press(&mut scene.state, "c");
    scene.keep_in_view(&before, SIZE);
    assert!((scene.state.framing.unwrap() - 1.0).abs() < 0.05);
}

#[test]
fn only_a_drag_that_starts_on_the_divider_moves_it() {
    let mut state = state("--layout divider");
    let angles = state.camera.angles;
    play(&mut state, Modifiers::default(), drag([204.0, 50.0], [100.0, 80.0]));
    assert_eq!((state.comparison(), state.camera.angles), (Some(Layout::Divider), angles));
    assert_eq!(
        panes(&state, SIZE).iter().map(|pane| [pane.shown.min.x, pane.shown.max.x]).collect::<Vec<_>>(),
        [[0, 100], [100, 400]]
    );
    play(&mut state, Modifiers::default(), drag([200.0, 50.0], [250.0, 50.0]));
    assert_eq!((state.divider, state.camera.angles), (0.25, angles - Vec2::X * 20.0));
}

#[test]
fn a_control_drag_moves_the_light_and_not_the_camera() {
    let (mut state, mut control) = (state("--light 0,0"), Modifiers::default());
    control.control = true;
    let camera = state.camera;
    play(&mut state, control, drag([100.0, 100.0], [150.0, 75.0]));
    assert_eq!((state.light, state.camera), (Vec2::new(20.0, 10.0), camera));
}

#[test]
fn clicks_are_told_from_drags_and_from_each_other() {
    let (plain, mut shift) = (Modifiers::default(), Modifiers::default());
    shift.shift = true;
    let click = |x| drag([x, 9.0], [x + 1.0, 9.0]);
    let clicks = |modifiers, events: &[[Event; 4]]| play(&mut state(""), modifiers, events.concat());
    assert_eq!(clicks(plain, &[drag([9.0, 9.0], [30.0, 9.0])]), []);
    assert_eq!(clicks(plain, &[click(9.0), click(9.0)]), [Click::Inspect, Click::Recenter]);
    assert_eq!(clicks(plain, &[click(9.0), click(90.0)]), [Click::Inspect, Click::Inspect]);
    assert_eq!(clicks(shift, &[click(9.0)]), [Click::Measure]);
}

#[test]
fn zooming_keeps_the_point_under_the_pointer() {
    for projection in ["", "--orthographic"] {
        let mut scene = scene(PANES, &format!("--azimuth 0 --elevation 0 {projection}"));
        let (point, other) = (Vec3::new(3.0, 1.0, 0.0), Vec3::ZERO);
        let (pixel, apart) = (pixel_of(&scene, point), pixel_of(&scene, point).distance(pixel_of(&scene, other)));
        play(&mut scene.state, Modifiers::default(), [Event::MouseMove(pixel), Event::Wheel(3.0)]);
        assert!(pixel_of(&scene, point).distance(pixel) < 0.01);
        assert!((pixel.distance(pixel_of(&scene, other)) / apart - 1.15_f32.powi(3)).abs() < 1e-3);
    }
}

#[test]
fn the_up_axis_points_up_the_picture() {
    for (axis, direction) in [("z", Vec3::Z), ("-y", Vec3::NEG_Y), ("x", Vec3::X)] {
        let scene = scene(PANES, &format!("--elevation 0 --up {axis}"));
        let step = pixel_of(&scene, direction) - pixel_of(&scene, Vec3::ZERO);
        assert!(step.normalize().abs_diff_eq(Vec2::NEG_Y, 1e-3), "{axis}");
    }
}

#[test]
fn the_camera_steps_round_the_defects_and_faces_each_from_outside() {
    let text = solid([0.0; 3], [1.0; 3]).replace("f -7 -5 -1 -3\n", "").replace("f -4 -3 -1 -2", "f -2 -1 -3 -4");
    let mut scene = scene(&text, "");
    scene.current().unwrap().measure();
    for (is_forward, defect, outwards) in [
        (true, Defect::Flipped, Vec3::Z),
        (true, Defect::Hole, Vec3::X),
        (true, Defect::Flipped, Vec3::Z),
        (false, Defect::Hole, Vec3::X),
    ] {
        scene.visit(is_forward, None).unwrap();
        assert_eq!(scene.visited.unwrap().defect, defect);
        assert!(pixel_of(&scene, 0.5 + 0.5 * outwards).abs_diff_eq(Vec2::splat(200.0), 0.1));
        assert!(scene.state.camera.eye().normalize().dot(outwards) > 0.9);
    }
}
