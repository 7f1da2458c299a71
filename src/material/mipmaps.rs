//! Mipmaps that take no colour from holes, nor from between the islands of an atlas.

use image::RgbaImage;

use crate::parallel;

/// One level, and how much of each texel the faces use; all of it, if that is not known.
struct Level {
    image: RgbaImage,
    used: Option<Vec<u8>>,
}

/// Every level down to one texel, less the first `skipped`.
pub(super) fn levels(image: RgbaImage, used: Option<Vec<u8>>, has_holes: bool, skipped: u32) -> Vec<RgbaImage> {
    let (mut level, mut levels) = (Level { image, used }, Vec::new());
    for number in 0.. {
        let next = (level.image.dimensions() != (1, 1)).then(|| level.halved());
        if number >= skipped || next.is_none() {
            // At full size, what lies beside an island is the author's own padding.
            level.used.take_if(|_| number == 0);
            if has_holes || level.used.is_some() {
                level.spread();
            }
            levels.push(level.image);
        }
        let Some(next) = next else { break };
        level = next;
    }
    levels
}

/// Texels on their way to a mean.
#[derive(Default)]
struct Sum {
    count: u32,
    used: u32,
    /// The colour times the use and the alpha, and then those two alone.
    weighted: [u32; 4],
    plain: [u32; 4],
}

impl Sum {
    #[inline]
    fn add(&mut self, texel @ [red, green, blue, alpha]: [u8; 4], used: u8) {
        let weight = u32::from(used) * u32::from(alpha);
        (self.count, self.used) = (self.count + 1, self.used + u32::from(used));
        for (channel, value) in [red, green, blue, 1].into_iter().enumerate() {
            self.weighted[channel] += weight * u32::from(value);
            self.plain[channel] += u32::from(texel[channel]);
        }
    }

    #[inline]
    fn mean(&self) -> [u8; 4] {
        let quotient = |sum: u32, total: u32| (sum as f32 / total as f32 + 0.5) as u8;
        std::array::from_fn(|channel| match if channel == 3 { self.used } else { self.weighted[3] } {
            0 => quotient(self.plain[channel], self.count),
            total => quotient(self.weighted[channel], total),
        })
    }
}

impl Level {
    fn size(&self) -> [usize; 2] {
        [self.image.width() as usize, self.image.height() as usize]
    }

    #[inline]
    fn texel(&self, at: usize) -> ([u8; 4], u8) {
        (self.image.as_raw().as_chunks().0[at], self.used.as_ref().map_or(u8::MAX, |used| used[at]))
    }

    fn halved(&self) -> Self {
        let [width, height] = self.size();
        let [columns, rows] = [width, height].map(|length| (length / 2).max(1));
        // An odd length leaves three texels for one somewhere.
        let edges = |length: usize, count: usize| (0..=count).map(|at| at * length / count).collect::<Vec<_>>();
        let (across, down) = (edges(width, columns), edges(height, rows));
        let (mut image, mut used) = (RgbaImage::new(columns as u32, rows as u32), vec![0; columns * rows]);
        let lines = image.as_chunks_mut::<4>().0.chunks_mut(columns).zip(used.chunks_mut(columns));
        parallel::map(lines.zip(down.windows(2)), |((texels, used), ys)| {
            for ((texel, used), xs) in texels.iter_mut().zip(used).zip(across.windows(2)) {
                let mut sum = Sum::default();
                for y in ys[0]..ys[1] {
                    for (texel, used) in (xs[0]..xs[1]).map(|x| self.texel(y * width + x)) {
                        sum.add(texel, used);
                    }
                }
                (*texel, *used) = (sum.mean(), sum.used.div_ceil(sum.count) as u8);
            }
        });
        Self { image, used: self.used.is_some().then_some(used) }
    }

    /// Gives each hole and unused texel the colour of its neighbours, since filtering reaches that far.
    fn spread(&mut self) {
        let [width, height] = self.size();
        let around = |at: usize, length: usize| {
            [if at == 0 { length } else { at } - 1, at, if at + 1 == length { 0 } else { at + 1 }]
        };
        let changed = |x: usize, y: usize| {
            let ([.., alpha], used) = self.texel(y * width + x);
            if alpha != 0 && used != 0 {
                return None;
            }
            let near = around(y, height).into_iter().flat_map(|y| around(x, width).map(|x| self.texel(y * width + x)));
            near.clone().find(|&(texel, near_used)| near_used != 0 && (used == 0 || texel[3] != 0))?;
            let mut sum = Sum::default();
            for (texel, used) in near {
                sum.add(texel, used);
            }
            let [red, green, blue, mean_alpha] = sum.mean();
            Some((y * width + x, [red, green, blue, if used == 0 { mean_alpha } else { alpha }]))
        };
        let changes = parallel::map(0..height, |y| Vec::from_iter((0..width).filter_map(|x| changed(x, y)))).concat();
        for (at, texel) in changes {
            self.image.as_chunks_mut().0[at] = texel;
        }
    }
}
