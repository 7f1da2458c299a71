//! A model's defects, to paint and to visit.

use glam::{Vec2, Vec3};

use crate::bake::{Batch, Topology};
use crate::mesh::Soundness;
use crate::model::{Bounds, Model};
use crate::viewer::view::camera::{Camera, turned};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defect {
    Flipped,
    Intersecting,
    Duplicate,
    Hole,
    NonManifold,
    Degenerate,
}

impl Defect {
    /// In the order that they are painted in.
    pub const ALL: [Self; 6] =
        [Self::Flipped, Self::Intersecting, Self::Duplicate, Self::Hole, Self::NonManifold, Self::Degenerate];

    /// What one is called.
    pub fn name(self, soundness: &Soundness) -> &'static str {
        if self.is_loose_edge(soundness) {
            return "open edge";
        }
        ["flipped face", "intersecting face", "duplicate face", "hole", "non-manifold edge", "degenerate face"]
            [self as usize]
    }

    /// Where no open edges make a loop, each stands for a hole.
    fn is_loose_edge(self, soundness: &Soundness) -> bool {
        self == Self::Hole && soundness.holes().is_empty()
    }

    pub fn color(self) -> [u8; 3] {
        [[50, 110, 255], [255, 140, 0], [30, 200, 70], [255, 30, 30], [255, 40, 230], [255, 235, 20]][self as usize]
    }

    fn faces(self, soundness: &Soundness) -> &[usize] {
        match self {
            Self::Flipped => soundness.flipped_faces(),
            Self::Intersecting => soundness.intersecting_faces(),
            Self::Duplicate => soundness.duplicate_faces(),
            Self::Degenerate => soundness.degenerate_faces(),
            Self::Hole | Self::NonManifold => &[],
        }
    }

    pub fn count(self, soundness: &Soundness) -> usize {
        match self {
            _ if self.is_loose_edge(soundness) => soundness.open_edges().len(),
            Self::Hole => soundness.holes().len(),
            Self::NonManifold => soundness.non_manifold_edges().len(),
            _ => self.faces(soundness).len(),
        }
    }

    /// The vertices of one.
    fn vertices<'a>(self, index: usize, model: &'a Model, soundness: &'a Soundness) -> Option<&'a [u32]> {
        match self {
            _ if self.is_loose_edge(soundness) => soundness.open_edges().get(index).map(|ends| &ends[..]),
            Self::Hole => soundness.holes().get(index).map(Vec::as_slice),
            Self::NonManifold => soundness.non_manifold_edges().get(index).map(|ends| &ends[..]),
            _ => Some(model.faces().get(*self.faces(soundness).get(index)?)?.positions()),
        }
    }

    /// All of this kind, with a dot on each, so that a tiny one shows too.
    pub fn batches(self, model: &Model, soundness: &Soundness) -> Vec<Batch<'static>> {
        let each = || (0..self.count(soundness)).filter_map(|index| self.vertices(index, model, soundness));
        let faces = self.faces(soundness).iter().flat_map(|&face| model.triangles_of(face..face + 1));
        let (topology, corners): (_, Vec<u32>) = match self {
            Self::Hole => (Topology::Lines, soundness.open_edges().concat()),
            Self::NonManifold | Self::Degenerate => {
                let edges = each().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
                (Topology::Lines, edges.flat_map(|(&from, &to)| [from, to]).collect())
            }
            _ => (Topology::Triangles, faces.flat_map(|it| it.corners()).map(|corner| corner.position).collect()),
        };
        let point = |&vertex: &u32| model.positions()[vertex as usize];
        let size = model.bounds().map_or(0.0, |bounds| bounds.size().length());
        let tiny =
            each().filter_map(|it| Bounds::of(it.iter().map(point))).filter(|it| it.size().length() < 0.01 * size);
        let dots = tiny.map(|bounds| bounds.center()).collect();
        let shapes = Batch::unindexed(topology, corners.iter().map(point).collect());
        shapes.into_iter().chain(Batch::unindexed(Topology::Points, dots)).collect()
    }
}

/// One defect of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    pub defect: Defect,
    pub index: usize,
}

impl Visit {
    /// The next or the one before, going round, among those of one kind or of all.
    pub fn after(last: Option<Self>, is_forward: bool, kind: Option<Defect>, soundness: &Soundness) -> Option<Self> {
        let kinds = || {
            Defect::ALL.into_iter().filter(|&it| kind.is_none_or(|kind| kind == it)).map(|it| (it, it.count(soundness)))
        };
        let total = Some(kinds().map(|it| it.1).sum::<usize>()).filter(|&total| total > 0)?;
        let rank = |last: Self| kinds().take_while(|it| it.0 != last.defect).map(|it| it.1).sum::<usize>() + last.index;
        let last = last.filter(|last| kind.is_none_or(|kind| kind == last.defect)).map(rank);
        let mut index = if is_forward { last.map_or(0, |it| it + 1) } else { last.unwrap_or(0) + total - 1 } % total;
        let (defect, _) = kinds().find(|&(_, count)| index.checked_sub(count).map(|rest| index = rest).is_none())?;
        Some(Self { defect, index })
    }

    /// Looks at it from close by, and from the side that the faces round it are on.
    pub fn aim(self, camera: &mut Camera, model: &Model, soundness: &Soundness, placement: glam::Mat4) -> Option<()> {
        let in_world = |&vertex: &u32| placement.transform_point3(model.positions()[vertex as usize]);
        let vertices = self.defect.vertices(self.index, model, soundness)?;
        let bounds = Bounds::of(vertices.iter().map(in_world))?;
        let area = |polygon: &[u32]| {
            let edges = polygon[1..]
                .windows(2)
                .map(|edge| [&edge[0], &edge[1]].map(|end| in_world(end) - in_world(&polygon[0])));
            edges.map(|[from, to]| from.cross(to)).sum::<Vec3>()
        };
        let front = match self.defect {
            // A rim runs the other way round than its lid would.
            Defect::Hole | Defect::Flipped => -area(vertices),
            _ => model.faces().iter().map(|it| it.positions()).filter(|it| it.contains(&vertices[0])).map(area).sum(),
        };
        let back = front.try_normalize().or(bounds.center().try_normalize()).unwrap_or(Vec3::Z);
        let distance = (1.5 * bounds.size().length() / (camera.field_of_view / 2.0).to_radians().tan()).clamp(0.1, 4.0);
        camera.aim(bounds.center() + back * distance, bounds.center());
        // A little from the side, so that what is round it has some depth.
        camera.angles = turned(camera.angles, Vec2::new(12.0, if camera.angles.y > 60.0 { -12.0 } else { 12.0 }));
        Some(())
    }
}
