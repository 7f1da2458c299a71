//! Which pane, or menu, an input is for.

use glam::Vec2;

use super::top_level::TopLevel;
use super::touch::Phase;
use super::{Error, Event, Key, WindowHandle};

impl TopLevel<'_> {
    pub fn send(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::MouseMove(position) => self.pointer = position,
            Event::FocusLost => {
                self.held.clear();
                self.keys_down.clear();
                self.close_menu();
            }
            _ => {}
        }
        if let Event::KeyUp(key) = event {
            // It goes where the key went down, even under a menu.
            let pressed =
                self.keys_down.iter().position(|(down, _)| *down == key).map(|at| self.keys_down.remove(at).1);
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
            self.close_menu();
            return choice.zip(self.index_of(&owner)).map_or(Ok(()), |(choice, pane)| self.deliver(pane, choice));
        }
        // A drag stays with the pane that it began in.
        if self.held.is_empty() && matches!(event, Event::MouseMove(_) | Event::MouseDown(_)) {
            self.enter(self.pane_at(self.pointer))?;
        }
        let pane = self.pointed_pane();
        match event {
            Event::MouseDown(button) => {
                let window = &self.panes[pane].window;
                if let Some((_, open)) = window.menus.iter().find(|(it, _)| *it == button && self.held.is_empty()) {
                    self.menu = Some((window.handle(), open(&self.panes[0].window, self.pointer)));
                    self.window().redraw_overlay();
                    return Ok(());
                }
                self.held.push(button);
            }
            Event::MouseUp(button) => self.held.retain(|&held| held != button),
            Event::MouseLeft if self.held.is_empty() => self.pointed = None,
            Event::MouseLeft => self.has_left = true,
            Event::KeyDown(key) if self.keys_down.iter().all(|(down, _)| *down != key) => {
                self.keys_down.push((key, self.panes[pane].window.handle()));
            }
            _ => {}
        }
        self.deliver(pane, event)
    }

    /// X11 also moves the pointer with the first finger.
    pub fn move_pointer(&mut self, to: Vec2) -> Result<(), Error> {
        if self.touches.are_down() { Ok(()) } else { self.send(Event::MouseMove(to)) }
    }

    /// Sends a key's events. `key` is its meaning in the user's layout, and `place` what a US keyboard has there.
    pub fn press(
        &mut self,
        is_down: bool,
        key: Option<Key>,
        place: Option<char>,
        text: Option<&str>,
    ) -> Result<(), Error> {
        self.key_place = place;
        let letter = self.key_place.filter(char::is_ascii_alphabetic).map(Key::Char);
        let key = key.or(letter).map(if is_down { Event::KeyDown } else { Event::KeyUp });
        let text = text.filter(|text| is_down && !text.contains(char::is_control)).map(|text| Event::Text(text.into()));
        key.into_iter().chain(text).try_for_each(|event| self.send(event))
    }

    pub fn touch(&mut self, id: u64, phase: Phase, at: Vec2) -> Result<(), Error> {
        let scale = self.window().scale_factor();
        let events = self.touches.handle(id, phase, at, scale);
        events.into_iter().try_for_each(|event| self.send(event))
    }

    pub fn index_of(&self, handle: &WindowHandle) -> Option<usize> {
        self.panes.iter().position(|pane| pane.window.handle == *handle)
    }

    /// The window's own, if the pointer is in none.
    pub fn pointed_pane(&self) -> usize {
        self.pointed.as_ref().and_then(|handle| self.index_of(handle)).unwrap_or(0)
    }

    pub fn close_menu(&mut self) {
        if self.menu.take().is_some() {
            self.window().redraw_overlay();
        }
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
        window.pointer = self.pointer - window.origin.as_vec2();
        (window.modifiers, window.key_place) = (self.modifiers, self.key_place);
        let event = if let Event::MouseMove(_) = event { Event::MouseMove(window.pointer) } else { event };
        self.panes[pane].send(event)
    }
}
