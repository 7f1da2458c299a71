//! Trees and rocks: where they stand, and whether the vehicle touches one.

use std::f32::consts::TAU;

use wavelist::glam::{DVec2, IVec2, Mat4, Quat, Vec3, dvec2, ivec2, vec3};
use wavelist::model::{Model, RayCaster};
use wavelist::obj::Loader;

use super::terrain::{TILE, Terrain, point_over, tile_corner, tiles_between};

/// No obstacle spreads farther than this from its foot, or stands taller.
pub const EXTENT: Vec3 = vec3(3.5, 9.0, 3.5);
/// Nothing stands this near the start.
const CLEARING: f64 = 14.0;

#[derive(Clone, Copy)]
pub struct Obstacle {
    /// Its group in [`Obstacles::model`].
    pub group: usize,
    pub place: DVec2,
    pub scale: f32,
    height: f32,
    turn: f32,
}

impl Obstacle {
    /// From its model's coordinates to those measured from `origin`.
    pub fn transform(&self, origin: DVec2) -> Mat4 {
        let foot = point_over(origin, self.place, self.height);
        Mat4::from_scale_rotation_translation(Vec3::splat(self.scale), Quat::from_rotation_y(self.turn), foot)
    }
}

pub struct Obstacles {
    terrain: Terrain,
    caster: RayCaster<Model>,
}

impl Obstacles {
    pub fn new(terrain: Terrain) -> Self {
        let loaded = Loader::new()
            .library("scenery.mtl", include_bytes!("../../../../media/scenery.mtl"))
            .parse(include_bytes!("../../../../media/scenery.obj"));
        Self { terrain, caster: RayCaster::new(loaded.expect("the built-in scenery is valid").into_model()) }
    }

    /// One group for each kind.
    pub fn model(&self) -> &Model {
        self.caster.model()
    }

    /// At most one in each quarter of the tile, and more in some regions than in others.
    pub fn in_tile(&self, tile: IVec2) -> impl Iterator<Item = Obstacle> {
        let noise = self.terrain.noise.fork(10);
        [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].into_iter().filter_map(move |quarter| {
            let random = |which| noise.fork(which).at(2 * tile + quarter);
            let within = quarter.as_dvec2() + 0.1 + 0.8 * dvec2(random(0).into(), random(1).into());
            let place = tile_corner(tile) + within * f64::from(TILE / 2.0);
            (random(2) < 0.15 + 0.8 * noise.smooth(place / 90.0) && place.length() > CLEARING).then(|| Obstacle {
                group: (random(3) * self.model().groups().len() as f32) as usize,
                place,
                scale: 0.8 + 0.4 * random(4),
                height: self.terrain.height(place),
                turn: TAU * random(5),
            })
        })
    }

    /// The obstacles of which some part may be within a distance of a place.
    pub fn near(&self, place: DVec2, distance: f32) -> impl Iterator<Item = Obstacle> {
        let reach = f64::from(distance + EXTENT.x);
        let tiles = tiles_between(place - reach, place + reach);
        tiles.flat_map(|tile| self.in_tile(tile)).filter(move |it| it.place.distance(place) < reach)
    }

    /// Whether an obstacle crosses the sides of a box that stands on zero, once `pose` has put it near `origin`.
    ///
    /// The rays run round the box like hoops. Rays cast ahead would let a thin trunk pass between them.
    pub fn touch(&self, origin: DVec2, pose: Mat4, size: Vec3) -> bool {
        self.near(origin, size.length()).any(|obstacle| {
            let to_model = obstacle.transform(origin).inverse() * pose;
            [0.25, size.y / 2.0, size.y].into_iter().any(|y| {
                let hoop = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)];
                let hoop = hoop.map(|(x, z)| to_model.transform_point3(vec3(x * size.x, y, z * size.z)));
                hoop.windows(2).any(|side| self.crosses(obstacle.group, side[0], side[1]))
            })
        })
    }

    fn crosses(&self, group: usize, from: Vec3, to: Vec3) -> bool {
        self.caster.cast_where(from, to - from, |hit| hit.group == group && hit.distance <= 1.0).is_some()
    }
}
