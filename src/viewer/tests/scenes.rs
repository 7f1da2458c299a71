//! The models on show, and the geometry that is made of them.

use super::*;

#[test]
fn flat_normals_start_in_the_middle_of_faces_and_smooth_ones_at_vertices() {
    let lines = |flags: &str| {
        let scene = scene(ROOF, &format!("--show-normals {flags}"));
        let normals = scene.mesh_keys(scene.state.single).normal_lines;
        normals.unwrap().build().batches[0].positions().to_vec()
    };
    let (flat, longer) = (lines(""), lines("--normal-length 2"));
    assert!(flat.len() == 4 && flat[0].abs_diff_eq(Vec3::new(-0.5, 0.182, 0.5), 1e-3));
    assert!((longer[1].distance(longer[0]) / flat[1].distance(flat[0]) - 2.0).abs() < 1e-3);
    assert_eq!(lines("--shading smooth").len(), 12);
}

#[test]
fn the_wireframe_has_each_edge_once_and_no_diagonal() {
    let wireframe = scene(ROOF, "--wireframe").mesh_keys(Side::FILE).wireframe;
    assert_eq!(wireframe.unwrap().build().batches[0].indices(), [0, 1, 0, 3, 1, 2, 1, 4, 2, 5, 3, 4, 4, 5]);
}

#[test]
fn the_difference_is_the_angle_between_the_normals() {
    for (flags, at_ridge) in [("--layout difference", 20.0), ("--layout difference --crease 30", 0.0)] {
        let key = scene(ROOF, flags).all_mesh_keys().remove(0);
        let mesh = key.build();
        let Some(Measurement::Degrees(scale)) = mesh.measurement else { panic!("{:?}", mesh.measurement) };
        for (position, turn) in mesh.batches[0].positions().iter().zip(mesh.batches[0].texcoords()) {
            let degrees = (*turn - 0.5).length() * 2.0 * scale;
            assert!((degrees - if position.x == 0.0 { at_ridge } else { 0.0 }).abs() < 0.01, "{position}: {degrees}");
        }
    }
}

#[test]
fn going_back_to_a_shading_asks_for_the_same_geometry() {
    let mut scene = scene(ROOF, "--shading smooth");
    let first = scene.all_mesh_keys();
    press(&mut scene.state, "+");
    assert!(scene.all_mesh_keys() != first && scene.state.normals(Side::SMOOTH) == Normals::smooth(65.0));
    press(&mut scene.state, "-");
    assert!(scene.all_mesh_keys() == first);
}

#[test]
fn a_solo_group_shows_the_faces_that_it_shares() {
    let loaded = loaded("v 0 0 0\nv 1 0 0\nv 0 1 0\ng a\nf 1 2 3\ng a b\nf 1 2 3\ng b\nf 1 2 3");
    let hides = |flags| loaded.model.parts().map(state(flags).hidden.in_model(&loaded.model)).collect::<Vec<_>>();
    assert_eq!(hides("--hide a"), [true, true, false]);
    assert_eq!(hides("--hide a --solo a"), [false, false, true]);
}

#[test]
fn the_playlist_goes_round_and_a_dropped_file_comes_next() {
    let [a, b, c] = ["a.obj", "b.obj", "c.obj"].map(|name| File::from_bytes(name, ""));
    let mut playlist = Playlist::default();
    playlist.add(vec![a.clone(), b, c.clone()]);
    playlist.step(-1);
    assert_eq!([0, 1, 3].map(|by| playlist.ahead(by)), [Some(&c), Some(&a), None]);
    playlist.add(vec![a.clone()]);
    assert_eq!((playlist.ahead(0), playlist.files.len()), (Some(&a), 3));
}

#[test]
fn a_file_cut_short_does_not_replace_a_whole_one() {
    let whole = loaded(ROOF);
    let is_refused = |end: &str| loaded(&ROOF[..ROOF.find(end).unwrap() + end.len()]).suspected_fault(&whole).is_some();
    assert_eq!(
        ["v 1 0 1\n", "f 1 4 5", "f 2 5", "f 1 4 5 2\n", "6 3\n"].map(is_refused),
        [true, true, true, false, false]
    );
}

#[test]
fn a_section_has_the_area_of_what_is_solid() {
    let found = |text: &str, section: &str| {
        let key = scene(text, &format!("--section {section}")).mesh_keys(Side::FILE).section.unwrap();
        let Some(Measurement::Section { area, is_open }) = key.build().measurement else { panic!() };
        ((area * 1e4).round() / 1e4, is_open)
    };
    let outer = solid([0.0; 3], [2.0, 3.0, 4.0]);
    assert_eq!(
        ["x", "-y=0.2", "z=1"].map(|section| found(&outer, section)),
        [(12.0, false), (8.0, false), (6.0, false)]
    );
    let hollow = solid([1.5, 1.0, 1.0], [0.5, 2.0, 3.0])
        .lines()
        .map(|line| match line.strip_prefix("f ") {
            Some(corners) => format!("f {}\n", corners.rsplit(' ').collect::<Vec<_>>().join(" ")),
            None => format!("{line}\n"),
        })
        .collect::<String>();
    assert_eq!(found(&(outer.clone() + &hollow), "z"), (5.0, false));
    assert_eq!(found(&(outer.clone() + &solid([1.0, 1.0, 0.0], [4.0, 2.0, 4.0])), "z"), (8.0, false));
    assert_eq!(found(&(outer.clone() + &solid([2.0, 0.0, 0.0], [4.0, 3.0, 4.0])), "z"), (12.0, false));
    let backs = "f -7 -5 -6 -8\nf -2 -1 -3 -4\nf -4 -3 -7 -8\nf -5 -1 -2 -6\nf -6 -2 -4 -8\nf -3 -1 -5 -7\n";
    for more in [backs, "f -3 -1 -5 -7\n", &outer] {
        assert_eq!(found(&(outer.clone() + more), "z"), (6.0, false), "{more}");
    }
    assert_eq!(found(outer.strip_suffix("f -7 -5 -1 -3\n").unwrap(), "z"), (0.0, true));
}

#[test]
fn two_files_share_one_frame_unless_each_is_fitted() {
    let (small, large) = (solid([0.0; 3], [1.0; 3]), solid([0.0; 3], [1000.0; 3]));
    let widths = |flags| {
        let scene = pair(&small, &large, flags);
        [0, 1].map(|place| scene.model(place).map(|it| scene.placement(it).x_axis.length() * it.radius()).unwrap())
    };
    assert!(Vec2::from(widths("")).abs_diff_eq(Vec2::new(0.001, 1.0), 1e-5));
    assert!(Vec2::from(widths("--fit-each")).abs_diff_eq(Vec2::ONE, 1e-5));
}

#[test]
fn a_deviation_is_positive_outside_the_first_file() {
    let (first, second) = (solid([0.0; 3], [4.0; 3]), solid([0.0; 3], [4.5, 3.75, 4.0]));
    let key = pair(&first, &second, "--layout deviation").all_mesh_keys().remove(0);
    let mesh = key.build();
    assert_eq!(mesh.measurement, Some(Measurement::Distance(0.5)));
    let mut samples = mesh.batches[0].positions().iter().zip(mesh.batches[0].texcoords());
    for (middle, expected) in [([4.5, 2.0, 2.0], 1.0), ([2.0, 3.75, 2.0], 0.25), ([0.0, 2.0, 2.0], 0.5)] {
        let (_, texcoord) = samples.clone().find(|(position, _)| position.distance(middle.into()) < 0.1).unwrap();
        assert!((texcoord.x - expected).abs() < 1e-5, "{middle:?}: {texcoord}");
    }
    assert!(samples.all(|(position, texcoord)| position.x < 4.01 || texcoord.x > 0.5));
    let fitted = pair(&first, &solid([8.0; 3], [9.0; 3]), "--layout deviation --fit-each").all_mesh_keys().remove(0);
    assert_eq!(fitted.build().measurement, Some(Measurement::Distance(0.0)));
}

/// The text with each face turned over.
fn inside_out(text: &str) -> String {
    let turned = |corners: &str| format!("f {}\n", corners.rsplit(' ').collect::<Vec<_>>().join(" "));
    text.lines().map(|line| line.strip_prefix("f ").map_or(format!("{line}\n"), turned)).collect()
}

#[test]
fn a_section_counts_flush_and_inside_out_solids_once() {
    let (one, flush) = (solid([0.0; 3], [10.0; 3]), solid([5.0, 0.0, 0.0], [15.0, 10.0, 10.0]));
    let across = solid([5.0, 5.0, -1.0], [15.0, 15.0, 11.0]);
    for (other, area) in [(&flush, 150.0), (&across, 175.0), (&one, 100.0)] {
        for text in [one.clone() + other, one.clone() + &inside_out(other), inside_out(&(one.clone() + other))] {
            for place in [0.5, 0.3] {
                let section = scene(&text, &format!("--section z={place}")).mesh_keys(Side::FILE).section.unwrap();
                let Some(Measurement::Section { area: found, is_open: false }) = section.build().measurement else {
                    panic!("{text}")
                };
                assert!((found - area).abs() < 1e-9, "{found} at {place} of {text}");
            }
        }
    }
}

/// Each point that is painted, with its distance.
fn deviations(first: &str, second: &str) -> Vec<(Vec3, f32)> {
    let key = pair(first, second, "--layout deviation").all_mesh_keys().remove(0);
    let mesh = key.build();
    let Some(Measurement::Distance(largest)) = mesh.measurement else { panic!("no scale") };
    let distances = mesh.batches[0].texcoords().iter().map(|texcoord| (2.0 * texcoord.x - 1.0) * largest as f32);
    mesh.batches[0].positions().iter().copied().zip(distances).collect()
}

#[test]
fn a_deviation_shows_a_body_that_was_removed() {
    let (kept, removed) = (solid([0.0; 3], [4.0; 3]), solid([5.0, 0.0, 0.0], [6.0, 1.0, 1.0]));
    for second in [kept.clone(), solid([-3.0, 0.0, 0.0], [4.0; 3])] {
        let painted = deviations(&(kept.clone() + &removed), &second);
        let ghost: Vec<_> = painted.iter().filter(|(point, _)| point.x > 4.5).collect();
        assert!(ghost.len() > 100 && ghost.iter().all(|(point, distance)| (point.x - 4.0 + distance).abs() < 1e-4));
    }
}

#[test]
fn a_deviation_is_negative_inside_any_body_and_nowhere_else() {
    let first = solid([0.0; 3], [4.0; 3]) + &inside_out(&solid([2.0, 1.0, 1.0], [8.0, 3.0, 3.0]));
    let is_within =
        |point: Vec3, min: [f32; 3], max: [f32; 3]| point.cmpgt(min.into()).all() && point.cmplt(max.into()).all();
    let painted = deviations(&first, &solid([-1.0, -1.0, -1.0], [9.0, 2.0, 5.0]));
    for (point, distance) in painted.into_iter().filter(|(point, distance)| point.y == 2.0 && distance.abs() > 1e-3) {
        let is_inside = is_within(point, [0.0; 3], [4.0; 3]) || is_within(point, [2.0, 1.0, 1.0], [8.0, 3.0, 3.0]);
        assert_eq!(distance < 0.0, is_inside, "{point}");
    }
}
