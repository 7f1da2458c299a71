//! Endless hills: a height for each node of a square grid, with two triangles in each cell.
//!
//! Lengths are in metres. A place is an (x, z) in `f64`, which stays exact however far the vehicle goes.

use wavelist::glam::{DVec2, IVec2, Vec3, ivec2, vec3};

use super::noise::Noise;

pub const CELL: f32 = 3.0;
/// The world is made and drawn in square tiles of this many cells each way.
pub const TILE_CELLS: i32 = 12;
pub const TILE: f32 = CELL * TILE_CELLS as f32;

/// The width and height of hills, from large to small.
const HILLS: [(f64, f32); 3] = [(110.0, 13.0), (43.0, 4.5), (19.0, 0.7)];
/// All heights lie between zero and this.
pub const HIGHEST: f32 = HILLS[0].1 + HILLS[1].1 + HILLS[2].1;

#[derive(Clone, Copy)]
pub struct Terrain {
    pub noise: Noise,
}

impl Terrain {
    pub fn new(seed: u32) -> Self {
        Self { noise: Noise::new(seed) }
    }

    pub fn node_height(self, node: IVec2) -> f32 {
        let place = node.as_dvec2() * f64::from(CELL);
        // Each size is turned another way, or the hills would line up.
        let hill = |(index, (width, height)): (u64, (f64, f32))| {
            height * self.noise.fork(index).smooth(DVec2::from_angle(index as f64).rotate(place) / width + 0.3)
        };
        (0..).zip(HILLS).map(hill).sum()
    }

    pub fn node_normal(self, node: IVec2) -> Vec3 {
        let fall = |step: IVec2| self.node_height(node - step) - self.node_height(node + step);
        vec3(fall(IVec2::X), 2.0 * CELL, fall(IVec2::Y)).normalize()
    }

    /// The height of the triangle that is drawn at a place.
    pub fn height(self, place: DVec2) -> f32 {
        let cells = place / f64::from(CELL);
        let (cell, within) = (cells.floor().as_ivec2(), cells.fract_gl().as_vec2());
        let corner = |x, z| self.node_height(cell + ivec2(x, z));
        let beyond = within.x + within.y - 1.0;
        if beyond < 0.0 {
            corner(0, 0) * -beyond + corner(1, 0) * within.x + corner(0, 1) * within.y
        } else {
            corner(1, 1) * beyond + corner(1, 0) * (1.0 - within.y) + corner(0, 1) * (1.0 - within.x)
        }
    }

    /// How far a point is above the ground. Its x and z are measured from `origin`.
    pub fn clearance(self, origin: DVec2, point: Vec3) -> f32 {
        point.y - self.height(place_of(origin, point))
    }
}

/// The place under a point whose x and z are measured from `origin`.
pub fn place_of(origin: DVec2, point: Vec3) -> DVec2 {
    origin + DVec2::new(point.x.into(), point.z.into())
}

/// The point at a height over a place, with x and z measured from `origin`.
pub fn point_over(origin: DVec2, place: DVec2, height: f32) -> Vec3 {
    let offset = (place - origin).as_vec2();
    vec3(offset.x, height, offset.y)
}

pub fn tile_corner(tile: IVec2) -> DVec2 {
    tile.as_dvec2() * f64::from(TILE)
}

/// The tiles that meet the rectangle between two places.
pub fn tiles_between(min: DVec2, max: DVec2) -> impl Iterator<Item = IVec2> {
    let [min, max] = [min, max].map(|place| (place / f64::from(TILE)).floor().as_ivec2());
    (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| ivec2(x, z)))
}
