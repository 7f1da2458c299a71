//! A curve or surface that has been cut, and the ways to draw it.

use glam::{DVec2, UVec2, Vec3, Vec4, Vec4Swizzles};

use super::patch::Patch;
use super::{DisplayMode, NurbsMap};
use crate::legacy::{Attribs, Capability, Context, Error, Face, MapAxis, MapTarget, PolygonMode, Primitive};
use crate::mesh::freeform::BezierPatch;

/// The values of the maps at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NurbsVertex {
    /// It has been divided by its weight.
    pub position: Vec3,
    /// From a map or, with none, that of a surface itself.
    pub normal: Option<Vec3>,
    /// If there is a map for it.
    pub color: Option<Vec4>,
    /// Likewise.
    pub tex_coord: Option<Vec4>,
}

/// A curve or surface that has been cut into lines or triangles.
#[derive(Clone, Debug)]
#[doc(alias = "GLU_NURBS_TESSELLATOR")]
pub struct NurbsMesh {
    pub(super) maps: Vec<NurbsMap>,
    pub(super) patches: Vec<Patch>,
    pub(super) mode: DisplayMode,
}

impl NurbsMesh {
    /// What there is to draw, in order.
    pub fn primitives(&self) -> impl Iterator<Item = (Primitive, Vec<NurbsVertex>)> {
        self.patches.iter().flat_map(move |patch| {
            self.places(patch).into_iter().map(move |(primitive, places)| {
                (primitive, places.iter().map(|&place| self.vertex(patch.parameters(place), patch.middle())).collect())
            })
        })
    }

    fn places(&self, patch: &Patch) -> Vec<(Primitive, Vec<DVec2>)> {
        let node = |column: u32, row: u32| UVec2::new(column, row).as_dvec2();
        let mut all = Vec::new();
        match self.mode {
            DisplayMode::OutlinePatch => all.extend(patch.outline.iter().map(|it| (Primitive::LineStrip, it.clone()))),
            DisplayMode::OutlinePolygon => {
                all.extend(patch.triangles.iter().map(|corners| (Primitive::LineLoop, corners.to_vec())));
                for [columns, rows] in &patch.cells {
                    let (across, up) = (|| columns.start..=columns.end, || rows.start..=rows.end);
                    all.extend(up().map(|row| (Primitive::LineStrip, across().map(|it| node(it, row)).collect())));
                    all.extend(
                        across().map(|column| (Primitive::LineStrip, up().map(|it| node(column, it)).collect())),
                    );
                }
            }
            DisplayMode::Fill => {
                if !patch.triangles.is_empty() {
                    all.push((Primitive::Triangles, patch.triangles.concat()));
                }
                for [columns, rows] in &patch.cells {
                    let strip =
                        |row| (columns.start..=columns.end).flat_map(move |it| [node(it, row + 1), node(it, row)]);
                    all.extend(rows.clone().rev().map(|row| (Primitive::QuadStrip, strip(row).collect())));
                }
            }
        }
        all
    }

    fn vertex(&self, at: DVec2, beside: DVec2) -> NurbsVertex {
        let mut vertex = NurbsVertex::default();
        for NurbsMap { target, spline, is_surface } in &self.maps {
            let value = spline.value(at, beside);
            match target {
                MapTarget::Vertex3 | MapTarget::Vertex4 => {
                    vertex.position = (value.xyz() / value.w).as_vec3();
                    if *is_surface && vertex.normal.is_none() {
                        vertex.normal = spline.normal(at, beside).map(|normal| normal.as_vec3());
                    }
                }
                MapTarget::Normal => vertex.normal = Some(value.xyz().as_vec3()),
                MapTarget::Color4 => vertex.color = Some(value.as_vec4()),
                _ => vertex.tex_coord = Some(value.as_vec4()),
            }
        }
        vertex
    }

    /// Draws the [`primitives`](Self::primitives), and leaves the current values as they were.
    pub fn draw(&self, gl: &mut Context) -> Result<(), Error> {
        gl.push_attrib(Attribs::CURRENT);
        for (primitive, vertices) in self.primitives() {
            let mut block = gl.begin(primitive);
            for vertex in vertices {
                if let Some(normal) = vertex.normal {
                    block.normal(normal);
                }
                if let Some(color) = vertex.color {
                    block.color4(color);
                }
                if let Some(coordinates) = vertex.tex_coord {
                    // Four coordinates take a slower way through the context.
                    let is_plain = coordinates.z == 0.0 && coordinates.w == 1.0;
                    if is_plain {
                        block.tex_coord(coordinates.xy())
                    } else {
                        block.tex_coord4(coordinates)
                    };
                }
                block.vertex(vertex.position);
            }
        }
        gl.pop_attrib()
    }

    /// Draws through the context's evaluators, as GLU does, and replaces their maps.
    ///
    /// So a surface has normals only from a map or with [`Capability::AutoNormal`], other maps that are enabled apply,
    /// and the display mode takes the place of the polygon mode.
    #[doc(alias = "GLU_NURBS_RENDERER")]
    pub fn evaluate(&self, gl: &mut Context) -> Result<(), Error> {
        let is_surface = self.maps.iter().all(|map| map.is_surface);
        let mode = if self.mode == DisplayMode::Fill { PolygonMode::Fill } else { PolygonMode::Line };
        gl.push_attrib(Attribs::EVAL | Attribs::POLYGON);
        gl.polygon_mode(Face::FrontAndBack, mode);
        for patch in &self.patches {
            for map in &self.maps {
                load(gl, map, map.spline.bezier_patch(patch.middle()));
            }
            let mut send = |primitive: Primitive, places: &[DVec2]| {
                let mut block = gl.begin(primitive);
                for at in places.iter().map(|&place| patch.parameters(place).as_vec2()) {
                    if is_surface {
                        block.eval_coord2(at.x, at.y)
                    } else {
                        block.eval_coord1(at.x)
                    };
                }
            };
            if self.mode == DisplayMode::OutlinePatch {
                for line in &patch.outline {
                    send(Primitive::LineStrip, line);
                }
                continue;
            }
            send(Primitive::Triangles, patch.triangles.as_flattened());
            // A mesh is anticlockwise only if its rows run down.
            let ([low, high], steps) = (patch.bounds.map(|it| it.as_vec2()), patch.steps);
            gl.map_grid2(steps.x, low.x, high.x, steps.y, high.y, low.y);
            for [columns, rows] in &patch.cells {
                let down = (steps.y - rows.end) as i32..=(steps.y - rows.start) as i32;
                gl.eval_mesh2(mode, columns.start as i32..=columns.end as i32, down);
            }
        }
        gl.pop_attrib()
    }
}

fn load(gl: &mut Context, map: &NurbsMap, BezierPatch { bounds, columns }: BezierPatch) {
    let numbers: Vec<f32> = columns.iter().flatten().flat_map(|point| point.as_vec4().to_array()).collect();
    let ([low, high], height) = (bounds.map(|it| it.as_vec2()), columns[0].len());
    let u = MapAxis::new(low.x, high.x, 4 * height, columns.len());
    if map.is_surface {
        gl.map2(map.target, u, MapAxis::new(low.y, high.y, 4, height), &numbers);
        gl.enable(Capability::Map2(map.target));
    } else {
        gl.map1(map.target, u, &numbers);
        gl.enable(Capability::Map1(map.target));
    }
}
