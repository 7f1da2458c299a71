//! Which pane, or menu, an input is for.

use glam::Vec2;
use web_time::Instant;

use super::queue::InputState;
use super::top_level::{HeldKey, TopLevel};
use super::touch::Phase;
use super::{Error, Event, Key, Modifiers, MouseButton, WindowHandle};

impl TopLevel<'_> {
    pub fn send(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::MouseMove(position) => self.input.pointer = position,
            Event::FocusLost => {
                self.held.clear();
                self.keys_down.clear();
                self.close_menu()?;
            }
            _ => {}
        }
        if let Event::KeyUp(key) = event {
            // It goes where the key went down, even under a menu.
            let place = self.input.key_place;
            let is_it = |down: &HeldKey| down.key == key || (place.is_some() && down.place == place);
            let pressed = self.keys_down.iter().position(is_it).map(|at| self.keys_down.remove(at).window);
            let pane = pressed.map_or(self.pointed_pane(), |handle| self.index_of(&handle).unwrap_or(0));
            return self.deliver(pane, event);
        }
        if matches!(event, Event::Woken | Event::FocusLost) {
            return (0..self.panes.len()).try_for_each(|pane| self.deliver(pane, event.clone()));
        }
        if let Some((owner, menu)) = self.menu.as_mut().filter(|_| !matches!(event, Event::FileDropped(_))) {
            let (owner, outcome) = (owner.clone(), menu.handle(&event));
            self.window().redraw_overlay();
            let Some(choice) = outcome else { return Ok(()) };
            self.close_menu()?;
            return choice.zip(self.index_of(&owner)).map_or(Ok(()), |(choice, pane)| self.deliver(pane, choice));
        }
        let is_aimed = match event {
            Event::MouseMove(_) | Event::MouseDown(_) => true,
            // The panes may have changed under a pointer that is at rest.
            Event::Wheel(_) | Event::KeyDown(_) => self.pointed.is_some() && !self.has_left,
            _ => false,
        };
        // A drag stays with the pane that it began in.
        if is_aimed && self.held.is_empty() {
            self.enter(self.pane_at(self.input.pointer))?;
        }
        let pane = self.pointed_pane();
        match event {
            Event::MouseDown(button) => {
                let window = &self.panes[pane].window;
                if let Some((_, open)) = window.menus.iter().find(|(it, _)| *it == button && self.held.is_empty()) {
                    self.menu = Some((window.handle(), open(&self.panes[0].window, self.input.pointer)));
                    self.window().redraw_overlay();
                    self.panes[0].keep_frame()?;
                    return self.deliver(pane, Event::MenuOpen(true));
                }
                self.held.push(button);
            }
            Event::MouseUp(button) => self.held.retain(|&held| held != button),
            Event::MouseLeft if self.held.is_empty() => self.pointed = None,
            Event::MouseLeft => self.has_left = true,
            Event::KeyDown(key) if self.keys_down.iter().all(|down| down.key != key) => {
                let window = self.panes[pane].window.handle();
                self.keys_down.push(HeldKey { key, place: self.input.key_place, window });
            }
            _ => {}
        }
        self.deliver(pane, event)
    }

    /// X11 also moves the pointer with the first finger.
    pub fn move_pointer(&mut self, to: Vec2) -> Result<(), Error> {
        if self.touches.are_down() {
            return Ok(());
        }
        self.input.is_touch = false;
        if std::mem::take(&mut self.is_entering) && self.held.is_empty() && self.menu.is_none() {
            self.input.pointer = to;
            return self.enter(self.pane_at(to));
        }
        self.send(Event::MouseMove(to))
    }

    /// Sends a key's events. `key` is its meaning in the user's layout, and `place` what a US keyboard has there.
    pub fn press(
        &mut self,
        is_down: bool,
        key: Option<Key>,
        place: Option<char>,
        text: Option<&str>,
    ) -> Result<(), Error> {
        self.input.key_place = place;
        self.input.typed = if let Some(Key::Char(typed)) = key { Some(typed) } else { None };
        let letter = self.input.key_place.filter(char::is_ascii_alphabetic).map(Key::Char);
        let key = key.map(Key::to_lowercase).or(letter);
        let is_repeat = is_down && self.keys_down.iter().any(|down| Some(down.key) == key);
        if is_repeat && !self.panes[self.pointed_pane()].window.repeats_keys {
            return Ok(());
        }
        let key = key.map(if is_down { Event::KeyDown } else { Event::KeyUp });
        // Ctrl with Alt stands for AltGr on Windows.
        let Modifiers { control, alt, logo, .. } = self.input.modifiers;
        let is_typed = is_down && !logo && (alt || !control);
        let text =
            text.filter(|text| is_typed && !text.contains(char::is_control)).map(|text| Event::Text(text.into()));
        key.into_iter().chain(text).try_for_each(|event| self.send(event))
    }

    pub fn touch(&mut self, id: u64, phase: Phase, at: Vec2) -> Result<(), Error> {
        self.input.is_touch = true;
        let scale = self.window().scale_factor();
        let events = self.touches.handle(id, phase, at, scale);
        events.into_iter().try_for_each(|event| self.send(event))?;
        let window = &self.panes[self.pointed_pane()].window;
        let has_menu = window.menus.iter().any(|(button, _)| *button == MouseButton::Right);
        if phase == Phase::Started && self.menu.is_none() && (window.settings.is_glut || has_menu) {
            self.touches.allow_long_press(Instant::now());
        }
        Ok(())
    }

    pub fn index_of(&self, handle: &WindowHandle) -> Option<usize> {
        self.panes.iter().position(|pane| pane.window.handle == *handle)
    }

    /// The window's own, if the pointer is in none.
    pub fn pointed_pane(&self) -> usize {
        self.pointed.as_ref().and_then(|handle| self.index_of(handle)).unwrap_or(0)
    }

    pub fn close_menu(&mut self) -> Result<(), Error> {
        let Some((owner, _)) = self.menu.take() else { return Ok(()) };
        self.window().redraw_overlay();
        self.index_of(&owner).map_or(Ok(()), |pane| self.deliver(pane, Event::MenuOpen(false)))
    }

    fn pane_at(&self, place: Vec2) -> usize {
        let place = place.floor().as_ivec2();
        self.areas().iter().rposition(|&[from, to]| place.cmpge(from).all() && place.cmplt(to).all()).unwrap_or(0)
    }

    fn enter(&mut self, pane: usize) -> Result<(), Error> {
        let last =
            self.pointed.replace(self.panes[pane].window.handle()).filter(|_| !std::mem::take(&mut self.has_left));
        match last.and_then(|handle| self.index_of(&handle)) {
            Some(last) if last == pane => return Ok(()),
            Some(last) => self.deliver(last, Event::MouseLeft)?,
            None => {}
        }
        self.deliver(pane, Event::MouseEntered)
    }

    pub fn deliver(&mut self, pane: usize, event: Event) -> Result<(), Error> {
        let window = &mut self.panes[pane].window;
        let pointer = self.input.pointer - window.origin.as_vec2();
        window.input = InputState { pointer, button: self.held.last().copied(), ..self.input };
        let event = match (event, self.input.typed.filter(|_| window.settings.is_glut)) {
            (Event::MouseMove(_), _) => Event::MouseMove(pointer),
            (Event::KeyDown(Key::Char(_)), Some(typed)) => Event::KeyDown(Key::Char(typed)),
            (Event::KeyUp(Key::Char(_)), Some(typed)) => Event::KeyUp(Key::Char(typed)),
            (event, _) => event,
        };
        self.panes[pane].send(event)
    }
}
