//! The Utah teapot. Its control points are Martin Newell's (1975), with the bottom that was added later.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use crate::legacy::{Arrays, Context, Primitive};

/// The teapot, with y up and its spout towards +x. Each patch has the whole texture.
///
/// As in GLUT, its faces run clockwise, so culling needs `front_face`.
#[doc(alias = "glutSolidTeapot")]
pub fn solid_teapot(gl: &mut Context, size: f32) {
    const SIDE: u32 = 8;
    static GRIDS: LazyLock<Grids> = LazyLock::new(|| Grids::new(SIDE));
    static INDICES: LazyLock<Vec<u32>> = LazyLock::new(|| {
        let has_cell = |vertex: &u32| vertex % SIDE < SIDE - 1 && vertex / SIDE % SIDE < SIDE - 1;
        let corners = (0..GRIDS.positions.len() as u32).filter(has_cell);
        corners.flat_map(|corner| [0, SIDE, SIDE + 1, 0, SIDE + 1, 1].map(|step| corner + step)).collect()
    });

    let positions = GRIDS.scaled(size);
    let arrays = Arrays::new(&positions).normals(&GRIDS.normals).tex_coords(&GRIDS.texcoords);
    gl.draw_elements(Primitive::Triangles, &arrays, &INDICES);
}

/// The lines of a grid on [`solid_teapot`].
#[doc(alias = "glutWireTeapot")]
pub fn wire_teapot(gl: &mut Context, size: f32) {
    const SIDE: u32 = 10;
    static GRIDS: LazyLock<Grids> = LazyLock::new(|| Grids::new(SIDE));

    let positions = GRIDS.scaled(size);
    let arrays = Arrays::new(&positions).normals(&GRIDS.normals);
    for [between, along] in [[1, SIDE], [SIDE, 1]] {
        for patch in (0..positions.len() as u32).step_by((SIDE * SIDE) as usize) {
            for line in 0..SIDE {
                let indices: [u32; SIDE as usize] =
                    std::array::from_fn(|at| patch + line * between + at as u32 * along);
                gl.draw_elements(Primitive::LineStrip, &arrays, &indices);
            }
        }
    }
}

/// A square of vertices on each patch, row by row.
#[derive(Default)]
struct Grids {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    texcoords: Vec<Vec2>,
}

impl Grids {
    fn new(side: u32) -> Self {
        const TURNS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let quarters = ROUND.iter().flat_map(|patch| TURNS.map(|turn| (patch, turn, 1.0)));
        let halves = SIDED.iter().flat_map(|patch| [1.0, -1.0].map(|mirror| (patch, Vec2::X, mirror)));
        let mut grids = Self::default();
        for (patch, turn, mirror) in quarters.chain(halves) {
            let upright = |[x, y, z]: [f32; 3]| {
                let place = turn.rotate(Vec2::new(x, y * mirror));
                Vec3::new(place.x, z - 1.575, -place.y) / 2.0
            };
            let mut rows = patch.map(|row| row.map(upright));
            if mirror < 0.0 {
                rows.reverse();
            }
            let at = |share: Vec2| {
                let along = rows.map(|row| bezier(row, share.y));
                let [position, down] = bezier(along.map(|it| it[0]), share.x);
                (position, bezier(along.map(|it| it[1]), share.x)[0].cross(down))
            };
            for vertex in 0..side * side {
                let share = Vec2::new((vertex / side) as f32, (vertex % side) as f32) / (side - 1) as f32;
                grids.positions.push(at(share).0);
                // At the middle of the lid and of the bottom, the normal is the limit of those beside it.
                grids.normals.push(at(share.max(Vec2::new(1e-3, 0.0))).1.normalize());
                grids.texcoords.push(share);
            }
        }
        grids
    }

    fn scaled(&self, size: f32) -> Vec<Vec3> {
        self.positions.iter().map(|&position| position * size).collect()
    }
}

/// A cubic's value, and the direction of its derivative.
fn bezier([a, b, c, d]: [Vec3; 4], share: f32) -> [Vec3; 2] {
    let [a, b, c] = [a.lerp(b, share), b.lerp(c, share), c.lerp(d, share)];
    let [a, b] = [a.lerp(b, share), b.lerp(c, share)];
    [a.lerp(b, share), b - a]
}

/// With z up.
type Patch = [[[f32; 3]; 4]; 4];

/// A quarter of the rim, the body, the lid and the bottom.
#[rustfmt::skip]
const ROUND: [Patch; 6] = [
    [
        [[1.4, 0.0, 2.4], [1.4, -0.784, 2.4], [0.784, -1.4, 2.4], [0.0, -1.4, 2.4]],
        [[1.3375, 0.0, 2.53125], [1.3375, -0.749, 2.53125], [0.749, -1.3375, 2.53125], [0.0, -1.3375, 2.53125]],
        [[1.4375, 0.0, 2.53125], [1.4375, -0.805, 2.53125], [0.805, -1.4375, 2.53125], [0.0, -1.4375, 2.53125]],
        [[1.5, 0.0, 2.4], [1.5, -0.84, 2.4], [0.84, -1.5, 2.4], [0.0, -1.5, 2.4]],
    ],
    [
        [[1.5, 0.0, 2.4], [1.5, -0.84, 2.4], [0.84, -1.5, 2.4], [0.0, -1.5, 2.4]],
        [[1.75, 0.0, 1.875], [1.75, -0.98, 1.875], [0.98, -1.75, 1.875], [0.0, -1.75, 1.875]],
        [[2.0, 0.0, 1.35], [2.0, -1.12, 1.35], [1.12, -2.0, 1.35], [0.0, -2.0, 1.35]],
        [[2.0, 0.0, 0.9], [2.0, -1.12, 0.9], [1.12, -2.0, 0.9], [0.0, -2.0, 0.9]],
    ],
    [
        [[2.0, 0.0, 0.9], [2.0, -1.12, 0.9], [1.12, -2.0, 0.9], [0.0, -2.0, 0.9]],
        [[2.0, 0.0, 0.45], [2.0, -1.12, 0.45], [1.12, -2.0, 0.45], [0.0, -2.0, 0.45]],
        [[1.5, 0.0, 0.225], [1.5, -0.84, 0.225], [0.84, -1.5, 0.225], [0.0, -1.5, 0.225]],
        [[1.5, 0.0, 0.15], [1.5, -0.84, 0.15], [0.84, -1.5, 0.15], [0.0, -1.5, 0.15]],
    ],
    [
        [[0.0, 0.0, 3.15], [0.0, 0.0, 3.15], [0.0, 0.0, 3.15], [0.0, 0.0, 3.15]],
        [[0.8, 0.0, 3.15], [0.8, -0.45, 3.15], [0.45, -0.8, 3.15], [0.0, -0.8, 3.15]],
        [[0.0, 0.0, 2.85], [0.0, 0.0, 2.85], [0.0, 0.0, 2.85], [0.0, 0.0, 2.85]],
        [[0.2, 0.0, 2.7], [0.2, -0.112, 2.7], [0.112, -0.2, 2.7], [0.0, -0.2, 2.7]],
    ],
    [
        [[0.2, 0.0, 2.7], [0.2, -0.112, 2.7], [0.112, -0.2, 2.7], [0.0, -0.2, 2.7]],
        [[0.4, 0.0, 2.55], [0.4, -0.224, 2.55], [0.224, -0.4, 2.55], [0.0, -0.4, 2.55]],
        [[1.3, 0.0, 2.55], [1.3, -0.728, 2.55], [0.728, -1.3, 2.55], [0.0, -1.3, 2.55]],
        [[1.3, 0.0, 2.4], [1.3, -0.728, 2.4], [0.728, -1.3, 2.4], [0.0, -1.3, 2.4]],
    ],
    [
        [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.0]],
        [[0.0, -1.425, 0.0], [0.798, -1.425, 0.0], [1.425, -0.798, 0.0], [1.425, 0.0, 0.0]],
        [[0.0, -1.5, 0.075], [0.84, -1.5, 0.075], [1.5, -0.84, 0.075], [1.5, 0.0, 0.075]],
        [[0.0, -1.5, 0.15], [0.84, -1.5, 0.15], [1.5, -0.84, 0.15], [1.5, 0.0, 0.15]],
    ],
];

/// Half of the handle and the spout.
#[rustfmt::skip]
const SIDED: [Patch; 4] = [
    [
        [[-1.6, 0.0, 2.025], [-1.6, -0.3, 2.025], [-1.5, -0.3, 2.25], [-1.5, 0.0, 2.25]],
        [[-2.3, 0.0, 2.025], [-2.3, -0.3, 2.025], [-2.5, -0.3, 2.25], [-2.5, 0.0, 2.25]],
        [[-2.7, 0.0, 2.025], [-2.7, -0.3, 2.025], [-3.0, -0.3, 2.25], [-3.0, 0.0, 2.25]],
        [[-2.7, 0.0, 1.8], [-2.7, -0.3, 1.8], [-3.0, -0.3, 1.8], [-3.0, 0.0, 1.8]],
    ],
    [
        [[-2.7, 0.0, 1.8], [-2.7, -0.3, 1.8], [-3.0, -0.3, 1.8], [-3.0, 0.0, 1.8]],
        [[-2.7, 0.0, 1.575], [-2.7, -0.3, 1.575], [-3.0, -0.3, 1.35], [-3.0, 0.0, 1.35]],
        [[-2.5, 0.0, 1.125], [-2.5, -0.3, 1.125], [-2.65, -0.3, 0.9375], [-2.65, 0.0, 0.9375]],
        [[-2.0, 0.0, 0.9], [-2.0, -0.3, 0.9], [-1.9, -0.3, 0.6], [-1.9, 0.0, 0.6]],
    ],
    [
        [[1.7, 0.0, 1.425], [1.7, -0.66, 1.425], [1.7, -0.66, 0.6], [1.7, 0.0, 0.6]],
        [[2.6, 0.0, 1.425], [2.6, -0.66, 1.425], [3.1, -0.66, 0.825], [3.1, 0.0, 0.825]],
        [[2.3, 0.0, 2.1], [2.3, -0.25, 2.1], [2.4, -0.25, 2.025], [2.4, 0.0, 2.025]],
        [[2.7, 0.0, 2.4], [2.7, -0.25, 2.4], [3.3, -0.25, 2.4], [3.3, 0.0, 2.4]],
    ],
    [
        [[2.7, 0.0, 2.4], [2.7, -0.25, 2.4], [3.3, -0.25, 2.4], [3.3, 0.0, 2.4]],
        [[2.8, 0.0, 2.475], [2.8, -0.25, 2.475], [3.525, -0.25, 2.49375], [3.525, 0.0, 2.49375]],
        [[2.9, 0.0, 2.475], [2.9, -0.15, 2.475], [3.45, -0.15, 2.5125], [3.45, 0.0, 2.5125]],
        [[2.8, 0.0, 2.4], [2.8, -0.15, 2.4], [3.2, -0.15, 2.4], [3.2, 0.0, 2.4]],
    ],
];
