//! The ground and what stands on it, in display lists that are made as their tiles come into view.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::f32::consts::TAU;

use wavelist::bake;
use wavelist::glam::{DVec2, IVec2, Mat4, Vec3, Vec4, dvec2, ivec2, vec3};
use wavelist::legacy::{
    BlendFactor, Capability, Context, DisplayList, Error, Face, Fog, FogMode, LightModel, MaterialParam, MatrixMode,
    PixelFormat, Primitive, Texture, TextureOptions,
};
use wavelist::model::Bounds;
use wavelist::render::Paint;
use wavelist::window::RealTimeLimits;

use super::shadow;
use super::sky::{HAZE, SUN};
use super::state::{opaque, with_transform};
use crate::drive::game::Game;
use crate::drive::noise::Noise;
use crate::drive::obstacles::{EXTENT, Obstacle};
use crate::drive::terrain::{self, CELL, TILE, TILE_CELLS, Terrain, place_of, point_over, tile_corner, tiles_between};

/// How far one can see. The fog is complete there, so the edge never shows.
pub const RANGE: f32 = 170.0;

const MEADOW: Vec3 = vec3(0.36, 0.60, 0.22);
const DRY_GRASS: Vec3 = vec3(0.72, 0.72, 0.33);
/// A tile must hold a whole number of copies of the texture.
const CELLS_PER_TEXTURE: f32 = 4.0;

pub struct Landscape {
    grass: Texture,
    /// One for each group of the obstacles' model.
    obstacles: Vec<DisplayList>,
    tiles: HashMap<IVec2, Tile>,
}

/// Its lists are measured from its corner.
struct Tile {
    ground: DisplayList,
    obstacles: DisplayList,
    shade: DisplayList,
}

impl Landscape {
    pub fn new(gl: &mut Context, game: &Game) -> Result<Self, Error> {
        let model = game.obstacles.model();
        let compile = |group| gl.compile_with(model, &bake::Options::new().group(group), Paint::Colors);
        let obstacles = (0..model.groups().len()).map(compile).collect::<Result<_, _>>()?;
        Ok(Self { grass: grass(gl, game.terrain.noise)?, obstacles, tiles: HashMap::new() })
    }

    pub fn draw(&mut self, gl: &mut Context, game: &Game, origin: DVec2) -> Result<(), Error> {
        let visible = visible_tiles(gl.matrix(MatrixMode::Projection) * gl.matrix(MatrixMode::Modelview), origin);
        // Dropping a tile frees its lists.
        self.tiles.retain(|&tile, _| tile_corner(tile).distance(origin) < f64::from(2.5 * RANGE));
        for &tile in &visible {
            if let Entry::Vacant(entry) = self.tiles.entry(tile) {
                entry.insert(Tile::new(gl, game, tile, &self.obstacles)?);
            }
        }
        let draw_all = |gl: &mut Context, list: fn(&Tile) -> &DisplayList| {
            visible.iter().try_for_each(|&tile| {
                let corner = Mat4::from_translation(point_over(origin, tile_corner(tile), 0.0));
                with_transform(gl, corner, |gl| gl.call_list(list(&self.tiles[&tile])))
            })
        };

        for capability in [Capability::Lighting, Capability::ColorMaterial, Capability::CullFace, Capability::Fog] {
            gl.enable(capability);
        }
        gl.light_model(LightModel::Ambient([0.46, 0.5, 0.58, 1.0]));
        gl.material(Face::Front, MaterialParam::Specular(opaque(Vec3::ZERO)));
        gl.fog(Fog::Mode(FogMode::Linear));
        gl.fog(Fog::Color(opaque(HAZE)));
        gl.fog(Fog::Start(0.15 * RANGE));
        gl.fog(Fog::End(RANGE));
        draw_all(gl, |tile| &tile.obstacles)?;

        gl.enable(Capability::Texture2d);
        gl.bind_texture(&self.grass);
        draw_all(gl, |tile| &tile.ground)?;

        gl.disable(Capability::Texture2d);
        gl.disable(Capability::Lighting);
        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        gl.depth_mask(false);
        shadow::keep_to_receivers(gl);
        draw_all(gl, |tile| &tile.shade)
    }
}

/// The tiles that may show, nearest first, so that the depth test spares the pixels behind hills.
fn visible_tiles(to_clip: Mat4, origin: DVec2) -> Vec<IVec2> {
    let clip_box = Bounds::of([Vec3::NEG_ONE, Vec3::ONE]).into_iter().flat_map(|bounds| bounds.corners());
    let Some(seen) = Bounds::of(clip_box.map(|corner| to_clip.inverse().project_point3(corner))) else {
        return Vec::new();
    };
    let planes = [0, 1, 2].map(|axis| [to_clip.row(3) + to_clip.row(axis), to_clip.row(3) - to_clip.row(axis)]);
    let half = (vec3(TILE, terrain::HIGHEST + EXTENT.y, TILE) / 2.0) + EXTENT.with_y(0.0);
    let center = |tile| point_over(origin, tile_corner(tile) + f64::from(TILE / 2.0), half.y);
    let is_visible = |&tile: &IVec2| {
        let reaches = |plane: &Vec4| plane.dot(center(tile).extend(1.0)) + plane.truncate().abs().dot(half) > 0.0;
        planes.as_flattened().iter().all(reaches)
    };
    let candidates = tiles_between(place_of(origin, seen.min() - EXTENT), place_of(origin, seen.max() + EXTENT));
    let mut tiles: Vec<_> = candidates.filter(is_visible).collect();
    tiles.sort_by_key(|&tile| center(tile).length() as u32);
    tiles
}

impl Tile {
    fn new(gl: &mut Context, game: &Game, tile: IVec2, models: &[DisplayList]) -> Result<Self, Error> {
        let corner = tile_corner(tile);
        Ok(Self {
            ground: gl.new_list(|gl| {
                draw_ground(gl, game.terrain, tile);
                Ok(())
            })?,
            obstacles: gl.new_list(|gl| {
                game.obstacles.in_tile(tile).try_for_each(|obstacle| {
                    with_transform(gl, obstacle.transform(corner), |gl| gl.call_list(&models[obstacle.group]))
                })
            })?,
            shade: gl.new_list(|gl| {
                for obstacle in game.obstacles.in_tile(tile) {
                    draw_shade(gl, game.terrain, corner, obstacle);
                }
                Ok(())
            })?,
        })
    }
}

fn draw_ground(gl: &mut Context, terrain: Terrain, tile: IVec2) {
    for row in 0..TILE_CELLS {
        let mut strip = gl.begin(Primitive::TriangleStrip);
        for within in (0..=TILE_CELLS).flat_map(|column| [ivec2(column, row), ivec2(column, row + 1)]) {
            let node = tile * TILE_CELLS + within;
            let patches = |width: f64| terrain.noise.fork(30).smooth(node.as_dvec2() / width);
            strip.color(MEADOW.lerp(DRY_GRASS, (0.7 * patches(13.0) + 0.3 * patches(2.7)).powi(2)));
            strip.normal(terrain.node_normal(node)).tex_coord(within.as_vec2() / CELLS_PER_TEXTURE);
            strip.vertex([within.x as f32 * CELL, terrain.node_height(node), within.y as f32 * CELL]);
        }
    }
}

/// A soft dark patch, which is enough to make an obstacle stand on the ground.
fn draw_shade(gl: &mut Context, terrain: Terrain, corner: DVec2, obstacle: Obstacle) {
    let center = place_of(obstacle.place, -SUN * obstacle.scale);
    let draped = |place| point_over(corner, place, terrain.height(place) + 0.06);
    let mut fan = gl.begin(Primitive::TriangleFan);
    fan.color4([0.03, 0.1, 0.08, 0.6]).vertex(draped(center)).color4([0.03, 0.1, 0.08, 0.0]);
    for step in 0..=8 {
        let (x, z) = (TAU * step as f32 / 8.0).sin_cos();
        fan.vertex(draped(place_of(center, vec3(x, 0.0, z) * 2.2 * obstacle.scale)));
    }
}

/// Mottling that repeats without a seam. The colour comes from the vertices.
fn grass(gl: &mut Context, noise: Noise) -> Result<Texture, Error> {
    const SIDE: u32 = 512;
    let texel = |index: u32| {
        let at = dvec2((index % SIDE).into(), (index / SIDE).into()) / f64::from(SIDE);
        let octave = |(period, weight): (i32, f32)| weight * noise.fork(40).repeating(at * f64::from(period), period);
        (150.0 + [(8, 18.0), (32, 24.0), (128, 28.0), (512, 35.0)].map(octave).iter().sum::<f32>()) as u8
    };
    let texels: Vec<u8> = (0..SIDE * SIDE).map(texel).collect();
    let mipmaps = RealTimeLimits::of(gl).mipmap_filter;
    gl.tex_image_2d([SIDE; 2], PixelFormat::Luminance, &texels, TextureOptions::new().mipmaps(Some(mipmaps)))
}
