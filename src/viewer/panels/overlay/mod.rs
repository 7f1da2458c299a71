//! egui, fed with our window's events. Its triangles are drawn through `legacy`, not egui_glow, so that labels also
//! reach a picture with no window.

mod finger;
mod paint;

use std::sync::Arc;
use std::time::Duration;

use egui::epaint::text::{FallbackRequest, FontInsert, GlyphBitmap, GlyphRasterizer, RasterizedGlyph};
use egui::{ColorImage, FontData, FontDefinitions, PointerButton, Pos2, Rect, ViewportId, vec2};
use glam::Vec2;
use web_time::Instant;

use crate::legacy::{Context, Error};
use crate::viewer::{Font, Host, Message};
use crate::window::{Event, Key, MouseButton, Window};
use finger::Finger;
use paint::Textures;

pub struct Overlay {
    context: egui::Context,
    host: Arc<dyn Host>,
    events: Vec<egui::Event>,
    finger: Finger,
    textures: Textures,
    started: Instant,
    /// Whether the pointer is over a panel, and whether it was before it last moved.
    is_hovered: bool,
    was_hovered: bool,
    /// The window as of the last layout.
    area: Option<Rect>,
    text_field: Option<[Vec2; 2]>,
}

impl Overlay {
    pub fn new(host: Arc<dyn Host>) -> Self {
        let context = egui::Context::default();
        install_fonts(&context, host.clone());
        context.set_theme(egui::Theme::Dark);
        // Events take the time of the frame that handles them, so one slow frame would make a click a long press.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        context.global_style_mut(|style| {
            // Animation would keep a software renderer busy for nothing.
            style.animation_time = 0.0;
            style.visuals.override_text_color = Some(egui::Color32::from_gray(225));
            style.drag_value_text_style = egui::TextStyle::Body;
            style.visuals.text_cursor.blink = false;
            style.interaction.selectable_labels = false;
            style.spacing.scroll = egui::style::ScrollStyle::thin();
        });
        Self {
            context,
            host,
            events: Vec::new(),
            finger: Finger::default(),
            textures: Textures::default(),
            started: Instant::now(),
            is_hovered: false,
            was_hovered: false,
            area: None,
            text_field: None,
        }
    }

    /// Queues an event for the panels, and says whether it is theirs alone.
    pub fn take(&mut self, event: &Event, window: &Window) -> bool {
        let pos = Pos2::from((window.pointer() / window.scale_factor()).to_array());
        let down = window.modifiers();
        let modifiers = egui::Modifiers {
            shift: down.shift,
            alt: down.alt,
            ctrl: down.control,
            // A page may be on any system. Ctrl with Alt stands for AltGr on Windows.
            command: down.control && !down.alt && !cfg!(target_vendor = "apple")
                || down.logo && cfg!(any(target_vendor = "apple", target_family = "wasm")),
            mac_cmd: cfg!(target_vendor = "apple") && down.logo,
        };
        let is_over = self.context.layer_id_at(pos).is_some_and(|layer| layer.order != egui::Order::Background);
        self.was_hovered = self.is_hovered;
        self.is_hovered = is_over;
        let is_typing = self.context.text_edit_focused();
        let (translated, is_theirs) = match *event {
            Event::MouseMove(_) => (egui::Event::PointerMoved(pos), false),
            Event::MouseLeft => (egui::Event::PointerGone, false),
            Event::MouseDown(MouseButton::Left) | Event::MouseUp(MouseButton::Left) => {
                let pressed = matches!(event, Event::MouseDown(_));
                // A click beside an open menu only closes it.
                let is_theirs = is_over || egui::Popup::is_any_open(&self.context);
                (egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }, is_theirs)
            }
            Event::Wheel(notches) if is_over => {
                let (unit, phase, source) =
                    (egui::MouseWheelUnit::Line, egui::TouchPhase::Move, egui::MouseWheelSource::Wheel);
                (egui::Event::MouseWheel { unit, delta: egui::vec2(0.0, notches), phase, source, modifiers }, true)
            }
            Event::Text(ref text) if is_typing => (egui::Event::Text(text.clone()), true),
            Event::Composing(ref text) if is_typing => (egui::Event::Ime(composition(text)), true),
            Event::KeyDown(key @ Key::Char(_)) if is_typing && modifiers.command => {
                self.events.extend(self.command(window.latin(key), modifiers));
                return true;
            }
            Event::KeyDown(key) | Event::KeyUp(key) if is_typing => {
                let Some(key) = editing_key(window.latin(key)) else { return true };
                let pressed = matches!(event, Event::KeyDown(_));
                (egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }, true)
            }
            _ => return false,
        };
        // Moves pile up while nothing is drawn, and only the last of a row matters.
        for event in self.finger.filter(translated, is_over && window.is_touch()) {
            if matches!(event, egui::Event::PointerMoved(_)) {
                self.events.pop_if(|last| matches!(last, egui::Event::PointerMoved(_)));
            }
            self.events.push(event);
        }
        is_theirs
    }

    /// What a letter does in a text field with Ctrl or Command.
    fn command(&self, key: Key, modifiers: egui::Modifiers) -> Option<egui::Event> {
        let key = match key {
            Key::Char('c') => return Some(egui::Event::Copy),
            Key::Char('x') => return Some(egui::Event::Cut),
            Key::Char('v') => return self.host.paste().map(egui::Event::Paste),
            Key::Char('a') => egui::Key::A,
            Key::Char('y') => egui::Key::Y,
            Key::Char('z') => egui::Key::Z,
            _ => return None,
        };
        Some(egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers })
    }

    /// The corners of the field that the user is typing in, in pixels.
    pub fn text_field(&self) -> Option<[Vec2; 2]> {
        self.text_field
    }

    /// Whether moving the pointer changes the panels.
    pub fn follows_pointer(&self) -> bool {
        self.is_hovered || self.was_hovered || self.context.egui_is_using_pointer()
    }

    /// Lays out and draws the panels. Says how soon they want to be drawn again, if at all.
    pub fn run(
        &mut self,
        gl: &mut Context,
        size: [u32; 2],
        scale: f32,
        mut show: impl FnMut(&egui::Context),
    ) -> Result<Option<Duration>, Error> {
        let mut input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(
                Pos2::ZERO,
                egui::Vec2::from(size.map(|length| length as f32)) / scale,
            )),
            time: Some(self.started.elapsed().as_secs_f64()),
            ..Default::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        let mut pass = |events: &[egui::Event]| {
            self.context.run_ui(egui::RawInput { events: events.into(), ..input.clone() }, |ui| show(ui.ctx()))
        };
        // egui sees only where a pass's events end up, so it would miss a whole drag made during one slow frame.
        let is_button = |event: &egui::Event| matches!(event, egui::Event::PointerButton { .. });
        let events = std::mem::take(&mut self.events);
        let mut steps = events.chunk_by(|one, next| !is_button(one) && !is_button(next));
        let mut output = pass(steps.next().unwrap_or_default());
        for step in steps {
            output.append(pass(step));
        }
        // A panel is placed by the size that it last had.
        if std::mem::replace(&mut self.area, input.screen_rect).is_some_and(|last| Some(last) != input.screen_rect) {
            output.append(pass(&[]));
        }
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command
                && let Err(error) = self.host.copy(text)
            {
                let _ = self.host.report(Message::Note(&format!("Not copied: {error}")));
            }
        }
        let field = output.platform_output.ime.filter(|_| self.context.text_edit_focused());
        self.text_field = field.map(|it| [it.rect.min, it.rect.max].map(|at| Vec2::new(at.x, at.y) * scale));
        let meshes = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.textures.paint(gl, &mut output.textures_delta, &meshes, size, output.pixels_per_point)?;
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        Ok(delay.filter(|&delay| delay != Duration::MAX))
    }
}

fn editing_key(key: Key) -> Option<egui::Key> {
    Some(match key {
        Key::Left => egui::Key::ArrowLeft,
        Key::Right => egui::Key::ArrowRight,
        Key::Home => egui::Key::Home,
        Key::End => egui::Key::End,
        Key::Backspace => egui::Key::Backspace,
        Key::Delete => egui::Key::Delete,
        Key::Enter => egui::Key::Enter,
        Key::Escape => egui::Key::Escape,
        _ => return None,
    })
}

/// An empty composition is its end, and any result follows as plain text.
fn composition(text: &str) -> egui::ImeEvent {
    match text {
        "" => egui::ImeEvent::Commit(String::new()),
        _ => egui::ImeEvent::Preedit { text: text.into(), active_range_chars: None },
    }
}

/// One built-in font, since each counts against the size of the page. Characters that it lacks come from the host.
fn install_fonts(context: &egui::Context, host: Arc<dyn Host>) {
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
