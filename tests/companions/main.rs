//! `glu` and `glut` against the system's GLU and freeglut. A failure leaves a picture, with theirs on the left.
#![cfg(all(feature = "window", target_os = "linux"))]

mod glu;
mod glut;
mod reference;
