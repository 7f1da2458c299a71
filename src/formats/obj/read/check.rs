//! Turns an assembly into a model whose every index is usable, and reports what that cost.

use glam::Vec3;

use super::assemble::{Assembly, Event, Observer};
use super::chunk::{BEFORE_START, HUGE, RawElements, Vertices, ZERO};
use crate::formats::common::error::{Fault, FaultLog};
use crate::model::{ABSENT, ElementKind, Model};

/// Takes the geometry out of `assembly`. The runs are not tidied, and still refer to materials by their place in its
/// list of names.
pub(crate) fn checked_model(assembly: &mut Assembly, observe: Observer) -> Model {
    assembly.apply_afterwords();
    let Assembly { vertices, elements, faults, .. } = assembly;
    reject_stray_flat_vertices(vertices, faults);
    shift_if_zero_based(elements, vertices.positions.len(), faults);
    let rejected = ElementKind::ALL.map(|kind| check_indices(&mut elements[kind as usize], kind, vertices, faults));
    observe(Event::FacesRemoved(&rejected[0]));

    let weights = std::mem::take(&mut vertices.weights);
    let mut vertices = std::mem::replace(vertices, Vertices { weights, ..Vertices::default() });
    let colors = colors(&mut vertices);
    let [faces, lines, points] = std::mem::take(elements).map(|elements| elements.list);
    [&mut vertices.positions, &mut vertices.normals].into_iter().for_each(Vec::shrink_to_fit);
    vertices.texcoords.shrink_to_fit();
    let mut model = Model {
        positions: vertices.positions,
        colors,
        texcoords: vertices.texcoords,
        normals: vertices.normals,
        parameters: vertices.parameters,
        written: vertices.written,
        faces,
        lines,
        points,
        runs: std::mem::take(&mut assembly.runs),
        ..Model::default()
    };
    vertices.far.move_into(&mut model);
    model.extras.obj_comments = vertices.comments;
    std::mem::take(&mut assembly.labels).move_into(&mut model);
    for (kind, rejected) in ElementKind::ALL.into_iter().zip(rejected) {
        if !rejected.is_empty() {
            let mut rejected = rejected.into_iter().peekable();
            model.retain_elements(kind, |_, index| rejected.next_if_eq(&index).is_none());
        }
        model.elements_mut(kind).drop_unused_attributes();
    }
    model
}

/// Vertices without z are a flat drawing when they are the rule, and cut-off lines when they are the exception.
fn reject_stray_flat_vertices(vertices: &mut Vertices, faults: &mut FaultLog) {
    if 2 * vertices.flat.len() < vertices.positions.len() {
        for &(index, line) in &vertices.flat {
            vertices.positions[index] = Vec3::NAN;
            faults.report(Fault::DamagedVertex, line, || {
                "vertex has 2 numbers where the others have 3; it keeps its index but is not used".into()
            });
        }
    }
}

/// A file that uses vertex 0, and never its last vertex or one past that, counts from 0.
fn shift_if_zero_based(elements: &mut [RawElements; 3], vertex_count: usize, faults: &mut FaultLog) {
    let uses_zero = |elements: &RawElements| elements.reach[0] == ZERO + 1;
    let fits = |elements: &RawElements| {
        !elements.counts_back && elements.list.positions.iter().all(|&at| at == ZERO || at as usize + 1 < vertex_count)
    };
    if !(elements.iter().any(uses_zero) && elements.iter().all(fits)) {
        return;
    }
    let first_use = elements.iter().filter_map(|elements| {
        let element = elements.list.iter().position(|element| element.positions().contains(&ZERO))?;
        Some(elements.line_of(element))
    });
    faults.report(Fault::WholeFile, first_use.min().unwrap_or(1), || {
        "indices start at 0 here, though OBJ counts from 1; the whole file is read as counting from 0".into()
    });
    for RawElements { list, reach, .. } in elements {
        *reach = [u32::MAX; 3];
        // A list of attributes that never uses 0 may well count from 1, as when only the positions were mishandled.
        let attributes = [&mut list.texcoords, &mut list.normals].into_iter().filter(|list| list.contains(&ZERO));
        for index in attributes.chain([&mut list.positions]).flatten() {
            *index = match *index {
                ZERO => 0,
                HUGE.. => *index,
                _ => *index + 1,
            };
        }
    }
}

/// Clears the texture and normal indices that lead nowhere, and lists the elements whose positions do.
fn check_indices(
    elements: &mut RawElements,
    kind: ElementKind,
    vertices: &Vertices,
    faults: &mut FaultLog,
) -> Vec<usize> {
    let [positions, texcoords, normals] = vertices.counts();
    let is_undamaged = faults.count(Fault::DamagedVertex) + faults.count(Fault::DamagedAttribute) == 0;
    if is_undamaged && elements.reach.into_iter().zip(vertices.counts()).all(|(reach, count)| reach as usize <= count) {
        return Vec::new();
    }

    let noun = kind.noun();
    let mut rejected = Vec::new();
    // A file that lacks a whole list gets one warning for it, not one for each face.
    let mut lack_reported = [false; 2];
    for element in 0..elements.list.len() {
        let slots = elements.list.slots(element);
        let is_unusable = |&&index: &&u32| vertices.positions.get(index as usize).is_none_or(|at| at.is_nan());
        if let Some(&index) = elements.list.positions[slots.clone()].iter().find(is_unusable) {
            rejected.push(element);
            faults.report(Fault::MissingVertex, elements.line_of(element), || {
                format!("{noun} uses {}; skipped", unusable("vertex", index, positions))
            });
            continue;
        }
        let missing = [
            clear_unusable(elements.list.texcoords.get_mut(slots.clone()), &vertices.texcoords, |at| at.is_nan()),
            clear_unusable(elements.list.normals.get_mut(slots), &vertices.normals, |at| at.is_nan()),
        ];
        let lists = [("texture coordinate", texcoords), ("normal", normals)];
        for ((index, (attribute, count)), reported) in missing.into_iter().zip(lists).zip(&mut lack_reported) {
            if let Some(index) = index.filter(|_| !*reported) {
                *reported = count == 0;
                faults.report(Fault::MissingAttribute, elements.line_of(element), || {
                    let kept = if count == 0 { "it and any like it are kept without" } else { "kept without it" };
                    format!("{noun} uses {}; {kept}", unusable(attribute, index, count))
                });
            }
        }
    }
    rejected
}

/// Clears the indices that name no usable value, and gives the first that is past the list.
///
/// Exporters write 0 for "none", and a damaged value has had its own warning, so those two pass quietly.
fn clear_unusable<T>(indices: Option<&mut [u32]>, values: &[T], is_damaged: fn(&T) -> bool) -> Option<u32> {
    let mut missing = None;
    for index in indices? {
        let value = values.get(*index as usize);
        if value.is_none() && !matches!(*index, ABSENT | ZERO) {
            missing.get_or_insert(*index);
        }
        if value.is_none_or(is_damaged) {
            *index = ABSENT;
        }
    }
    missing
}

fn unusable(noun: &str, index: u32, count: usize) -> String {
    let defined = match count {
        0 => "the file has none".into(),
        1 => "only 1 is defined".into(),
        _ => format!("only {count} are defined"),
    };
    match index {
        ZERO => format!("{noun} 0, but indices count from 1"),
        BEFORE_START => format!("a negative index that counts back past the first {noun}"),
        HUGE => format!("a {noun} past {HUGE}, but {defined}"),
        _ if (index as usize) < count => format!("{noun} {}, which is damaged", index + 1),
        _ => format!("{noun} {}, but {defined}", index + 1),
    }
}

/// One colour from 0 to 1 for each vertex, or none at all.
fn colors(vertices: &mut Vertices) -> Vec<Vec3> {
    let mut colors = std::mem::take(&mut vertices.colors);
    // A little over 1 is rounding or an overbright colour; 2 and over means bytes.
    let scale = if colors.iter().any(|color| color.max_element() >= 2.0) { 255.0 } else { 1.0 };
    for color in colors.iter_mut().filter(|color| !color.is_nan()) {
        *color = (*color / scale).clamp(Vec3::ZERO, Vec3::ONE);
    }
    if colors.is_empty() {
        colors.extend(vertices.painted.iter().map(|&color| Vec3::from(color.map(f32::from)) / 255.0));
    }
    if !colors.is_empty() {
        colors.resize(vertices.positions.len(), Vec3::NAN);
    }
    colors
}
