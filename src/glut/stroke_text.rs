//! Text in lines. The glyphs are A. V. Hershey's simplex Roman, which GLUT's were made from too.

use glam::Vec2;
use vector_text_core::Renderer;
use vector_text_hershey::{HersheyFont, HersheyRenderer};

use super::widths;
use crate::legacy::{Context, Primitive};

/// Hershey's capitals are 21 units tall, and reach 9 below the middle.
const UNIT: f32 = 100.0 / 21.0;
const BASELINE: f32 = 9.0;

/// A font for [`stroke_character`]. Each has ASCII, with capitals 100 units tall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StrokeFont {
    /// Proportional.
    #[doc(alias = "GLUT_STROKE_ROMAN")]
    Roman,
    /// Each character is 104.76 units wide.
    #[doc(alias = "GLUT_STROKE_MONO_ROMAN")]
    MonoRoman,
}

/// Draws a character from the origin, and translates the current matrix by its width.
#[doc(alias = "glutStrokeCharacter")]
pub fn stroke_character(gl: &mut Context, font: StrokeFont, character: char) {
    let advance = stroke_width(font, character);
    if advance == 0.0 {
        return;
    }
    // The crate has no low line, and takes its stops from a smaller font.
    let (character, baseline) = match character {
        '_' => ('-', -5.0),
        '.' | ',' | ':' | ';' => (character, 6.0),
        _ => (character, BASELINE),
    };
    let points = HersheyRenderer::render_text(character.encode_utf8(&mut [0; 4]), HersheyFont::Romans);
    let across = || points.iter().map(|point| f32::from(point.x));
    let middle = across().fold(f32::MAX, f32::min).midpoint(across().fold(f32::MIN, f32::max));
    for stroke in points.chunk_by(|_, next| next.pen) {
        let mut line = gl.begin(Primitive::LineStrip);
        for point in stroke {
            line.vertex2(
                Vec2::new(f32::from(point.x) - middle, baseline - f32::from(point.y)) * UNIT + Vec2::X * advance / 2.0,
            );
        }
    }
    gl.translate([advance, 0.0, 0.0]);
}

/// Draws each character. A line feed goes to the start of the next line.
#[doc(alias = "glutStrokeString")]
pub fn stroke_string(gl: &mut Context, font: StrokeFont, text: &str) {
    for line in text.split_inclusive('\n') {
        for character in line.chars() {
            stroke_character(gl, font, character);
        }
        if line.ends_with('\n') {
            gl.translate([-stroke_length(font, line), -stroke_height(font), 0.0]);
        }
    }
}

/// How far a character moves on; 0 for one that the font lacks.
#[doc(alias = "glutStrokeWidth")]
pub fn stroke_width(font: StrokeFont, character: char) -> f32 {
    let proportional = widths::ROMAN.get((character as usize).wrapping_sub(32));
    proportional.map_or(0.0, |&width| if font == StrokeFont::Roman { width } else { 22.0 * UNIT })
}

/// The width of a text's longest line.
#[doc(alias = "glutStrokeLength")]
pub fn stroke_length(font: StrokeFont, text: &str) -> f32 {
    text.lines().map(|line| line.chars().map(|character| stroke_width(font, character)).sum()).fold(0.0, f32::max)
}

/// From one line to the next.
#[doc(alias = "glutStrokeHeight")]
pub fn stroke_height(_: StrokeFont) -> f32 {
    32.0 * UNIT
}
