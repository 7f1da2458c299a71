//! The geometry that the viewer derives from a model. It is built off the main thread, and needs no GL.

use std::sync::Arc;

use glam::{DAffine3, Vec2, Vec3, Vec4};

use super::framing_box::Cut;
use super::loaded_model::LoadedModel;
use super::material_override::MaterialOverride;
use crate::bake::{self, Batch, Topology};
use crate::mesh::Normals;
use crate::model::Model;
use crate::viewer::tools::defects::Defect;
use crate::viewer::tools::{deviation, section};
use crate::viewer::view::choices::Channel;
use crate::viewer::view::hidden::Hidden;

/// More normals than this would hide the model, so only an even sample of them is drawn.
const MAX_NORMAL_LINES: usize = 10_000;

/// The keys of the meshes that one pane draws.
#[derive(Default)]
pub struct PaneMeshes {
    pub surface: Option<MeshKey>,
    pub wireframe: Option<MeshKey>,
    pub normal_lines: Option<MeshKey>,
    pub creases: Option<MeshKey>,
    pub outline: Option<MeshKey>,
    pub control_net: Option<MeshKey>,
    pub section: Option<MeshKey>,
    pub defects: Option<MeshKey>,
}

impl PaneMeshes {
    pub fn all(self) -> impl Iterator<Item = MeshKey> {
        let Self { surface, section, wireframe, normal_lines, creases, control_net, defects, outline } = self;
        [surface, section, wireframe, normal_lines, creases, control_net, defects, outline].into_iter().flatten()
    }
}

/// All that a mesh depends on, so that it can be built, and found again in the cache of display lists.
#[derive(Clone, PartialEq)]
pub struct MeshKey {
    pub loaded: Arc<LoadedModel>,
    pub hidden: Arc<Hidden>,
    pub channel: Channel,
    pub kind: MeshKind,
}

/// What a mesh shows of its model.
#[derive(Clone, PartialEq)]
pub enum MeshKind {
    Surface {
        normals: Normals,
        is_lit_per_pixel: bool,
    },
    Wireframe,
    ControlNet,
    /// With the crease angle.
    Creases(f32),
    /// As it is seen from this point or direction.
    Outline(Vec4),
    /// With the factor of their length.
    NormalLines(Normals, f32),
    /// Against the normals of this or another model.
    Difference(Normals, Arc<LoadedModel>, Normals),
    /// From another model, to whose coordinates this leads.
    Deviation(DAffine3, Arc<LoadedModel>),
    /// Its layers are the cap and the outline.
    Section(Cut),
    /// It has a layer for each [`Defect`].
    Defects,
}

/// A figure found while a mesh is built or drawn, for a caption to give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measurement {
    /// The angle at the end of the scale of a difference.
    Degrees(f32),
    /// The largest difference in colour, as a share of white.
    Color(f32),
    /// The sides of a difference have other faces.
    Unmatched,
    /// The largest deviation, which is the end of its scale.
    Distance(f64),
    Section {
        area: f64,
        is_open: bool,
    },
}

/// The vertex arrays that a [`MeshKey`] stands for.
#[derive(Default)]
pub struct BuiltMesh<'m> {
    pub batches: Vec<Batch<'m>>,
    /// Parts that are each drawn in a way of their own.
    pub layers: Vec<Vec<Batch<'static>>>,
    pub measurement: Option<Measurement>,
}

impl BuiltMesh<'_> {
    pub fn into_owned(self) -> BuiltMesh<'static> {
        let Self { batches, layers, measurement } = self;
        BuiltMesh { batches: batches.into_iter().map(Batch::into_owned).collect(), layers, measurement }
    }
}

impl MeshKey {
    /// An outline is out of date at each move of the camera, so nothing may wait for it but a picture that is saved.
    pub fn follows_camera(&self) -> bool {
        matches!(self.kind, MeshKind::Outline(_))
    }

    pub fn material_override(&self) -> &MaterialOverride {
        self.loaded.material_override(self.channel)
    }

    pub fn build(&self) -> BuiltMesh<'_> {
        // What is hidden goes by the model's own materials, and not by those of an override.
        let (model, options) = (&*self.material_override().model, self.options(&self.loaded.model));
        let batches = match &self.kind {
            MeshKind::Surface { .. } if self.channel == Channel::UvLayout => {
                bake::bake(model, &options.normals(Normals::None))
            }
            &MeshKind::Surface { normals, is_lit_per_pixel } => bake::bake(
                model,
                &options
                    .normals(normals)
                    .align_normals(true)
                    .split_back_to_back_faces(true)
                    .implicit_flat_normals(is_lit_per_pixel),
            ),
            MeshKind::Wireframe => bake::wireframe(model, &options).into_iter().collect(),
            &MeshKind::Creases(degrees) => lines(self.loaded.edges().creases(&options.parts(model), degrees)),
            &MeshKind::Outline(eye) => lines(self.loaded.edges().outline(&options.parts(model), eye)),
            MeshKind::ControlNet => control_net(model),
            &MeshKind::NormalLines(normals, factor) => self.normal_lines(normals, factor).into_iter().collect(),
            MeshKind::Difference(normals, other, other_normals) => {
                let sides = self.triangles(model, *normals).zip(self.triangles(&other.model, *other_normals));
                return sides
                    .and_then(|(one, other)| difference(&one, &other))
                    .unwrap_or(BuiltMesh { measurement: Some(Measurement::Unmatched), ..BuiltMesh::default() });
            }
            MeshKind::Deviation(transform, other) => {
                let (batch, largest) = deviation::paint(&self.loaded, &options.parts(model), other, *transform).unzip();
                return BuiltMesh {
                    batches: Vec::from_iter(batch),
                    layers: Vec::new(),
                    measurement: largest.map(Measurement::Distance),
                };
            }
            &MeshKind::Section(cut) => {
                let section::Slice { cap, outline, area, is_open } =
                    section::slice(self.loaded.oriented(), &options.parts(model), cut);
                let (layers, measurement) =
                    ([cap, outline].map(Vec::from_iter).into(), Some(Measurement::Section { area, is_open }));
                return BuiltMesh { batches: Vec::new(), layers, measurement };
            }
            MeshKind::Defects => {
                let layers = Defect::ALL.map(|defect| defect.batches(model, &self.loaded.measure().soundness)).into();
                return BuiltMesh { layers, ..BuiltMesh::default() };
            }
        };
        BuiltMesh { batches, ..BuiltMesh::default() }
    }

    fn options(&self, model: &Model) -> bake::Options {
        let is_hidden = self.hidden.in_model(model);
        bake::Options::new().without_parts(model.parts().filter(|&part| is_hidden(part)).map(|part| part.index()))
    }

    /// All visible faces as one batch, in file order.
    fn triangles<'m>(&self, model: &'m Model, normals: Normals) -> Option<Batch<'m>> {
        let options = self.options(model).normals(normals).split_by_material(false).texcoords(false).colors(false);
        bake::bake(model, &options).into_iter().find(|batch| batch.topology() == Topology::Triangles)
    }

    fn normal_lines(&self, normals: Normals, factor: f32) -> Option<Batch<'static>> {
        let (loaded, model) = (&self.loaded, &*self.loaded.model);
        let mut starts: Vec<(Vec3, Vec3)> = Vec::new();
        if loaded.is_flat_with(normals) {
            let (of_faces, parts) = (model.face_normals(), self.options(model).parts(model));
            for (face, element) in parts.iter().flat_map(|part| part.faces()).map(|it| (it, model.faces().get(it))) {
                let corners = element?.positions().iter().map(|&corner| model.positions()[corner as usize]);
                starts.push((corners.clone().sum::<Vec3>() / corners.len() as f32, of_faces[face]));
            }
        } else {
            let batch = self.triangles(model, normals)?;
            let mut is_used = vec![false; batch.positions().len()];
            for &vertex in batch.indices().iter() {
                is_used[vertex as usize] = true;
            }
            let vertices = (0..is_used.len()).filter(|&vertex| is_used[vertex]);
            starts.extend(vertices.map(|vertex| (batch.positions()[vertex], batch.normals()[vertex])));
        }
        let face_size = (model.area() / model.faces().len().max(1) as f64).sqrt() as f32;
        let length = factor * (1.5 * face_size).clamp(0.06 * loaded.radius(), 0.16 * loaded.radius());
        let sample = starts.iter().step_by(starts.len().div_ceil(MAX_NORMAL_LINES).max(1));
        let ends: Vec<Vec3> = sample.flat_map(|&(position, normal)| [position, position + normal * length]).collect();
        Batch::unindexed(Topology::Lines, ends)
    }
}

fn lines(ends: Vec<Vec3>) -> Vec<Batch<'static>> {
    Vec::from_iter(Batch::unindexed(Topology::Lines, ends))
}

fn control_net(model: &Model) -> Vec<Batch<'static>> {
    let ends: Vec<Vec3> = model.control_net().iter().flatten().map(|&end| model.positions()[end as usize]).collect();
    [Topology::Lines, Topology::Points].into_iter().filter_map(|it| Batch::unindexed(it, ends.clone())).collect()
}

/// Triangles whose texture coordinates are the turn from one side's normal to the other's: its direction within the
/// face, and its angle as the distance from (0.5, 0.5).
///
/// Interpolating that, and not the bare angle, follows the normals across the face, where they may well meet.
fn difference(one: &Batch, other: &Batch) -> Option<BuiltMesh<'static>> {
    if one.indices().len() != other.indices().len() {
        return None;
    }
    let positions: Vec<Vec3> = one.indices().iter().map(|&vertex| one.positions()[vertex as usize]).collect();
    let mut turns = Vec::with_capacity(positions.len());
    for (ours, theirs) in one.indices().chunks(3).zip(other.indices().chunks(3)) {
        let (across, along) = one.normals()[ours[0] as usize].normalize_or(Vec3::Y).any_orthonormal_pair();
        turns.extend(ours.iter().zip(theirs).map(|(&ours, &theirs)| {
            let (from, to) = (one.normals()[ours as usize], other.normals()[theirs as usize]);
            let degrees = from.cross(to).length().atan2(from.dot(to)).to_degrees();
            Vec2::new(across.dot(to - from), along.dot(to - from)).normalize_or(Vec2::X) * degrees
        }));
    }
    // The scale leaves out the worst tenth, or a few slivers would wash out the rest.
    let covers_most = |&scale: &f32| 10 * turns.iter().filter(|turn| turn.length() > scale).count() <= turns.len();
    let scale = [5.0, 10.0, 20.0, 30.0, 45.0, 60.0, 90.0].into_iter().find(covers_most).unwrap_or(180.0);
    let texcoords = turns.into_iter().map(|turn| turn / (2.0 * scale) + 0.5).collect();
    let batch = Batch::unindexed(Topology::Triangles, positions)?.with_texcoords(texcoords)?;
    Some(BuiltMesh { batches: vec![batch], layers: Vec::new(), measurement: Some(Measurement::Degrees(scale)) })
}
