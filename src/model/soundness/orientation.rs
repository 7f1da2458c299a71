//! Which way each face ought to point.

use std::borrow::Borrow;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::crossing::Solid;
use super::topology::Topology;
use crate::model::{ABSENT, Model, Triangulator};

pub struct Sides {
    /// For each face.
    pub is_flipped: Vec<bool>,
    /// Faces at which a surface with only one side, such as a Möbius strip, meets itself.
    pub twists: Vec<usize>,
    pub components: usize,
    /// That of the closed shells, once they are turned.
    pub volume: f64,
}

/// Faces that are joined by edges of just two.
struct Shell {
    first_face: usize,
    /// How many of its faces agree with the first, and how many do not.
    votes: [usize; 2],
    is_closed: bool,
    /// With its faces turned as the first is.
    volume: f64,
    bounds: [DVec3; 2],
    /// Whether the first face is wrong.
    is_reversed: bool,
}

impl Shell {
    fn most_disagree(&self) -> bool {
        self.votes[1] > self.votes[0]
    }

    /// Whether most of its faces point away from what it encloses.
    fn looks_outwards(&self) -> bool {
        (self.volume > 0.0) != self.most_disagree()
    }
}

/// `solid` is asked for only if some shell may be a hollow in another.
pub fn find<'m, S: Borrow<Solid<'m>>>(model: &Model, topology: &Topology, solid: impl FnOnce() -> S) -> Sides {
    let (mut shell_of, mut differs) = (vec![ABSENT; model.faces.len()], vec![false; model.faces.len()]);
    let (mut shells, mut twists, mut waiting) = (Vec::new(), Vec::new(), Vec::new());
    let mut triangulator = Triangulator::default();
    for first_face in 0..model.faces.len() {
        if shell_of[first_face] != ABSENT || topology.is_collapsed(first_face) {
            continue;
        }
        let apex = model.positions[model.faces.positions[model.faces.first_slot(first_face)] as usize].as_dvec3();
        let mut shell =
            Shell { first_face, votes: [0; 2], is_closed: true, volume: 0.0, bounds: [apex; 2], is_reversed: false };
        shell_of[first_face] = shells.len() as u32;
        waiting.push(first_face);
        while let Some(face) = waiting.pop() {
            let polygon = &model.faces.positions[model.faces.slots(face)];
            for triangle in triangulator.cut(&model.positions, polygon) {
                let [a, b, c] = triangle.map(|corner| model.positions[polygon[corner as usize] as usize].as_dvec3());
                shell.volume += (a - apex).dot((b - apex).cross(c - apex)) * if differs[face] { -1.0 } else { 1.0 };
                shell.bounds = [shell.bounds[0].min(a.min(b).min(c)), shell.bounds[1].max(a.max(b).max(c))];
            }
            shell.votes[usize::from(differs[face])] += 1;
            for (slot, twin) in model.faces.slots(face).map(|it| (it, topology.twins[it])).filter(|it| it.1 != ABSENT) {
                // Neighbours that agree run along their edge in opposite directions.
                let other = topology.face_of(twin);
                let other_differs = differs[face] != (topology.vertices[slot] == topology.vertices[twin as usize]);
                if shell_of[other] == ABSENT {
                    (shell_of[other], differs[other]) = (shell_of[face], other_differs);
                    waiting.push(other);
                } else if differs[other] != other_differs && other > face {
                    twists.push(other);
                }
            }
        }
        shell.volume /= 6.0;
        shells.push(shell);
    }

    let shell_at = |slot: u32| shell_of[topology.face_of(slot)] as usize;
    topology.open.iter().for_each(|&slot| shells[shell_at(slot)].is_closed = false);
    twists.iter().for_each(|&face| shells[shell_of[face] as usize].is_closed = false);
    let mut leaders: Vec<usize> = (0..shells.len()).collect();
    for slots in &topology.crowded {
        let mut meeting: Vec<usize> = slots.iter().map(|&slot| shell_at(slot)).collect();
        meeting.sort_unstable();
        meeting.chunk_by(usize::eq).for_each(|own| shells[own[0]].is_closed &= own.len().is_multiple_of(2));
        for &shell in &meeting {
            let [one, other] = [shell, meeting[0]].map(|shell| leader(&mut leaders, shell));
            leaders[one] = other;
        }
    }
    for shell in &mut shells {
        // Two faces back to back enclose nothing but rounding.
        shell.is_closed &= shell.volume.abs() > 1e-12 * shell.bounds[0].distance(shell.bounds[1]).powi(3);
        shell.is_reversed = if shell.is_closed { shell.volume < 0.0 } else { shell.most_disagree() };
    }
    let closed = || shells.iter().filter(|shell| shell.is_closed);
    if closed().count() > 1 && !closed().all(Shell::looks_outwards) {
        keep_hollows(&mut shells, &shell_of, solid().borrow());
    }

    let is_reversed = |face: usize| shells.get(shell_of[face] as usize).is_some_and(|shell| shell.is_reversed);
    let volume = |shell: &Shell| if shell.is_reversed { -shell.volume } else { shell.volume };
    Sides {
        is_flipped: (0..model.faces.len()).map(|face| differs[face] != is_reversed(face)).collect(),
        twists,
        components: (0..shells.len()).filter(|&shell| leaders[shell] == shell).count(),
        volume: shells.iter().filter(|shell| shell.is_closed).map(volume).sum(),
    }
}

fn leader(leaders: &mut [usize], mut shell: usize) -> usize {
    while leaders[shell] != shell {
        leaders[shell] = leaders[leaders[shell]];
        shell = leaders[shell];
    }
    shell
}

/// A shell is the wall of a hollow if it lies in a solid one and points the other way. One that points the same way is
/// taken for a part that has been pushed into it.
fn keep_hollows(shells: &mut [Shell], shell_of: &[u32], solid: &Solid) {
    let mut order: Vec<usize> = (0..shells.len()).filter(|&shell| shells[shell].is_closed).collect();
    order.sort_by(|&a, &b| shells[b].volume.abs().total_cmp(&shells[a].volume.abs()));
    let mut is_hollow = vec![false; shells.len()];
    for index in order {
        let (inner, mut is_inside) = (&shells[index], FxHashMap::<usize, bool>::default());
        solid.beyond(inner.first_face, |face| *is_inside.entry(shell_of[face] as usize).or_default() ^= true);
        let surrounds = |&other: &usize| {
            let Shell { is_closed, bounds: [min, max], .. } = shells[other];
            is_closed && min.cmplt(inner.bounds[0]).all() && max.cmpgt(inner.bounds[1]).all()
        };
        let round = is_inside.into_iter().filter(|it| it.1).map(|it| it.0).filter(surrounds);
        let nearest = round.min_by(|&a, &b| shells[a].volume.abs().total_cmp(&shells[b].volume.abs()));
        is_hollow[index] =
            nearest.is_some_and(|it| !is_hollow[it] && shells[it].looks_outwards() != inner.looks_outwards());
        shells[index].is_reversed ^= is_hollow[index];
    }
}
