//! GLUT.
