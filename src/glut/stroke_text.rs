//! Text in lines. The glyphs are A. V. Hershey's simplex Roman, which GLUT's were made from too.

use std::sync::LazyLock;

use glam::Vec2;

use crate::legacy::{Context, Primitive};

/// Hershey's capitals are 21 units tall.
const UNIT: f32 = 100.0 / 21.0;

/// From the space on. `fonts/README.md` has the format.
static GLYPHS: LazyLock<Vec<Glyph>> =
    LazyLock::new(|| include_str!("fonts/roman.txt").lines().map(Glyph::parse).collect());

struct Glyph {
    advance: f32,
    /// Its left edge in each font.
    bearings: [f32; 2],
    strokes: Vec<Vec<Vec2>>,
}

impl Glyph {
    fn of(character: char) -> Option<&'static Self> {
        GLYPHS.get((character as usize).wrapping_sub(32))
    }

    fn parse(line: &str) -> Self {
        let number = |word: &str| word.parse().unwrap_or(0.0);
        let point = |pair: &str| pair.split_once(',').map(|(x, y)| Vec2::new(number(x), number(y)) * UNIT);
        let mut words = line.split(' ');
        let [advance, proportional, monospaced] = [(); 3].map(|()| words.next().map_or(0.0, number));
        let strokes = words.map(|stroke| stroke.split(';').filter_map(point).collect()).collect();
        Self { advance, bearings: [proportional, monospaced], strokes }
    }
}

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
    let Some(glyph) = Glyph::of(character) else { return };
    for stroke in &glyph.strokes {
        let mut line = gl.begin(Primitive::LineStrip);
        for &point in stroke {
            line.vertex2(point + Vec2::X * glyph.bearings[font as usize]);
        }
    }
    gl.translate([stroke_width(font, character), 0.0, 0.0]);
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
    Glyph::of(character).map_or(0.0, |glyph| if font == StrokeFont::Roman { glyph.advance } else { 22.0 * UNIT })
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
