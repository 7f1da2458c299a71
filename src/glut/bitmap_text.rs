//! Text in pixels. The glyphs are the X Window System's, from `u8g2-fonts`, each in the middle of GLUT's own advance.

use std::convert::Infallible;

use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Pixel, Point, Size};
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

use super::widths;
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
    /// The crate's sizes are in points at 100 to the inch, and GLUT's in pixels.
    fn glyphs(self) -> FontRenderer {
        match self {
            Self::Fixed8By13 => FontRenderer::new::<fonts::u8g2_font_8x13_tf>(),
            Self::Fixed9By15 => FontRenderer::new::<fonts::u8g2_font_9x15_tf>(),
            Self::TimesRoman10 => FontRenderer::new::<fonts::u8g2_font_timR08_tf>(),
            Self::TimesRoman24 => FontRenderer::new::<fonts::u8g2_font_timR18_tf>(),
            Self::Helvetica10 | Self::Helvetica12 => FontRenderer::new::<fonts::u8g2_font_helvR08_tf>(),
            Self::Helvetica18 => FontRenderer::new::<fonts::u8g2_font_helvR12_tf>(),
        }
    }
}

/// Draws a character at the raster position, and moves that on. One that the font lacks is left out.
#[doc(alias = "glutBitmapCharacter")]
pub fn bitmap_character(gl: &mut Context, font: BitmapFont, character: char) {
    let (mut cell, advance) = (Cell([0; SIDE]), bitmap_width(font, character));
    let (pen, ink) = (Point::new(MARGIN, SIDE as i32 - MARGIN), FontColor::Transparent(BinaryColor::On));
    let drawn = font.glyphs().render(character, pen, VerticalPosition::Baseline, ink, &mut cell);
    let spare = drawn.map_or(0, |drawn| advance as i32 - drawn.advance.x);
    let (layout, bits) = (PixelLayout::bits([64, SIDE as u32]), cell.0.map(u64::to_be_bytes));
    gl.bitmap(layout, [(MARGIN - spare / 2) as f32, MARGIN as f32], [advance as f32, 0.0], bits.as_flattened());
}

/// Draws each character. A line feed goes to the start of the next line.
#[doc(alias = "glutBitmapString")]
pub fn bitmap_string(gl: &mut Context, font: BitmapFont, text: &str) {
    for line in text.split_inclusive('\n') {
        for character in line.chars() {
            bitmap_character(gl, font, character);
        }
        if line.ends_with('\n') {
            let back = [bitmap_length(font, line), bitmap_height(font)].map(|pixels| -(pixels as f32));
            gl.bitmap(PixelLayout::bits([0, 0]), [0.0; 2], back, &[]);
        }
    }
}

/// How many pixels a character moves on.
#[doc(alias = "glutBitmapWidth")]
pub fn bitmap_width(font: BitmapFont, character: char) -> u32 {
    let table = match font {
        BitmapFont::Fixed8By13 => &[8; _],
        BitmapFont::Fixed9By15 => &[9; _],
        BitmapFont::TimesRoman10 => &widths::TIMES_ROMAN_10,
        BitmapFont::TimesRoman24 => &widths::TIMES_ROMAN_24,
        BitmapFont::Helvetica10 => &widths::HELVETICA_10,
        BitmapFont::Helvetica12 => &widths::HELVETICA_12,
        BitmapFont::Helvetica18 => &widths::HELVETICA_18,
    };
    table.get((character as usize).wrapping_sub(32)).map_or(0, |&width| width.into())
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

const SIDE: usize = 32;
/// Left of the pen, and below it.
const MARGIN: i32 = 7;

/// One glyph's rows from the bottom, with the leftmost pixel in the highest bit.
struct Cell([u64; SIDE]);

impl OriginDimensions for Cell {
    fn size(&self) -> Size {
        Size::new(64, SIDE as u32)
    }
}

impl DrawTarget for Cell {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, _) in pixels {
            if let Some(row) = self.0.get_mut((SIDE as i32 - 1 - y) as usize) {
                *row |= (1_u64 << 63).unbounded_shr(x as u32);
            }
        }
        Ok(())
    }
}
