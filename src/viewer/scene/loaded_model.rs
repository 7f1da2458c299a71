//! A loaded model, with what the viewer needs to place and inspect it. It is shared between threads.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak};

use glam::{DVec3, Vec2, Vec3};

use super::edges::Edges;
use super::focus::main_part;
use super::framing_box::FramingBox;
use super::material_override::MaterialOverride;
use crate::formats::loader::{Counts, Loaded};
use crate::mesh::geometry::bvh::extent;
use crate::mesh::topology::oriented::OrientedMesh;
use crate::mesh::{Normals, Soundness};
use crate::model::{Bounds, Model, Repairs};
use crate::source::File;
use crate::text::printable_path;
use crate::viewer::view::choices::{Axis, Channel, Choice};
use crate::viewer::view::state::Edit;

/// How far outside the bulk of a UV layout a coordinate is still framed, in sizes of that bulk.
const MAX_LAYOUT_REACH: f32 = 4.0;

/// A model and its file, with what has been worked out from them so far.
pub struct LoadedModel {
    pub file: File,
    pub model: Arc<Model>,
    pub counts: Counts,
    /// The paths of its files.
    pub paths: Vec<PathBuf>,
    original: MaterialOverride,
    /// The override for each channel, once it has been shown.
    overrides: [OnceLock<MaterialOverride>; Channel::ALL.len()],
    layout_bounds: OnceLock<Option<Bounds>>,
    /// The load's warnings, and one for each texture that could not be decoded.
    pub warnings: Vec<String>,
    /// The bounds of what is drawn. A stray vertex or a far-off speck must not spoil the framing.
    pub bounds: Option<Bounds>,
    /// The size of those bounds, at the file's precision.
    pub size: Option<DVec3>,
    is_drawn: Vec<bool>,
    /// Whether the file's own shading is flat.
    pub is_flat: bool,
    /// That, or the file gives each face one normal.
    pub looks_flat: bool,
    pub usual_up: Axis,
    /// For an edited copy.
    pub origin: Option<Origin>,
    ends_in_mid_line: bool,
    pub measures: OnceLock<Measures>,
    oriented: OnceLock<OrientedMesh>,
    edges: OnceLock<Edges>,
}

/// What an edited copy was made from, and how.
pub struct Origin {
    pub original: Weak<LoadedModel>,
    pub edit: Edit,
    pub repairs: Option<Repairs>,
    /// The farthest that reducing has moved the surface.
    pub error: Option<f64>,
}

impl Origin {
    pub fn is(&self, loaded: &Arc<LoadedModel>) -> bool {
        std::ptr::eq(self.original.as_ptr(), Arc::as_ptr(loaded))
    }
}

/// Each load is distinct, even of the same file.
impl PartialEq for LoadedModel {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What takes too long to work out before the first picture.
pub struct Measures {
    pub area: f64,
    pub soundness: Soundness,
}

impl LoadedModel {
    pub fn new(file: File, loaded: Loaded) -> Self {
        let (counts, paths, ends_in_mid_line) =
            (loaded.counts(), loaded.paths().map(Path::to_owned).collect(), loaded.ends_in_mid_line);
        let mut warnings: Vec<String> = loaded.warnings().iter().map(ToString::to_string).collect();
        let usual_up = if loaded.format().up() == Vec3::Z { Axis::Z } else { Axis::Y };
        let mut this = Self::of(file, loaded.into_model());
        warnings.append(&mut this.warnings);
        Self { counts, paths, ends_in_mid_line, warnings, usual_up, ..this }
    }

    /// A model that was not read from its file.
    pub fn of(file: File, model: Model) -> Self {
        let (model, mut warnings) = (Arc::new(model), Vec::new());
        let counts = Counts {
            vertices: model.positions().len(),
            texcoords: model.texcoords().len(),
            normals: model.normals().len(),
            faces: model.faces().len(),
            parameters: 0,
        };
        let (original, mut is_drawn) = (MaterialOverride::new(model.clone()), drawn_positions(&model));
        warnings.extend(original.images.warnings());
        let mut has_far_part = false;
        while let Some(part) = main_part(&model, &is_drawn) {
            (is_drawn, has_far_part) = (part, true);
        }
        warnings.extend(has_far_part.then(|| {
            format!("{file}: a small far-off part would make the model too small to see, so it is left out of the view")
        }));
        let is_flat = model.normals().is_empty() && model.parts().all(|part| part.smoothing_group() == 0);
        let mut this = Self {
            usual_up: Axis::Y,
            looks_flat: is_flat || has_one_normal_for_each_face(&model),
            origin: None,
            edges: OnceLock::new(),
            file,
            ends_in_mid_line: false,
            model,
            counts,
            paths: Vec::new(),
            original,
            overrides: Default::default(),
            layout_bounds: OnceLock::new(),
            warnings,
            bounds: None,
            size: None,
            is_drawn,
            is_flat,
            measures: OnceLock::new(),
            oriented: OnceLock::new(),
        };
        this.bounds = Bounds::of(this.drawn_points());
        let drawn = (0..this.is_drawn.len()).filter(|&index| this.is_drawn[index]);
        let [min, max] = extent(drawn.map(|index| this.model.precise_position(index)));
        this.size = this.bounds.map(|_| max - min);
        this
    }

    /// The model as a channel shows it. This is slow the first time for each channel.
    pub fn material_override(&self, channel: Channel) -> &MaterialOverride {
        match channel {
            Channel::Shaded => &self.original,
            other => self.overrides[other as usize].get_or_init(|| self.original.changed_for(other)),
        }
    }

    /// The square of the texture, and every coordinate that is used outside it, but for a few so far off that the rest
    /// would be a speck.
    pub fn layout_bounds(&self) -> Option<Bounds> {
        *self.layout_bounds.get_or_init(|| {
            let model = &*self.model;
            let used = [model.faces(), model.lines(), model.points()].into_iter().flat_map(|list| &list.texcoords);
            let texcoords = used.filter_map(|&index| model.texcoords().get(index as usize)).filter(|it| it.is_finite());
            let [[left, right], [bottom, top]] = [0, 1].map(|axis| {
                let mut values: Vec<f32> = texcoords.clone().map(|it| it[axis]).collect();
                values.sort_unstable_by(f32::total_cmp);
                let at = |hundredths: usize| values.get(values.len() * hundredths / 100).copied().unwrap_or(0.5);
                [at(2).min(0.0), at(98).max(1.0)]
            });
            let (min, max) = (Vec2::new(left, bottom), Vec2::new(right, top));
            let reach = MAX_LAYOUT_REACH * (max - min).max_element();
            let near = texcoords.filter(|it| it.cmpge(min - reach).all() && it.cmple(max + reach).all());
            Bounds::of(near.copied().chain([min, max]).map(|texcoord| texcoord.extend(0.0)))
        })
    }

    /// Whether these normals are one for each face.
    pub fn is_flat_with(&self, normals: Normals) -> bool {
        normals == Normals::Flat || (normals == Normals::File && self.is_flat)
    }

    pub fn name(&self) -> String {
        printable_path(self.file.path().file_name().map_or(self.file.path(), Path::new))
    }

    /// Why this should not replace an older version of itself, if it seems broken or half written.
    pub fn suspected_fault(&self, old: &Self) -> Option<String> {
        let (had, has) = (old.model.faces().len(), self.model.faces().len());
        if self.warnings.len() > old.warnings.len() {
            self.warnings.iter().find(|warning| !old.warnings.contains(warning)).cloned()
        } else if has == 0 && had > 0 {
            Some(format!("{} has no faces now", self.name()))
        } else {
            (has < had && self.ends_in_mid_line).then(|| format!("{} stops in the middle of a line", self.name()))
        }
    }

    pub fn drawn_points(&self) -> impl Iterator<Item = Vec3> {
        self.model
            .positions()
            .iter()
            .zip(&self.is_drawn)
            .filter(|(_, is_drawn)| **is_drawn)
            .map(|(&position, _)| position)
    }

    /// Its bounds in the coordinates of its file.
    pub fn framing_box(&self) -> FramingBox {
        let corners = self.bounds.map_or([Vec3::ZERO; 2], |bounds| [bounds.min(), bounds.max()]);
        let [min, max] = corners.map(|corner| self.model.origin() + corner.as_dvec3());
        FramingBox { min, max }
    }

    pub fn radius(&self) -> f32 {
        self.framing_box().radius()
    }

    /// Its triangles, wound alike. This is slow the first time.
    pub fn oriented(&self) -> &OrientedMesh {
        // Inside the cell, this thread could take up another job that waits for the same cell.
        self.oriented.get().unwrap_or_else(|| {
            let oriented = OrientedMesh::new(&self.model);
            self.oriented.get_or_init(|| oriented)
        })
    }

    /// How its triangles meet. This is slow the first time.
    pub fn edges(&self) -> &Edges {
        self.edges.get().unwrap_or_else(|| {
            let edges = Edges::new(&self.model);
            self.edges.get_or_init(|| edges)
        })
    }

    /// Its area and its defects. This is slow the first time.
    pub fn measure(&self) -> &Measures {
        self.measures.get_or_init(|| Measures { area: self.model.area(), soundness: Soundness::of(&self.model) })
    }
}

fn has_one_normal_for_each_face(model: &Model) -> bool {
    let is_flat = |face: usize, is_in_smoothing_group: bool| {
        let mut normals =
            model.faces.slots(face).map(|slot| model.normals.get(model.faces.corner(slot).normal as usize));
        let first = normals.next().flatten();
        (first.is_some() || !is_in_smoothing_group) && normals.all(|normal| normal == first)
    };
    model.parts().all(|part| part.faces().all(|face| is_flat(face, part.smoothing_group() != 0)))
}

fn drawn_positions(model: &Model) -> Vec<bool> {
    if model.is_point_cloud() {
        return model.positions().iter().map(|position| !position.is_nan()).collect();
    }
    let mut is_drawn = vec![false; model.positions().len()];
    for list in [model.faces(), model.lines(), model.points()] {
        for &position in list.positions().iter() {
            is_drawn[position as usize] = true;
        }
    }
    is_drawn
}
