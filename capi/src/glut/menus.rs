//! Menus by number.

use std::ffi::{c_char, c_int, c_void};

use wavelist::window::{Menu, MenuId, MouseButton};

use super::report::warn;
use super::state::{Glut, MenuEntry, callback, with};
use super::text::latin1;

/// In the order of their numbers.
pub const BUTTONS: [MouseButton; 3] = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];

/// Makes current the menu in which an entry was chosen, and gives its callback.
pub fn choose(id: MenuId) -> callback!(c_int) {
    with(|glut| {
        let (&number, entry) = glut.menus.iter().find(|(_, entry)| entry.menu.id() == id)?;
        glut.menu = number;
        entry.choose
    })
}

fn with_menu<T: Default>(name: &str, action: impl FnOnce(&mut MenuEntry) -> T) -> T {
    with(|glut| glut.menus.get_mut(&glut.menu).map(action)).unwrap_or_else(|| {
        warn(format_args!("{name} needs a current menu"));
        T::default()
    })
}

/// A number that names no menu gives an empty one, so that later items keep their places.
fn numbered(menu: c_int) -> Menu {
    with(|glut| glut.menus.get(&menu).map(|entry| entry.menu.clone())).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn glutCreateMenu(choose: callback!(c_int)) -> c_int {
    with(|glut| {
        glut.last_menu += 1;
        glut.menu = glut.last_menu;
        glut.menus
            .insert(glut.menu, MenuEntry { menu: Menu::new(), choose, destroy: None, data: std::ptr::null_mut() });
        glut.menu
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn glutDestroyMenu(menu: c_int) {
    let (last, destroy) = with(|glut| (glut.menu, glut.menus.get_mut(&menu).and_then(|entry| entry.destroy.take())));
    if let Some(destroy) = destroy {
        glutSetMenu(menu);
        destroy();
    }
    with(|glut| {
        glut.menus.remove(&menu);
        glut.menu = if last == menu { 0 } else { last };
        for (window, menus) in Vec::from_iter(glut.windows.iter().map(|(&window, entry)| (window, entry.menus))) {
            for button in (0..menus.len()).filter(|&button| menus[button] == menu) {
                attach(glut, window, button, 0);
            }
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn glutGetMenu() -> c_int {
    with(|glut| glut.menu)
}

#[unsafe(no_mangle)]
extern "C" fn glutSetMenu(menu: c_int) {
    if with(|glut| glut.menus.contains_key(&menu).then(|| glut.menu = menu)).is_none() {
        warn(format_args!("glutSetMenu: there is no menu {menu}"));
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutAddMenuEntry(label: *const c_char, value: c_int) {
    // SAFETY: it is a string.
    with_menu("glutAddMenuEntry", |entry| entry.menu.add_entry(unsafe { latin1(label) }, value));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutAddSubMenu(label: *const c_char, menu: c_int) {
    // SAFETY: it is a string.
    let (label, menu) = (unsafe { latin1(label) }, numbered(menu));
    with_menu("glutAddSubMenu", |entry| entry.menu.add_sub_menu(label, &menu));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutChangeToMenuEntry(item: c_int, label: *const c_char, value: c_int) {
    // SAFETY: it is a string.
    let label = unsafe { latin1(label) };
    with_menu("glutChangeToMenuEntry", |entry| entry.menu.change_to_entry(item as usize, label, value));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutChangeToSubMenu(item: c_int, label: *const c_char, menu: c_int) {
    // SAFETY: it is a string.
    let (label, menu) = (unsafe { latin1(label) }, numbered(menu));
    with_menu("glutChangeToSubMenu", |entry| entry.menu.change_to_sub_menu(item as usize, label, &menu));
}

#[unsafe(no_mangle)]
extern "C" fn glutRemoveMenuItem(item: c_int) {
    with_menu("glutRemoveMenuItem", |entry| entry.menu.remove_item(item as usize));
}

#[unsafe(no_mangle)]
extern "C" fn glutAttachMenu(button: c_int) {
    with(|glut| attach(glut, glut.window, button as usize, glut.menu));
}

#[unsafe(no_mangle)]
extern "C" fn glutDetachMenu(button: c_int) {
    with(|glut| attach(glut, glut.window, button as usize, 0));
}

fn attach(glut: &mut Glut, window: c_int, button: usize, menu: c_int) -> Option<()> {
    *glut.windows.get_mut(&window)?.menus.get_mut(button)? = menu;
    match glut.menus.get(&menu).map(|entry| entry.menu.clone()) {
        Some(menu) => glut.window_of(window)?.attach_menu(BUTTONS[button], &menu),
        None => glut.window_of(window)?.detach_menu(BUTTONS[button]),
    }
    Some(())
}

#[unsafe(no_mangle)]
extern "C" fn glutMenuDestroyFunc(callback: callback!()) {
    with_menu("glutMenuDestroyFunc", |entry| entry.destroy = callback);
}

#[unsafe(no_mangle)]
extern "C" fn glutSetMenuData(data: *mut c_void) {
    with_menu("glutSetMenuData", |entry| entry.data = data);
}

#[unsafe(no_mangle)]
extern "C" fn glutGetMenuData() -> *mut c_void {
    with_menu("glutGetMenuData", |entry| entry.data)
}
