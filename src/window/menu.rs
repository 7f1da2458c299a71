//! What a pop-up menu holds.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::MenuId;

/// A pop-up menu. A clone is the same menu, and a change shows at once wherever it is attached.
///
/// As in GLUT, items count from 1, and a change to one that does not exist is ignored.
#[doc(alias = "glutSetMenu", alias = "glutDestroyMenu")]
#[derive(Clone)]
pub struct Menu {
    id: MenuId,
    pub(super) items: Rc<RefCell<Vec<(String, Item)>>>,
}

#[derive(Clone)]
pub(super) enum Item {
    Entry(i32),
    Sub(Menu),
}

impl Default for Menu {
    fn default() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self { id: MenuId(NEXT.fetch_add(1, Ordering::Relaxed)), items: Rc::default() }
    }
}

impl Menu {
    /// An empty menu, for [`Window::attach_menu`](super::Window::attach_menu).
    #[doc(alias = "glutCreateMenu")]
    pub fn new() -> Self {
        Self::default()
    }

    /// What [`Event::Menu`](super::Event::Menu) says for its entries.
    #[doc(alias = "glutGetMenu")]
    pub fn id(&self) -> MenuId {
        self.id
    }

    /// How many items it has.
    #[doc(alias = "GLUT_MENU_NUM_ITEMS")]
    pub fn item_count(&self) -> usize {
        self.items.borrow().len()
    }

    /// Adds an entry at the bottom.
    #[doc(alias = "glutAddMenuEntry")]
    pub fn add_entry(&self, label: impl Into<String>, value: i32) {
        self.items.borrow_mut().push((label.into(), Item::Entry(value)));
    }

    /// Adds an item that opens another menu.
    #[doc(alias = "glutAddSubMenu")]
    pub fn add_sub_menu(&self, label: impl Into<String>, menu: &Menu) {
        self.items.borrow_mut().push((label.into(), Item::Sub(menu.clone())));
    }

    /// Replaces an item with an entry.
    #[doc(alias = "glutChangeToMenuEntry")]
    pub fn change_to_entry(&self, item: usize, label: impl Into<String>, value: i32) {
        self.replace(item, Some((label.into(), Item::Entry(value))));
    }

    /// Replaces an item with one that opens another menu.
    #[doc(alias = "glutChangeToSubMenu")]
    pub fn change_to_sub_menu(&self, item: usize, label: impl Into<String>, menu: &Menu) {
        self.replace(item, Some((label.into(), Item::Sub(menu.clone()))));
    }

    /// Removes an item.
    #[doc(alias = "glutRemoveMenuItem")]
    pub fn remove_item(&self, item: usize) {
        self.replace(item, None);
    }

    fn replace(&self, item: usize, with: Option<(String, Item)>) {
        if (1..=self.item_count()).contains(&item) {
            self.items.borrow_mut().splice(item - 1..item, with);
        }
    }
}
