//! A ball of so few faces that the ways to shade it are easily told apart.

use glam::{Vec2, Vec3};
use wavelist::model::{BuildError, Corner, Model};

const COLUMNS: u8 = 12;
const ROWS: u8 = 8;

pub fn model() -> Result<Model, BuildError> {
    let mut builder = Model::builder();
    let mut corner = |column: u8, row: u8| {
        let share = Vec2::new(f32::from(column) / f32::from(COLUMNS), f32::from(row) / f32::from(ROWS));
        let point = Vec3::NEG_Y.rotate_x(-share.y * std::f32::consts::PI).rotate_y(share.x * std::f32::consts::TAU);
        Corner::new(builder.position(point)).with_texcoord(builder.texcoord(share))
    };
    let corners: Vec<Vec<_>> =
        (0..=ROWS).map(|row| (0..=COLUMNS).map(|column| corner(column, row)).collect()).collect();
    for rows in corners.windows(2) {
        for (lower, upper) in rows[0].windows(2).zip(rows[1].windows(2)) {
            builder.face([lower[0], lower[1], upper[1], upper[0]]);
        }
    }
    let mut ball = builder.build()?;
    ball.weld(1e-4);
    Ok(ball)
}
