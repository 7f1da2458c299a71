//! Text in pixels, in the X Window System's fonts. `fonts/README.md` has their format and their notices.

use std::sync::OnceLock;

use crate::legacy::{Context, PixelLayout};

/// A font for [`bitmap_character`]. Each has Latin-1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GLUT constant that it names")]
pub enum BitmapFont {
    #[doc(alias = "GLUT_BITMAP_8_BY_13")]
    Fixed8By13,
    #[doc(alias = "GLUT_BITMAP_9_BY_15")]
    Fixed9By15,
    #[doc(alias = "GLUT_BITMAP_TIMES_ROMAN_10")]
    TimesRoman10,
    #[doc(alias = "GLUT_BITMAP_TIMES_ROMAN_24")]
    TimesRoman24,
    #[doc(alias = "GLUT_BITMAP_HELVETICA_10")]
    Helvetica10,
    #[doc(alias = "GLUT_BITMAP_HELVETICA_12")]
    Helvetica12,
    #[doc(alias = "GLUT_BITMAP_HELVETICA_18")]
    Helvetica18,
}

impl BitmapFont {
    fn glyph(self, character: char) -> Option<&'static Glyph> {
        static FONTS: [OnceLock<Vec<Glyph>>; 7] = [const { OnceLock::new() }; _];
        let text = match self {
            Self::Fixed8By13 => include_str!("fonts/fixed-8x13.txt"),
            Self::Fixed9By15 => include_str!("fonts/fixed-9x15.txt"),
            Self::TimesRoman10 => include_str!("fonts/times-10.txt"),
            Self::TimesRoman24 => include_str!("fonts/times-24.txt"),
            Self::Helvetica10 => include_str!("fonts/helvetica-10.txt"),
            Self::Helvetica12 => include_str!("fonts/helvetica-12.txt"),
            Self::Helvetica18 => include_str!("fonts/helvetica-18.txt"),
        };
        let glyphs = FONTS[self as usize].get_or_init(|| text.lines().map(Glyph::parse).collect());
        glyphs.get((character as usize).wrapping_sub(1))
    }
}

struct Glyph {
    advance: u32,
    /// Where the pen is, from the bottom left corner.
    origin: [f32; 2],
    size: [u32; 2],
    bits: Vec<u8>,
}

impl Glyph {
    fn parse(line: &str) -> Self {
        let mut words = line.split(' ');
        let [advance, left, bottom, width] = [(); 4].map(|()| words.next().and_then(|it| it.parse().ok()).unwrap_or(0));
        let digits = words.next().unwrap_or_default();
        let byte = |at: usize| u8::from_str_radix(&digits[at..at + 2], 16).ok();
        let bits: Vec<u8> = (0..digits.len()).step_by(2).filter_map(byte).collect();
        let height = (bits.len() as u32).checked_div((width as u32).div_ceil(8)).unwrap_or(0);
        let origin = [left, bottom].map(|edge: i32| -edge as f32);
        Self { advance: advance as u32, origin, size: [width as u32, height], bits }
    }
}

/// Draws a character at the raster position, and moves that on. One that the font lacks is left out.
#[doc(alias = "glutBitmapCharacter")]
pub fn bitmap_character(gl: &mut Context, font: BitmapFont, character: char) {
    if let Some(Glyph { advance, origin, size, bits }) = font.glyph(character) {
        gl.bitmap(PixelLayout::bits(*size), *origin, [*advance as f32, 0.0], bits);
    }
}

/// Draws each character. A line feed goes to the start of the next line.
#[doc(alias = "glutBitmapString")]
pub fn bitmap_string(gl: &mut Context, font: BitmapFont, text: &str) {
    let mut width = 0.0;
    for character in text.chars() {
        if character == '\n' {
            let back = [-std::mem::take(&mut width), -(bitmap_height(font) as f32)];
            gl.bitmap(PixelLayout::bits([0, 0]), [0.0; 2], back, &[]);
        } else {
            bitmap_character(gl, font, character);
            width += bitmap_width(font, character) as f32;
        }
    }
}

/// How many pixels a character moves on.
#[doc(alias = "glutBitmapWidth")]
pub fn bitmap_width(font: BitmapFont, character: char) -> u32 {
    font.glyph(character).map_or(0, |glyph| glyph.advance)
}

/// The width of a text's longest line.
#[doc(alias = "glutBitmapLength")]
pub fn bitmap_length(font: BitmapFont, text: &str) -> u32 {
    text.lines().map(|line| line.chars().map(|character| bitmap_width(font, character)).sum()).max().unwrap_or(0)
}

/// From one line to the next.
#[doc(alias = "glutBitmapHeight")]
pub fn bitmap_height(font: BitmapFont) -> u32 {
    [14, 16, 14, 29, 14, 16, 23][font as usize]
}
