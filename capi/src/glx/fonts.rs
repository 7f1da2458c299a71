//! `glXUseXFont`: a list with a bitmap for each character of an X font.

use std::ffi::c_int;
use std::ops::Range;

use wavelist::legacy::{Context, Error, ListMode, PixelLayout};
use x11_dl::xlib::{Display, Font, XChar2b, XCharStruct, XYPixmap, Xlib};

use super::real;

/// # Safety
/// A context of GLX must be current.
pub unsafe fn make_lists(gl: &mut Context, font: Font, characters: Range<c_int>, first_list: u32) -> Result<(), Error> {
    let xlib = Xlib::open().map_err(|error| Error::Driver(error.to_string()))?;
    // SAFETY: the caller's promise gives the display. Xlib's results are checked for null, and freed once.
    unsafe {
        let display: *mut Display = real::glXGetCurrentDisplay().cast();
        let info = if display.is_null() { std::ptr::null_mut() } else { (xlib.XQueryFont)(display, font) };
        if info.is_null() {
            return Err(Error::InvalidValue("there is no such font"));
        }
        let made = (first_list..).zip(characters).try_for_each(|(list, code)| {
            let character = XChar2b { byte1: (code >> 8) as u8, byte2: code as u8 };
            let (mut metrics, mut unused): (XCharStruct, c_int) = (std::mem::zeroed(), 0);
            (xlib.XTextExtents16)(info, &character, 1, &raw mut unused, &raw mut unused, &raw mut unused, &mut metrics);
            let (layout, bits) = rasterize(&xlib, display, font, character, metrics);
            gl.open_list(list, ListMode::Compile)?;
            let origin = [-f32::from(metrics.lbearing), f32::from(metrics.descent) - 1.0];
            gl.bitmap(layout, origin, [metrics.width.into(), 0.0], &bits);
            gl.close_list()
        });
        (xlib.XFreeFontInfo)(std::ptr::null_mut(), info, 1);
        made
    }
}

/// Has the server draw a character, and reads its bits back.
unsafe fn rasterize(
    xlib: &Xlib,
    display: *mut Display,
    font: Font,
    character: XChar2b,
    metrics: XCharStruct,
) -> (PixelLayout, Vec<u8>) {
    let XCharStruct { lbearing, rbearing, ascent, descent, .. } = metrics;
    let size @ [width, height] = [rbearing - lbearing, ascent + descent].map(|length| length.max(0) as u32);
    let mut bits = vec![0; (width.div_ceil(8) * height) as usize];
    if bits.is_empty() {
        return (PixelLayout::bits(size), bits);
    }
    // SAFETY: the display is open, and the pixels asked for lie in the image.
    unsafe {
        let pixmap = (xlib.XCreatePixmap)(display, (xlib.XDefaultRootWindow)(display), width, height, 1);
        let pen = (xlib.XCreateGC)(display, pixmap, 0, std::ptr::null_mut());
        (xlib.XFillRectangle)(display, pixmap, pen, 0, 0, width, height);
        (xlib.XSetFont)(display, pen, font);
        (xlib.XSetForeground)(display, pen, 1);
        (xlib.XDrawString16)(display, pixmap, pen, -c_int::from(lbearing), ascent.into(), &character, 1);
        let image = (xlib.XGetImage)(display, pixmap, 0, 0, width, height, 1, XYPixmap);
        if !image.is_null() {
            for (y, row) in (0..).zip(bits.rchunks_mut(width.div_ceil(8) as usize)) {
                for x in 0..width as usize {
                    row[x / 8] |= ((xlib.XGetPixel)(image, x as c_int, y) as u8) << (7 - x % 8);
                }
            }
            (xlib.XDestroyImage)(image);
        }
        (xlib.XFreeGC)(display, pen);
        (xlib.XFreePixmap)(display, pixmap);
    }
    (PixelLayout::bits(size), bits)
}
