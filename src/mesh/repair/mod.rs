//! Mends the defects that have one sensible cure.

mod cracks;
mod duplicates;
mod guard;
mod holes;
mod lids;
mod report;
mod rims;

pub use report::Repairs;

use glam::Vec3;

use super::geometry::area::area_vector;
use super::topology::connectivity::Connectivity;
use super::topology::orientation::Orientation;
use crate::model::{ABSENT, Model};
use guard::{Edit, Frozen, Guard};
use holes::Filling;

/// How often [`Model::close`] cuts away what is not manifold and fills what that opens.
const CLOSING_ROUNDS: usize = 8;

impl Model {
    /// Closes cracks, drops degenerate and duplicate faces, fills holes, and turns faces outwards; see
    /// [`Soundness`](super::Soundness).
    ///
    /// It leaves a defect whose cure would add an intersection or a degenerate face, or open a closed solid. A sheet, an
    /// open scan and a room stay open. A lid has the groups and material of a face beside it.
    pub fn repair(&mut self) -> Repairs {
        let mut guard = Guard::new(self);
        let mut repairs = self.clean(&mut guard, false);
        // Where a flat lid is in the way of something, a fan may not be.
        for filling in [Filling::Flat, Filling::Fan] {
            let (done, is_whole) =
                guard.apply(self, &|model, connectivity, frozen| holes::fill(model, connectivity, frozen, filling));
            repairs += done;
            if is_whole {
                break;
            }
        }
        self.turn_outwards(&guard.connectivity, repairs)
    }

    /// As [`repair`](Self::repair), but makes a solid at any price. It fills every hole, whatever the lid cuts through,
    /// and drops flat sheets, walls between solids, and all but two of the faces along an edge.
    pub fn close(&mut self) -> Repairs {
        let mut guard = Guard::new(self);
        let mut repairs = self.clean(&mut guard, true);
        for _ in 0..CLOSING_ROUNDS {
            let loose = loose_faces(self, &guard.connectivity);
            repairs.loose_faces += self.drop_faces(&mut guard, &loose);
            match holes::fill(self, &guard.connectivity, &Frozen::default(), Filling::All) {
                Some(Edit { model, done, .. }) => {
                    *self = model;
                    guard = Guard::new(self);
                    repairs += done;
                }
                None if !loose.contains(&true) => break,
                None => {}
            }
        }
        self.turn_outwards(&guard.connectivity, repairs)
    }

    fn clean(&mut self, guard: &mut Guard, joins_objects: bool) -> Repairs {
        let mut repairs = Repairs::default();
        if let Some(Edit { model, done, .. }) = cracks::remove_noise(self, &guard.connectivity) {
            (*self, repairs) = (model, done);
            *guard = Guard::new(self);
        }
        repairs += guard.apply(self, &cracks::weld).0;
        let surplus = duplicates::surplus(self, &guard.connectivity, joins_objects);
        repairs.duplicate_faces = self.drop_faces(guard, &surplus);
        repairs += guard.apply(self, &cracks::split).0;
        repairs
    }

    /// Gives how many went.
    fn drop_faces(&mut self, guard: &mut Guard, is_dropped: &[bool]) -> usize {
        let count = is_dropped.iter().filter(|&&is_dropped| is_dropped).count();
        if count > 0 {
            self.retain_faces(|face| !is_dropped[face]);
            *guard = Guard::new(self);
        }
        count
    }

    /// Lids are the last faces, and are not counted. A normal that now points backwards is reversed too.
    fn turn_outwards(&mut self, connectivity: &Connectivity, mut repairs: Repairs) -> Repairs {
        let orientation = Orientation::new(self, connectivity);
        let flipped = (0..self.faces.len()).filter(|&face| orientation.is_flipped(face));
        let fronts: Vec<_> =
            flipped.map(|face| (face, -area_vector(&connectivity.points, connectivity.polygon(face)))).collect();
        for (face, front) in fronts {
            self.turn_face_over(face);
            repairs.flipped_faces += usize::from(face + repairs.new_faces < self.faces.len());
            let slots = self.faces.slots(face);
            for index in self.faces.normals.get_mut(slots).into_iter().flatten().filter(|index| **index != ABSENT) {
                let normal = self.normals[*index as usize];
                if normal.as_dvec3().dot(front) < 0.0 {
                    *index = self.normals.len() as u32;
                    self.normals.push(Vec3::ZERO - normal);
                }
            }
        }
        self.tidy_runs();
        repairs
    }
}

/// For each face, whether no solid can have it. Flat sheets go first, as fins and walls are, and that often suffices.
fn loose_faces(model: &Model, connectivity: &Connectivity) -> Vec<bool> {
    let orientation = Orientation::new(model, connectivity);
    let shell_of = |face| orientation.shell_of(face).map(|shell| &orientation.shells[shell]);
    let mut is_loose: Vec<_> =
        (0..model.faces.len()).map(|face| shell_of(face).is_none_or(|it| it.is_flat())).collect();
    for slots in &connectivity.non_manifold {
        let mut faces: Vec<_> =
            slots.iter().map(|&slot| connectivity.face_of(slot)).filter(|&it| !is_loose[it]).collect();
        let area = |face| shell_of(face).map_or(0.0, |shell| shell.area);
        faces.sort_by(|&a, &b| area(b).total_cmp(&area(a)).then(orientation.shell_of(a).cmp(&orientation.shell_of(b))));
        for &face in faces.iter().skip(2) {
            is_loose[face] = true;
        }
    }
    is_loose
}
