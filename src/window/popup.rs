//! A menu while it is open. It is drawn in the window, so it is the same on every system and in a browser.
//!
//! On X11 a panel that does not fit there gets a window of its own. Elsewhere it folds into columns, which slide.

use std::rc::Rc;

use glam::Vec2;

use super::app::Modal;
use super::menu::Item;
use super::{Event, Key, Menu, MouseButton, Window};
use crate::glut::{self, BitmapFont};
use crate::legacy::{self, Context, MatrixMode, PixelLayout, Primitive};

/// How far, in logical pixels, the pointer must go before letting go of the opening button chooses anything.
const SLACK: f32 = 5.0;

impl Window {
    /// Makes a button open a menu, in place of its own events except during a drag. A choice comes as [`Event::Menu`].
    #[doc(alias = "glutAttachMenu")]
    pub fn attach_menu(&mut self, button: MouseButton, menu: &Menu) {
        let menu = menu.clone();
        let open = move |root: &Window, at| -> Box<dyn Modal> {
            let room = root.size.map(|length| length as f32).into();
            Box::new(Popup::new(&menu, at, room, root.native.room_for_popups(), root.scale_factor()))
        };
        self.detach_menu(button);
        self.menus.push((button, Rc::new(open)));
    }

    /// Gives a button its events back.
    #[doc(alias = "glutDetachMenu")]
    pub fn detach_menu(&mut self, button: MouseButton) {
        self.menus.retain(|(attached, _)| *attached != button);
    }
}

struct Popup {
    /// The first menu and each open submenu.
    panels: Vec<MenuPanel>,
    room: Vec2,
    /// The corners of the screen, if a panel may leave the window.
    screen: Option<[Vec2; 2]>,
    font: BitmapFont,
    scale_factor: f32,
    /// Where it was opened, until the pointer leaves that place or a button comes up.
    opened_at: Option<Vec2>,
    pointer: Vec2,
}

/// One menu on show. If it is taller than its room, it goes on in further columns.
struct MenuPanel {
    menu: Menu,
    corner: Vec2,
    cell: Vec2,
    rows: usize,
    highlighted: Option<usize>,
    is_detached: bool,
}

impl MenuPanel {
    fn size(&self) -> Vec2 {
        self.cell * Vec2::new(self.menu.item_count().div_ceil(self.rows) as f32, self.rows as f32)
    }

    fn corner_of(&self, item: usize) -> Vec2 {
        self.corner + self.cell * Vec2::new((item / self.rows) as f32, (item % self.rows) as f32)
    }

    fn item_at(&self, place: Vec2) -> Option<usize> {
        (0..self.menu.item_count()).find(|&item| ((place - self.corner_of(item)) / self.cell).floor() == Vec2::ZERO)
    }

    fn highlighted_item(&self) -> Option<Item> {
        Some(self.menu.items.borrow().get(self.highlighted?)?.1.clone())
    }
}

impl Popup {
    fn new(menu: &Menu, at: Vec2, room: Vec2, screen: Option<[Vec2; 2]>, scale_factor: f32) -> Self {
        let font = if scale_factor < 1.5 { BitmapFont::Helvetica12 } else { BitmapFont::Helvetica18 };
        let mut popup = Self { panels: Vec::new(), room, screen, font, scale_factor, opened_at: Some(at), pointer: at };
        popup.open_panel(menu, at + 1.0, 0.0);
        popup
    }

    /// It goes to the right of `corner` if there is room, and else to the left of what is `behind` that.
    fn open_panel(&mut self, menu: &Menu, corner: Vec2, behind: f32) {
        let height = glut::bitmap_height(self.font) as f32 + 4.0;
        let widest = menu.items.borrow().iter().map(|(label, _)| glut::bitmap_length(self.font, label)).max();
        let cell = Vec2::new(widest.unwrap_or(0) as f32 + 1.5 * height, height).round();
        let size = cell * Vec2::new(1.0, menu.item_count() as f32);
        let covers_parent = behind > 0.0 && corner.x + size.x > self.room.x && corner.x - behind < size.x;
        let is_cramped = size.cmpgt(self.room).any() || covers_parent || self.panels.iter().any(|it| it.is_detached);
        let screen = self.screen.filter(|_| is_cramped);
        let [from, to] = screen.unwrap_or([Vec2::ZERO, self.room]);
        let rows = menu.item_count().min(((to.y - from.y) / height) as usize).max(1);
        let is_detached = screen.is_some();
        let mut panel = MenuPanel { menu: menu.clone(), corner, cell, rows, highlighted: None, is_detached };
        let (last, leftwards) = (to - panel.size(), corner.x - behind - panel.size().x);
        let x = if corner.x > last.x && leftwards >= from.x { leftwards } else { corner.x };
        panel.corner = Vec2::new(x, corner.y).min(last).max(from).floor();
        self.panels.push(panel);
    }

    /// A panel that is wider than the window moves against the pointer, so that all of it can be reached.
    fn slide(&mut self) {
        let share = (self.pointer.x / self.room.x).clamp(0.0, 1.0);
        if let Some(panel) = self.panels.last_mut().filter(|it| !it.is_detached && it.size().x > self.room.x) {
            panel.corner.x = (share * (self.room.x - panel.size().x)).round();
        }
    }

    /// The topmost sheet under the pointer, and its item there.
    fn pointed(&self) -> Option<(usize, usize)> {
        self.panels.iter().enumerate().rev().find_map(|(depth, panel)| Some((depth, panel.item_at(self.pointer)?)))
    }

    fn highlight(&mut self) {
        let Some((depth, item)) = self.pointed() else {
            if let Some(panel) = self.panels.last_mut() {
                panel.highlighted = None;
            }
            return;
        };
        self.panels.truncate(depth + 1);
        let panel = &mut self.panels[depth];
        panel.highlighted = Some(item);
        if let Some(Item::Sub(menu)) = panel.highlighted_item() {
            let (corner, width) = (panel.corner_of(item), panel.cell.x);
            self.open_panel(&menu, corner + Vec2::X * width, width);
        }
    }
}

impl Modal for Popup {
    fn handle(&mut self, event: &Event) -> Option<Option<Event>> {
        match *event {
            Event::KeyDown(Key::Escape) => return Some(None),
            Event::MouseMove(to) => {
                self.pointer = to;
                self.slide();
                self.opened_at.take_if(|at| at.distance(to) > SLACK * self.scale_factor);
            }
            Event::MouseUp(_) if self.opened_at.take().is_none() => {
                let Some((depth, item)) = self.pointed() else { return Some(None) };
                let menu = &self.panels[depth].menu;
                if let Item::Entry(value) = menu.items.borrow()[item].1 {
                    return Some(Some(Event::Menu(menu.id(), value)));
                }
            }
            _ => {}
        }
        if self.opened_at.is_none() {
            self.highlight();
        }
        None
    }

    #[cfg(not(target_family = "wasm"))]
    fn detached(&self) -> Vec<[Vec2; 2]> {
        let with_border = |panel: &MenuPanel| [panel.corner - 1.0, panel.corner + panel.size() + 1.0];
        self.panels.iter().filter(|panel| panel.is_detached).map(with_border).collect()
    }

    fn draw(&self, gl: &mut Context, [from, to]: [Vec2; 2]) -> Result<(), legacy::Error> {
        const BACKGROUND: [f32; 3] = [0.93; 3];
        const TEXT_COLOR: [f32; 3] = [0.1; 3];
        gl.viewport(0, 0, (to.x - from.x) as u32, (to.y - from.y) as u32);
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.ortho_2d(from.x, to.x, to.y, from.y);
        let fill = |gl: &mut Context, color: [f32; 3], from: Vec2, size: Vec2| {
            gl.color(color);
            gl.rect(from.x, from.y, from.x + size.x, from.y + size.y);
        };
        for panel in &self.panels {
            fill(gl, TEXT_COLOR, panel.corner - 1.0, panel.size() + 2.0);
            fill(gl, BACKGROUND, panel.corner, panel.size());
            for (index, (label, item)) in panel.menu.items.borrow().iter().enumerate() {
                let (corner, height, is_lit) = (panel.corner_of(index), panel.cell.y, panel.highlighted == Some(index));
                if is_lit {
                    fill(gl, [0.2, 0.4, 0.75], corner, panel.cell);
                }
                gl.color(if is_lit { BACKGROUND } else { TEXT_COLOR });
                // The text may start outside the view, where no raster position can be set.
                let start = (corner + height * Vec2::new(0.4, 0.75)).floor() - from;
                gl.raster_pos2(from + Vec2::new(0.25, 0.75));
                gl.bitmap(PixelLayout::bits([0, 0]), Vec2::ZERO, [start.x, 1.0 - start.y], &[]);
                glut::bitmap_string(gl, self.font, label);
                if let Item::Sub(_) = item {
                    let mut arrow = gl.begin(Primitive::Triangles);
                    for point in [[-0.55, 0.3], [-0.55, 0.7], [-0.3, 0.5]] {
                        arrow.vertex2(corner + Vec2::X * panel.cell.x + height * Vec2::from(point));
                    }
                }
            }
        }
        gl.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: Vec2 = Vec2::new(300.0, 100.0);
    const RELEASE: Event = Event::MouseUp(MouseButton::Right);

    fn numbered(count: i32) -> Menu {
        let menu = Menu::new();
        for value in 1..=count {
            menu.add_entry(format!("Entry {value}"), value);
        }
        menu
    }

    fn point_at(popup: &mut Popup, depth: usize, item: usize) {
        let middle = popup.panels[depth].corner_of(item - 1) + popup.panels[depth].cell / 2.0;
        assert!(middle.cmplt(ROOM).all() && middle.cmpgt(Vec2::ZERO).all(), "{middle}");
        assert_eq!(popup.handle(&Event::MouseMove(middle)), None);
    }

    #[test]
    fn every_entry_of_a_long_submenu_can_be_chosen_from_any_corner() {
        let (menu, long) = (numbered(2), numbered(9));
        menu.change_to_sub_menu(2, "More", &long);
        for (at, value) in [Vec2::ZERO, ROOM, ROOM * Vec2::X].into_iter().flat_map(|at| (1..=9).map(move |it| (at, it)))
        {
            let mut popup = Popup::new(&menu, at, ROOM, None, 1.0);
            point_at(&mut popup, 0, 2);
            assert_eq!(popup.handle(&RELEASE), None);
            point_at(&mut popup, 1, value as usize);
            assert_eq!(popup.handle(&RELEASE), Some(Some(Event::Menu(long.id(), value))));
        }
    }

    #[test]
    fn a_menu_that_is_larger_than_the_window_leaves_it_or_slides() {
        let menu = numbered(30);
        let popup = Popup::new(&menu, Vec2::splat(50.0), ROOM, Some([Vec2::splat(-100.0), Vec2::splat(900.0)]), 1.0);
        assert!(matches!(popup.detached()[..], [[from, to]] if from == Vec2::splat(50.0) && to.y == 652.0));

        let mut popup = Popup::new(&menu, Vec2::ZERO, ROOM, None, 1.0);
        popup.handle(&Event::MouseMove(ROOM - 1.0));
        assert_eq!((popup.detached(), popup.handle(&RELEASE)), (vec![], Some(Some(Event::Menu(menu.id(), 30)))));
    }

    #[test]
    fn a_click_leaves_it_open_until_another_or_escape() {
        let menu = numbered(3);
        for closing in [RELEASE, Event::KeyDown(Key::Escape)] {
            let mut popup = Popup::new(&menu, Vec2::splat(10.0), ROOM, None, 1.0);
            assert_eq!([popup.handle(&RELEASE), popup.handle(&closing)], [None, Some(None)]);
        }
    }

    #[test]
    fn an_unsteady_click_on_a_scaled_screen_chooses_nothing() {
        let menu = numbered(3);
        let outcomes = [1.0, 2.0].map(|scale_factor| {
            let mut popup = Popup::new(&menu, Vec2::ZERO, ROOM, None, scale_factor);
            popup.handle(&Event::MouseMove(Vec2::splat(6.0)));
            popup.handle(&RELEASE)
        });
        assert_eq!(outcomes, [Some(Some(Event::Menu(menu.id(), 1))), None]);
    }

    #[test]
    fn a_menu_may_change_while_it_is_open() {
        let menu = numbered(3);
        let mut popup = Popup::new(&menu, Vec2::ZERO, ROOM, None, 1.0);
        point_at(&mut popup, 0, 1);
        for item in [0, 4, 1] {
            menu.remove_item(item);
        }
        assert_eq!((menu.item_count(), popup.handle(&RELEASE)), (2, Some(Some(Event::Menu(menu.id(), 2)))));
    }
}
