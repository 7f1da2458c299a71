//! A stroke font of capitals and digits.

use wavelist::glam::{Vec2, vec2};
use wavelist::legacy::{Context, Primitive};

/// A letter is 4 units wide and 8 tall, and the next starts this far on.
pub const ADVANCE: f32 = 7.0;

/// Draws text from its lower left corner, with `unit` pixels to a unit. A character that it lacks is a space.
pub fn write(gl: &mut Context, text: &str, corner: Vec2, unit: f32) {
    for (index, character) in text.chars().enumerate() {
        for stroke in strokes(character).split_whitespace() {
            let mut line = gl.begin(Primitive::LineStrip);
            for [x, y] in stroke.as_bytes().as_chunks().0.iter().map(|pair| pair.map(|digit| f32::from(digit - b'0'))) {
                line.vertex2(corner + vec2(x + ADVANCE * index as f32, y) * unit);
            }
        }
    }
}

/// Each word is a stroke, and each two digits are the x and y of a point on it.
fn strokes(character: char) -> &'static str {
    match character {
        '0' | 'O' => "100107183847413010",
        '1' => "162820 1030",
        '2' => "0718384745010040",
        '3' => "07183847453414 344341301001",
        '4' => "30380242",
        '5' => "480805354441301001",
        '6' => "38180701103041443505",
        '7' => "084810",
        '8' => "14050718384745341403011030414334",
        '9' => "10304147381807041343",
        'A' => "0006284640 0343",
        'B' => "00083847453404 3443413000",
        'C' => "4738180701103041",
        'D' => "00082846422000",
        'E' => "48080040 0434",
        'F' => "480800 0434",
        'G' => "47381807011030414424",
        'H' => "0008 4048 0444",
        'I' => "1838 2820 1030",
        'J' => "4841301001",
        'K' => "0008 480440",
        'L' => "080040",
        'M' => "0008244840",
        'N' => "00084048",
        'P' => "00083847453404",
        'Q' => "100107183847413010 2240",
        'R' => "00083847453404 2440",
        'S' => "473818070514344341301001",
        'T' => "0848 2820",
        'U' => "080110304148",
        'V' => "082048",
        'W' => "0800244048",
        'X' => "0048 0840",
        'Y' => "082448 2420",
        'Z' => "08480040",
        '/' => "0048",
        '-' => "0444",
        _ => "",
    }
}
