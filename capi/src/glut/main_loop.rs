//! The loop, which turns events into callbacks.
//!
//! A turn has freeglut's order: input, timers, each window's frame, and then the idle callback.

use std::ffi::c_int;
use std::time::Duration;

use wavelist::window::{Event, Key, Modifiers, MouseButton};
use web_time::Instant;

use super::constants::*;
use super::state::{Callbacks, Character, Glut, select, with, with_loop};
use super::windows::{glutDestroyWindow, show_front};
use super::{joystick, menus};
use crate::current::with_context;

#[unsafe(no_mangle)]
extern "C-unwind" fn glutMainLoop() {
    with(|glut| glut.is_leaving = false);
    while with(|glut| !glut.is_leaving && !glut.windows.is_empty()) {
        let timeout = with(|glut| patience(glut));
        #[cfg(target_family = "wasm")]
        crate::page::waiting::for_events(with_loop(|event_loop| event_loop.prepare_to_wait(timeout)).flatten());
        step(timeout);
        let idle = with(|glut| Some((glut.idle?, glut.window, *glut.windows.keys().next()?)));
        if let Some((idle, current, first)) = idle.filter(|_| !with(|glut| glut.is_leaving)) {
            if current == 0 {
                select(first);
            }
            idle();
            close_doomed();
        }
    }
    let on_close = with(|glut| glut.choices.on_close);
    glutExit();
    if on_close == ACTION_EXIT {
        crate::system::exit(0);
    }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn glutMainLoopEvent() {
    #[cfg(target_family = "wasm")]
    crate::page::waiting::if_overdue();
    step(Some(Duration::ZERO));
}

#[unsafe(no_mangle)]
extern "C" fn glutLeaveMainLoop() {
    with(|glut| glut.is_leaving = true);
}

/// Closes every window, and forgets all that was set.
#[unsafe(no_mangle)]
extern "C-unwind" fn glutExit() {
    for window in with(|glut| Vec::from_iter(glut.windows.keys().copied())) {
        glutDestroyWindow(window);
    }
    close_doomed();
    with(|glut| {
        let (event_loop, windows) = (glut.event_loop.take(), std::mem::take(&mut glut.windows));
        *glut = Glut { event_loop, windows, ..Glut::default() };
    });
}

/// How long the loop may sleep.
fn patience(glut: &Glut) -> Option<Duration> {
    let now = Instant::now();
    let polls = glut.windows.values().filter_map(|entry| entry.joystick_poll.map(|(_, due)| due));
    let due = polls.chain(glut.timers.first().map(|timer| timer.0)).chain(glut.idle.map(|_| now)).min();
    due.map(|due| due.saturating_duration_since(now))
}

fn step(timeout: Option<Duration>) {
    close_doomed();
    with_loop(|event_loop| event_loop.pump(timeout));
    report_positions();
    while let Some((window, event)) = with(next_event) {
        dispatch(window, event);
    }
    let now = Instant::now();
    for _ in 0..with(|glut| glut.timers.partition_point(|timer| timer.0 <= now)) {
        if let Some((_, callback, value)) = with(|glut| (!glut.timers.is_empty()).then(|| glut.timers.remove(0))) {
            callback(value);
        }
    }
    joystick::poll_due(now);
    while let Some(window) = with(next_redraw) {
        let last = with(|glut| glut.window);
        if let Some(display) = callbacks(window).display {
            select(window);
            display();
            show_front();
            select(with(|glut| if glut.windows.get(&last).is_some_and(|entry| !entry.is_doomed) { last } else { 0 }));
        }
    }
    close_doomed();
}

fn next_event(glut: &mut Glut) -> Option<(c_int, Event)> {
    loop {
        let (handle, event) = glut.event_loop.as_mut()?.next_event()?;
        if let Some(window) = glut.number_of(&handle) {
            return Some((window, event));
        }
    }
}

fn next_redraw(glut: &mut Glut) -> Option<c_int> {
    let handle = glut.event_loop.as_mut()?.next_redraw()?;
    Some(glut.number_of(&handle).unwrap_or(0))
}

fn callbacks(window: c_int) -> Callbacks {
    with(|glut| glut.windows.get(&window).map(|entry| entry.callbacks).unwrap_or_default())
}

/// Closes the windows that have been destroyed, the newest first, each after its last callback.
fn close_doomed() {
    let next = |glut: &mut Glut| {
        let (&window, entry) = glut.windows.iter_mut().rfind(|(_, entry)| entry.is_doomed)?;
        Some((window, entry.handle.clone(), entry.callbacks.close.take(), glut.window))
    };
    while let Some((window, handle, close, last)) = with(next) {
        if let Some(close) = close {
            select(window);
            close();
            select(last);
        }
        with(|glut| glut.windows.remove(&window));
        with_loop(|event_loop| {
            event_loop.close(&handle);
            Ok(())
        });
    }
}

fn report_positions() {
    let next = |glut: &mut Glut| {
        let event_loop = glut.event_loop.as_mut()?;
        glut.windows.iter_mut().find_map(|(&window, entry)| {
            let (callback, position) = (entry.callbacks.position?, event_loop.window(&entry.handle)?.position());
            (entry.position.replace(position) != Some(position)).then_some((window, callback, position))
        })
    };
    // A callback that moves its window hears of that in the next turn.
    for _ in 0..with(|glut| glut.windows.len()) {
        let Some((window, callback, [x, y])) = with(next) else { return };
        select(window);
        callback(x, y);
    }
}

/// Calls a window's callback if it has one, with that window current.
macro_rules! call {
    ($window:expr, $callback:expr $(, $argument:expr)*) => {
        if let Some(callback) = $callback {
            select($window);
            callback($($argument),*);
        }
    };
}

fn dispatch(window: c_int, event: Event) {
    let input = with(|glut| {
        let from = glut.window_of(window)?;
        let character = if let Event::KeyDown(key) | Event::KeyUp(key) = event { from.character(key) } else { None };
        let input = (from.pointer().floor().as_ivec2().into(), from.button(), character);
        glut.modifiers = modifier_bits(from.modifiers());
        Some(input)
    });
    let Some(([x, y], held, character)): Option<([c_int; 2], _, _)> = input else { return };
    let set = callbacks(window);
    match event {
        Event::Resized([width, height]) => {
            select(window);
            match set.reshape {
                Some(reshape) => reshape(width as c_int, height as c_int),
                None => with_context(|gl| gl.viewport(0, 0, width, height)).unwrap_or_default(),
            }
        }
        Event::Visible(is_visible) => call!(window, set.visibility, is_visible.into()),
        Event::KeyDown(key) | Event::KeyUp(key) => {
            let is_down = matches!(event, Event::KeyDown(_));
            if let Some(code) = character.and_then(|character| u8::try_from(character).ok()) {
                call!(window, if is_down { set.keyboard } else { set.keyboard_up }, Character::from(code), x, y);
            } else if let Some(code) = special_code(key) {
                call!(window, if is_down { set.special } else { set.special_up }, code, x, y);
            }
        }
        Event::MouseDown(button) => call!(window, set.mouse, button_code(button), DOWN, x, y),
        Event::MouseUp(button) => call!(window, set.mouse, button_code(button), UP, x, y),
        Event::MouseMove(_) => call!(window, if held.is_some() { set.motion } else { set.passive_motion }, x, y),
        Event::MouseEntered => call!(window, set.entry, ENTERED),
        Event::MouseLeft => call!(window, set.entry, LEFT),
        Event::Wheel(notches) => turn_wheel(window, notches, [x, y]),
        Event::MenuOpen(is_open) => {
            call!(window, with(|glut| glut.menu_state), is_open.into());
            call!(window, with(|glut| glut.menu_status), is_open.into(), x, y);
        }
        Event::Menu(menu, value) => call!(window, menus::choose(menu), value),
        Event::Woken => with(|glut| glut.window_of(window).map(|window| window.redraw())).unwrap_or_default(),
        Event::CloseRequested => {
            glutDestroyWindow(window);
            with(|glut| glut.is_leaving |= glut.choices.on_close != ACTION_CONTINUE_EXECUTION);
        }
        _ => {}
    }
}

/// Without a callback of its own, the wheel is two more buttons.
fn turn_wheel(window: c_int, notches: f32, [x, y]: [c_int; 2]) {
    let whole = with(|glut| {
        let entry = glut.windows.get_mut(&window)?;
        let turned = entry.wheel + notches;
        entry.wheel = turned.fract();
        Some(turned as c_int)
    });
    let whole = whole.unwrap_or(0);
    for _ in 0..whole.unsigned_abs() {
        if callbacks(window).wheel.is_some() {
            call!(window, callbacks(window).wheel, 0, whole.signum(), x, y);
            continue;
        }
        for state in [DOWN, UP] {
            call!(window, callbacks(window).mouse, if whole > 0 { 3 } else { 4 }, state, x, y);
        }
    }
}

fn button_code(button: MouseButton) -> c_int {
    menus::BUTTONS.iter().position(|&known| known == button).unwrap_or(0) as c_int
}

fn modifier_bits(Modifiers { shift, control, alt, logo, .. }: Modifiers) -> c_int {
    let bits = [(shift, ACTIVE_SHIFT), (control, ACTIVE_CTRL), (alt, ACTIVE_ALT), (logo, ACTIVE_SUPER)];
    bits.into_iter().filter_map(|(is_down, bit)| is_down.then_some(bit)).sum()
}

fn special_code(key: Key) -> Option<c_int> {
    Some(match key {
        Key::Function(number) => number.into(),
        Key::Left => KEY_LEFT,
        Key::Up => KEY_UP,
        Key::Right => KEY_RIGHT,
        Key::Down => KEY_DOWN,
        Key::PageUp => KEY_PAGE_UP,
        Key::PageDown => KEY_PAGE_DOWN,
        Key::Home => KEY_HOME,
        Key::End => KEY_END,
        Key::Insert => KEY_INSERT,
        _ => return None,
    })
}
