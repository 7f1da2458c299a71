//! Display modes, as bits and as strings.

use std::ffi::c_int;

use wavelist::legacy::Visual;

use super::constants::*;

/// The bits of `glutInitDisplayMode`.
#[derive(Clone, Copy)]
pub struct DisplayMode(pub c_int);

impl DisplayMode {
    /// Reads the text of `glutInitDisplayString`, with the number of samples if it names one.
    ///
    /// Each buffer comes in one size, so a comparison only decides whether it is wanted.
    pub fn parse(text: &str) -> (Self, Option<c_int>) {
        let (mut bits, mut samples) = (0, None);
        for word in text.split_whitespace() {
            let (name, rest) = word.split_at(word.find(['=', '!', '<', '>', '~']).unwrap_or(word.len()));
            let number = rest.trim_start_matches(['=', '!', '<', '>', '~']);
            let (comparison, number) = (&rest[..rest.len() - number.len()], number.parse::<c_int>().ok());
            if matches!((comparison, number), ("=" | "<=" | "~" | ">=", Some(0)) | ("<" | "!=", Some(1))) {
                continue;
            }
            bits |= match name {
                "double" => DOUBLE,
                "depth" => DEPTH,
                "stencil" => STENCIL,
                "alpha" | "rgba" => ALPHA,
                "acc" | "acca" => ACCUM,
                "samples" => MULTISAMPLE,
                "index" => INDEX,
                "stereo" => STEREO,
                _ => 0,
            };
            if name == "samples" {
                samples = number.filter(|&count| count > 1);
            }
        }
        (Self(bits), samples)
    }

    pub fn has(self, bit: c_int) -> bool {
        self.0 & bit != 0
    }

    /// Why no window can have this mode, if that is so.
    pub fn fault(self) -> Option<&'static str> {
        if self.has(INDEX) {
            Some("colour-index mode (GLUT_INDEX) is not supported; ask for GLUT_RGB")
        } else if self.has(STEREO) {
            Some("stereo (GLUT_STEREO) is not supported")
        } else {
            None
        }
    }

    pub fn visual(self) -> Visual {
        let bits = |bit, count| if self.has(bit) { count } else { 0 };
        Visual {
            is_double_buffered: self.has(DOUBLE),
            color_bits: [8, 8, 8, bits(ALPHA, 8)],
            // Drivers have stencil only beside depth, and programs have come to count on that.
            depth_bits: bits(DEPTH | STENCIL, 24),
            stencil_bits: bits(STENCIL, 8),
            accum_bits: bits(ACCUM, 16),
        }
    }
}
