//! The order in which a dialect draws a model's triangles, as runs of one material.

use std::ops::Range;

use super::mode::Usable;
use super::rules::Textures;
use super::store::Store;

/// Consecutive triangles that are drawn with the same state. An empty one still sets that state.
pub struct Run<'a> {
    pub material: u32,
    pub is_blended: bool,
    /// What texture coordinates are multiplied by, if any are sent.
    pub texcoord_scale: Option<[f32; 2]>,
    /// Pieces of the groups' lists of triangles.
    pub lists: Vec<&'a [u32]>,
    /// Its place among the corners of all runs.
    pub corners: Range<usize>,
}

impl Run<'_> {
    pub fn triangles(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.lists.iter().copied().flatten().map(|&triangle| triangle as usize)
    }
}

pub struct Plan<'a> {
    pub runs: Vec<Run<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(model: &'a impl Store, mode: Usable, only: Option<&[u8]>) -> Self {
        let chosen = only.map(|name| model.group_index(name));
        let groups = model.groups().enumerate().filter(|&(index, _)| chosen.is_none_or(|it| it == Some(index)));
        let uses_materials =
            mode.material || mode.color || (mode.texture && model.rules().textures != Textures::Program);
        let mut pieces: Vec<(u32, &[u32])> = Vec::new();
        for (_, group) in groups {
            let (mut material, mut list) = (group.material, group.triangles);
            if !(uses_materials && model.rules().material_by_face) {
                pieces.push((if uses_materials { material } else { 0 }, list));
                continue;
            }
            // A triangle's own material holds until another has one.
            while let Some(&first) = list.first() {
                material = Some(model.triangle_material(first as usize)).filter(|&own| own != 0).unwrap_or(material);
                let changes = |&triangle: &u32| ![0, material].contains(&model.triangle_material(triangle as usize));
                let (piece, rest) = list.split_at(list.iter().position(changes).unwrap_or(list.len()));
                pieces.push((material, piece));
                list = rest;
            }
        }

        // A mode that draws no material does not look at their opacity either.
        let has_second_pass = uses_materials && model.rules().material_by_face;
        let is_blended = |material| has_second_pass && model.material(material).is_some_and(|it| it.diffuse[3] < 1.0);
        pieces.sort_by_key(|&(material, _)| is_blended(material));
        let mut end = 0;
        let run = |pieces: &[(u32, &'a [u32])]| {
            let (material, lists) = (pieces[0].0, pieces.iter().map(|piece| piece.1).collect::<Vec<_>>());
            let start = end;
            end += 3 * lists.iter().map(|list| list.len()).sum::<usize>();
            let texture = model.material(material).and_then(|it| model.texture(it.texture));
            let scale =
                if model.rules().textures == Textures::Devernay { texture.map(|it| it.size) } else { Some([1.0; 2]) };
            Run {
                material,
                is_blended: is_blended(material),
                texcoord_scale: scale.filter(|_| mode.texture),
                lists,
                corners: start..end,
            }
        };
        Self { runs: pieces.chunk_by(|a, b| a.0 == b.0).map(run).collect() }
    }

    /// Whether it is worth reordering or sifting the triangles. Reordering risks another winner between coincident faces.
    pub fn is_dense(&self) -> bool {
        self.corner_count() >= 3 * 50_000
    }

    pub fn corner_count(&self) -> usize {
        self.runs.last().map_or(0, |run| run.corners.end)
    }
}
