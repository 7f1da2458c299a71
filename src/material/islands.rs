//! Finds the texels of an atlas that its faces use.

use glam::Vec2;

/// For each texel, from the bottom row up, 255 if it is used and 0 if not.
///
/// `None` if the image is no atlas: all of it is used, or it repeats across a face, or faces overlap many times over.
pub(super) fn used_texels([width, height]: [u32; 2], triangles: impl Iterator<Item = [Vec2; 3]>) -> Option<Vec<u8>> {
    let (size, width) = (Vec2::new(width as f32, height as f32), width as usize);
    let mut used = vec![0; width * height as usize];
    let mut work_left = 16 * used.len() + (1 << 24);
    for corners in triangles {
        let middle = corners.iter().sum::<Vec2>() / 3.0;
        let [a, b, c] = corners.map(|corner| (corner - middle.floor()) * size);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        if !(low.cmpge(-0.01 * size).all() && high.cmple(1.01 * size).all()) {
            return None;
        }
        // A face may be too small to hold the centre of any texel.
        let Vec2 { x, y } = (middle.fract_gl() * size).min(size - 1.0);
        *used.get_mut(y as usize * width + x as usize)? = u8::MAX;

        // The first texel whose centre is at or after a place.
        let next = |place: f32, end: f32| (place - 0.5).ceil().min(end) as usize;
        for row in next(low.y, size.y)..next(high.y, size.y) {
            let (y, mut left, mut right) = (row as f32 + 0.5, f32::INFINITY, f32::NEG_INFINITY);
            for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from.y <= y) != (to.y <= y)) {
                let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                (left, right) = (left.min(x), right.max(x));
            }
            let span = used[row * width..].get_mut(next(left, size.x)..next(right, size.x)).unwrap_or_default();
            span.fill(u8::MAX);
            work_left = work_left.checked_sub(span.len() + 16)?;
        }
    }
    used.contains(&0).then_some(used)
}
