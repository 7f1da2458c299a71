//! What is left of each shell. A small one costs little to shrink, and would otherwise all but vanish, or turn inside out.

use super::collapse::{Mesh, Triangle};
use crate::mesh::geometry::area::area_of;
use crate::mesh::geometry::bvh::corners;
use crate::mesh::topology::orientation::Orientation;

/// The least share of its area, and if it is closed of its volume, that a shell keeps.
const MIN_SHARE: f64 = 0.5;

pub struct Parts<'a> {
    orientation: &'a Orientation,
    /// For each shell, the shares of its area and its volume that are left.
    shares: Vec<[f64; 2]>,
    /// For each shell, its volume less that of its hollows: at first, and now.
    solids: Vec<[f64; 2]>,
}

impl<'a> Parts<'a> {
    pub fn new(orientation: &'a Orientation) -> Self {
        let mut solids = vec![[0.0; 2]; orientation.shells.len()];
        for (index, shell) in orientation.shells.iter().enumerate().filter(|(_, shell)| shell.is_closed) {
            let solid = &mut solids[shell.hollow_in.unwrap_or(index)];
            *solid = [solid[0] + shell.volume; 2];
        }
        Self { orientation, shares: vec![[1.0; 2]; solids.len()], solids }
    }

    /// Takes account of a collapse, unless it would leave too little of its shell.
    pub fn try_collapse(&mut self, mesh: &Mesh, from: u32, to: u32) -> bool {
        let shell_of = |triangle: &Triangle| self.orientation.shell_of(triangle.face as usize);
        let Some(index) = mesh.round(from).find_map(shell_of) else { return true };
        let area = |triangle: &Triangle| area_of(corners(mesh.points, triangle.vertices));
        let gained = mesh.collapsed(from, to).map(|(_, new)| area(&new)).sum::<f64>();
        // Seen from `to`, the new triangles enclose nothing.
        let volume = |triangle: &Triangle| {
            let [a, b, c] = corners(mesh.points, triangle.vertices).map(|corner| corner - mesh.points[to as usize]);
            a.dot(b.cross(c)) / if self.orientation.is_against_most(triangle.face as usize) { -6.0 } else { 6.0 }
        };
        let (shell, [area_share, volume_share]) = (&self.orientation.shells[index], self.shares[index]);
        let lost = if shell.is_closed { mesh.round(from).map(volume).sum::<f64>() } else { 0.0 };
        let shares = [
            area_share + (gained - mesh.round(from).map(area).sum::<f64>()) / shell.area,
            if shell.is_closed { volume_share - lost / shell.volume } else { 1.0 },
        ];
        // A thin wall has little volume beside that of the shells on either side.
        let [first, now] = &mut self.solids[shell.hollow_in.unwrap_or(index)];
        let is_too_much = shares.iter().any(|&share| share < MIN_SHARE)
            || (*now - lost - *first).abs() > (1.0 - MIN_SHARE) * first.abs();
        if !is_too_much {
            (self.shares[index], *now) = (shares, *now - lost);
        }
        !is_too_much
    }
}
