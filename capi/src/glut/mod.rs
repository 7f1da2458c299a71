//! GLUT.

pub(crate) fn show_front() {}
