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
}

impl<'a> Parts<'a> {
    pub fn new(orientation: &'a Orientation) -> Self {
        Self { orientation, shares: vec![[1.0; 2]; orientation.shells.len()] }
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
        let shares = [
            area_share + (gained - mesh.round(from).map(area).sum::<f64>()) / shell.area,
            if shell.is_closed { volume_share - mesh.round(from).map(volume).sum::<f64>() / shell.volume } else { 1.0 },
        ];
        let is_too_little = shares.iter().any(|&share| share < MIN_SHARE);
        if !is_too_little {
            self.shares[index] = shares;
        }
        !is_too_little
    }
}
