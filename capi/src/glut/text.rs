//! Fonts, and C's strings.

use std::ffi::{CStr, c_char, c_float, c_int};

use wavelist::glut::{self, BitmapFont, StrokeFont};

use super::report::warn;
use crate::current::with_context;

/// A font is the address of one of these, which holds its number. The address alone would not tell, since the linker
/// may give the program a copy. On Windows a font is the number itself.
macro_rules! fonts {
    ($($name:ident = $number:literal;)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(non_upper_case_globals)]
        static $name: usize = TAG + $number;
    )*};
}

/// Tells a font from other memory.
const TAG: usize = 0x666f_6e00;

fonts! {
    glutStrokeRoman = 0;
    glutStrokeMonoRoman = 1;
    glutBitmap9By15 = 2;
    glutBitmap8By13 = 3;
    glutBitmapTimesRoman10 = 4;
    glutBitmapTimesRoman24 = 5;
    glutBitmapHelvetica10 = 6;
    glutBitmapHelvetica12 = 7;
    glutBitmapHelvetica18 = 8;
}

/// What a program passes as a font.
#[repr(transparent)]
struct Font(*const usize);

impl Font {
    fn number(&self) -> usize {
        /// Nothing lies at a lower address.
        const FIRST_PAGE: usize = 4096;

        match self.0.addr() {
            number @ ..FIRST_PAGE => number,
            // SAFETY: only C makes a `Font`, and from the address of one of ours.
            _ => unsafe { self.0.read_unaligned() }.wrapping_sub(TAG),
        }
    }

    fn bitmap(&self) -> Option<BitmapFont> {
        use BitmapFont::*;
        let fonts = [Fixed9By15, Fixed8By13, TimesRoman10, TimesRoman24, Helvetica10, Helvetica12, Helvetica18];
        let font = fonts.get(self.number().wrapping_sub(2)).copied();
        if font.is_none() {
            warn("a glutBitmap function was given something other than a bitmap font");
        }
        font
    }

    fn stroke(&self) -> Option<StrokeFont> {
        let font = [StrokeFont::Roman, StrokeFont::MonoRoman].get(self.number()).copied();
        if font.is_none() {
            warn("a glutStroke function was given something other than a stroke font");
        }
        font
    }
}

/// # Safety
/// It must be a string, or null.
unsafe fn bytes<'t>(text: *const c_char) -> &'t [u8] {
    // SAFETY: the caller's promise.
    if text.is_null() { &[] } else { unsafe { CStr::from_ptr(text) }.to_bytes() }
}

/// # Safety
/// It must be a string, or null.
pub unsafe fn utf8(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    String::from_utf8_lossy(unsafe { bytes(text) }).into()
}

/// Reads a string in the encoding of the fonts.
///
/// # Safety
/// It must be a string, or null.
pub unsafe fn latin1(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe { bytes(text) }.iter().copied().map(char::from).collect()
}

fn character(code: c_int) -> char {
    u8::try_from(code).unwrap_or(0).into()
}

#[unsafe(no_mangle)]
extern "C" fn glutBitmapCharacter(font: Font, code: c_int) {
    if let Some(font) = font.bitmap() {
        with_context(|gl| glut::bitmap_character(gl, font, character(code)));
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutBitmapString(font: Font, text: *const c_char) {
    if let Some(font) = font.bitmap() {
        // SAFETY: it is a string.
        with_context(|gl| glut::bitmap_string(gl, font, &unsafe { latin1(text) }));
    }
}

#[unsafe(no_mangle)]
extern "C" fn glutBitmapWidth(font: Font, code: c_int) -> c_int {
    font.bitmap().map_or(0, |font| glut::bitmap_width(font, character(code)) as c_int)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutBitmapLength(font: Font, text: *const c_char) -> c_int {
    // SAFETY: it is a string.
    font.bitmap().map_or(0, |font| glut::bitmap_length(font, &unsafe { latin1(text) }) as c_int)
}

#[unsafe(no_mangle)]
extern "C" fn glutBitmapHeight(font: Font) -> c_int {
    font.bitmap().map_or(0, |font| glut::bitmap_height(font) as c_int)
}

#[unsafe(no_mangle)]
extern "C" fn glutStrokeCharacter(font: Font, code: c_int) {
    if let Some(font) = font.stroke() {
        with_context(|gl| glut::stroke_character(gl, font, character(code)));
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutStrokeString(font: Font, text: *const c_char) {
    if let Some(font) = font.stroke() {
        // SAFETY: it is a string.
        with_context(|gl| glut::stroke_string(gl, font, &unsafe { latin1(text) }));
    }
}

#[unsafe(no_mangle)]
extern "C" fn glutStrokeWidthf(font: Font, code: c_int) -> c_float {
    font.stroke().map_or(0.0, |font| glut::stroke_width(font, character(code)))
}

#[unsafe(no_mangle)]
extern "C" fn glutStrokeWidth(font: Font, code: c_int) -> c_int {
    glutStrokeWidthf(font, code).round() as c_int
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutStrokeLengthf(font: Font, text: *const c_char) -> c_float {
    // SAFETY: it is a string.
    font.stroke().map_or(0.0, |font| glut::stroke_length(font, &unsafe { latin1(text) }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutStrokeLength(font: Font, text: *const c_char) -> c_int {
    // SAFETY: it is a string.
    unsafe { glutStrokeLengthf(font, text) }.round() as c_int
}

#[unsafe(no_mangle)]
extern "C" fn glutStrokeHeight(font: Font) -> c_float {
    font.stroke().map_or(0.0, glut::stroke_height)
}
