//! One built-in font, since each counts against the size of the page. Characters that it lacks come from the host.

use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontInsert, GlyphBitmap, GlyphRasterizer, RasterizedGlyph};
use egui::{ColorImage, Context, FontData, FontDefinitions, vec2};

use crate::viewer::{Font, Host};

pub fn install(context: &Context, host: Arc<dyn Host>) {
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("own".into(), FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT).into());
    for family in fonts.families.values_mut() {
        family.push("own".into());
    }
    context.set_fonts(fonts);

    let artist = host.clone();
    context.add_font_provider(Arc::new(move |request: &FallbackRequest| {
        let Font { name, file, index } = host.font_with(request.cluster.chars().next()?)?;
        Some(FontInsert::new(&name, FontData::from_blob(Arc::new(file), index), Vec::new()))
    }));
    context.add_glyph_rasterizer(GlyphRasterizer::new("host", move |request| {
        let size = request.font_size_px.round();
        let drawn = artist.draw_characters(request.cluster, size as u32)?;
        let lengths = [drawn.width(), drawn.height()].map(|length| length as usize);
        let image = ColorImage::from_rgba_unmultiplied(lengths, drawn.pixels().as_flattened());
        let bitmap = GlyphBitmap { image, offset_px: vec2(0.0, -size), is_color: false };
        Some(RasterizedGlyph { bitmap, advance_px: drawn.width() as f32 })
    }));
}
