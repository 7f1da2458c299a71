//! An animated GIF. All its frames share one palette, so nothing flickers, and only what changes is stored.

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::image::Image;
use crate::window::AppResult;

/// The palette is made from this many frames, which are asked for first.
const MAX_SAMPLED_FRAMES: u32 = 4;
const SAMPLES_OF_A_FRAME: usize = 1 << 16;
/// The index that is no colour.
const CLEAR: u8 = 255;
/// Bayer's order, which hides bands and is the same in each frame.
const DITHER: [[i16; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub struct Gif {
    frames: u32,
    is_transparent: bool,
    taken: u32,
    samples: Vec<u8>,
    writing: Option<GifWriter>,
}

/// The state of a GIF once its palette is known.
struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    palette: NeuQuant,
    /// The index for six bits of each channel, or `CLEAR` until that has been looked for.
    nearest: Vec<u8>,
    last: Vec<u8>,
}

/// How long each frame of an animation stays, in hundredths of a second. Browsers slow down anything under two.
pub fn frame_time(frames: u32) -> u16 {
    (480 / frames).clamp(2, 25) as u16
}

impl Gif {
    pub fn new(frames: u32, is_transparent: bool) -> Self {
        Self { frames, is_transparent, taken: 0, samples: Vec::new(), writing: None }
    }

    fn sampled_frames(&self) -> u32 {
        self.frames.min(MAX_SAMPLED_FRAMES)
    }

    /// The frame to [`push`](Self::push) next, until all are there.
    pub fn wanted(&self) -> Option<u32> {
        let sampled = self.sampled_frames();
        Some(self.taken.checked_sub(sampled).unwrap_or(self.taken * self.frames / sampled))
            .filter(|&it| it < self.frames)
    }

    /// How many pictures it has had, and how many it needs.
    pub fn progress(&self) -> (u32, u32) {
        (self.taken, self.sampled_frames() + self.frames)
    }

    pub fn push(&mut self, picture: &Image) -> AppResult {
        let [Ok(width), Ok(height)] = [picture.width(), picture.height()].map(u16::try_from) else {
            return Err("a GIF has at most 65,535 pixels each way".into());
        };
        self.taken += 1;
        let Some(GifWriter { encoder, palette, nearest, last }) = &mut self.writing else {
            let shown = picture.pixels().iter().filter(|pixel| pixel[3] >= 128);
            let sample = shown.step_by((picture.pixels().len() / SAMPLES_OF_A_FRAME) | 1);
            self.samples.extend(sample.flat_map(|&[red, green, blue, _]| [red, green, blue, 255]));
            if self.taken == self.sampled_frames() {
                // White is for the labels, which have too few pixels to be sampled.
                self.samples.extend(vec![255; 4 * (1 + self.samples.len() / 800)]);
                let palette = NeuQuant::new(1, CLEAR.into(), &self.samples);
                let mut encoder = Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
                encoder.set_repeat(Repeat::Infinite)?;
                self.writing = Some(GifWriter { encoder, palette, nearest: vec![CLEAR; 1 << 18], last: Vec::new() });
            }
            return Ok(());
        };
        let index = |(at, &[red, green, blue, alpha]): (usize, &[u8; 4])| {
            let nudge = (DITHER[at / usize::from(width) % 4][at % usize::from(width) % 4] - 7) / 2;
            let coarse = [red, green, blue].map(|channel| (i16::from(channel) + nudge).clamp(0, 255) as u8 >> 2);
            let known = &mut nearest[coarse.iter().fold(0, |place, &channel| place << 6 | usize::from(channel))];
            if *known == CLEAR {
                let [red, green, blue] = coarse.map(|channel| channel << 2 | channel >> 4);
                *known = palette.index_of(&[red, green, blue, 255]) as u8;
            }
            if alpha < 128 { CLEAR } else { *known }
        };
        let indices: Vec<u8> = picture.pixels().iter().enumerate().map(index).collect();
        let mut changes = indices.clone();
        if !self.is_transparent {
            for (now, _) in changes.iter_mut().zip(&*last).filter(|(now, before)| *now == *before) {
                *now = CLEAR;
            }
            *last = indices;
        }
        let mut frame = Frame::from_indexed_pixels(width, height, changes, Some(CLEAR));
        frame.delay = frame_time(self.frames);
        frame.dispose = if self.is_transparent { DisposalMethod::Background } else { DisposalMethod::Keep };
        Ok(encoder.write_frame(&frame)?)
    }

    pub fn into_bytes(self) -> AppResult<Vec<u8>> {
        Ok(self.writing.ok_or("the animation has no frames")?.encoder.into_inner()?)
    }
}
