//! Why a vertex has its normals, and a point its colour.
//!
//! A smooth normal depends only on the faces round its vertex. So a click copies those into a small model, and the library's
//! own smoothing is run on that whenever the crease angle or the weighting changes.

use glam::Vec3;
use indexmap::IndexSet;

use crate::mesh::normals::fans::Fans;
use crate::mesh::normals::smooth::{self, Sharing, least_cosine};
use crate::mesh::{Hit, Weighting};
use crate::model::Model;

/// It is smoothed in each frame.
const MAX_FACES: usize = 5000;

/// The faces that touch the corners of a triangle that was clicked.
pub struct Patch {
    model: Model,
    /// The index in the whole model of each face, and of each position.
    faces: Vec<usize>,
    positions: IndexSet<u32>,
}

/// The faces round a vertex.
pub struct Fan {
    pub position: Vec3,
    pub sectors: Vec<Sector>,
    pub edges: Vec<FanEdge>,
}

/// Faces that no crease parts, and the normal that they share at the vertex.
pub struct Sector {
    pub faces: Vec<FanFace>,
    pub normal: Vec3,
}

pub struct FanFace {
    pub index: usize,
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
    /// Its share of the weights in its sector.
    pub weight: f32,
}

/// An edge that leaves the vertex, between two faces.
pub struct FanEdge {
    pub faces: [usize; 2],
    pub end: Vec3,
    pub degrees: f32,
    pub is_crease: bool,
}

/// A point inside a triangle.
#[derive(Clone, Copy)]
pub struct Blend {
    pub corners: [Vec3; 3],
    /// The smooth normals of those.
    pub normals: [Vec3; 3],
    pub weights: Vec3,
    pub face_normal: Vec3,
}

impl Sector {
    /// Before it is scaled to unit length.
    pub fn sum(&self) -> Vec3 {
        self.faces.iter().map(|face| face.normal * face.weight).sum()
    }
}

impl FanFace {
    pub fn center(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }
}

impl Blend {
    /// Before it is scaled to unit length.
    pub fn normal(&self) -> Vec3 {
        self.normals.iter().zip(self.weights.to_array()).map(|(&normal, weight)| normal * weight).sum()
    }
}

impl Patch {
    /// `None` where too many faces meet.
    pub fn round(whole: &Model, hit: &Hit) -> Option<Self> {
        // As in smoothing, equal positions are one vertex.
        let corners = hit.triangle.corners().map(|corner| whole.positions[corner.position()]);
        let positions_of = |face: usize| &whole.faces.positions[whole.faces.slots(face)];
        let touches =
            |&face: &usize| positions_of(face).iter().any(|&at| corners.contains(&whole.positions[at as usize]));
        let faces: Vec<usize> = (0..whole.faces.len()).filter(touches).take(MAX_FACES + 1).collect();
        let positions: IndexSet<u32> = faces.iter().flat_map(|&face| positions_of(face)).copied().collect();
        let mut builder = Model::builder();
        for &position in &positions {
            builder.position(whole.positions[position as usize]);
        }
        for &face in &faces {
            builder.face(positions_of(face).iter().filter_map(|position| positions.get_index_of(position)));
        }
        let model = builder.build().ok()?;
        (faces.len() <= MAX_FACES && model.faces.len() == faces.len()).then_some(Self { model, faces, positions })
    }

    pub fn fan(&self, position: Vec3, crease: f32, weighting: Weighting) -> Option<Fan> {
        let (model, fans, mut wedges) = (&self.model, Fans::new(&self.model, weighting), Vec::new());
        let vertex = model.positions.iter().position(|&other| other == position)?;
        fans.gather(&model.faces, vertex, &mut wedges);
        let smooth = smooth::normals(model, Sharing::All, crease, weighting);

        let mut sectors: Vec<Sector> = Vec::new();
        // The far end of each edge, with its face and that face's normal.
        let mut spokes: Vec<(Vec3, usize, Vec3)> = Vec::new();
        for wedge in wedges {
            let (slot, face) = (wedge.slot as usize, fans.face_of(wedge.slot as usize));
            let (slots, normal) = (model.faces.slots(face), Vec3::from(wedge.normal));
            let corners: Vec<Vec3> =
                slots.clone().map(|it| model.positions[model.faces.positions[it] as usize]).collect();
            let ends = [1, corners.len() - 1].map(|step| corners[(slot - slots.start + step) % corners.len()]);
            let ends = ends.into_iter().filter(|&end| end != position && normal != Vec3::ZERO);
            spokes.extend(ends.map(|end| (end, self.faces[face], normal)));

            let face = FanFace { index: self.faces[face], corners, normal, weight: wedge.weighted.dot(wedge.normal) };
            let shared = smooth.values[smooth.indices[slot] as usize];
            match sectors.iter_mut().find(|sector| sector.normal == shared) {
                Some(sector) => sector.faces.push(face),
                None => sectors.push(Sector { faces: vec![face], normal: shared }),
            }
        }
        for Sector { faces, .. } in &mut sectors {
            let total: f32 = faces.iter().map(|face| face.weight).sum();
            for face in faces {
                face.weight /= total.max(f32::MIN_POSITIVE);
            }
        }

        spokes.sort_by_key(|(end, ..)| end.to_array().map(|it| (it + 0.0).to_bits()));
        let pairs = spokes.windows(2).filter(|pair| pair[0].0 == pair[1].0);
        let edge = |pair: &[(Vec3, usize, Vec3)]| {
            let ((end, one, ours), (_, other, theirs)) = (pair[0], pair[1]);
            let degrees = ours.cross(theirs).length().atan2(ours.dot(theirs)).to_degrees();
            FanEdge { faces: [one, other], end, degrees, is_crease: ours.dot(theirs) < least_cosine(crease) }
        };
        let mut edges: Vec<FanEdge> = pairs.map(edge).collect();
        edges.sort_by_key(|edge| edge.faces);
        Some(Fan { position, sectors, edges })
    }

    pub fn blend(&self, hit: &Hit, crease: f32, weighting: Weighting) -> Option<Blend> {
        let (model, face) = (&self.model, self.faces.binary_search(&hit.face).ok()?);
        let smooth = smooth::normals(model, Sharing::All, crease, weighting);
        let (mut corners, mut normals) = ([Vec3::ZERO; 3], [Vec3::ZERO; 3]);
        for (place, corner) in hit.triangle.corners().into_iter().enumerate() {
            let position = self.positions.get_index_of(&(corner.position() as u32))?;
            let slot = model.faces.slots(face).find(|&slot| model.faces.positions[slot] as usize == position)?;
            (corners[place], normals[place]) =
                (model.positions[position], smooth.values[smooth.indices[slot] as usize]);
        }
        Some(Blend { corners, normals, weights: hit.barycentric, face_normal: model.face_normals()[face] })
    }
}
