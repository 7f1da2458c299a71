//! GLUT 3.7 and the usual calls of freeglut, over [`wavelist::window::EventLoop`] and [`wavelist::glut`].
//!
//! A callback may call anything, so none runs while the state or a context is borrowed. Each function asks of its
//! pointers what GLUT's manual does.

mod absent;
mod callbacks;
mod constants;
mod display_mode;
mod game_mode;
mod init;
mod joystick;
mod main_loop;
mod menus;
mod queries;
mod report;
mod shapes;
mod state;
mod text;
mod windows;
