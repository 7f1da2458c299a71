//! A joystick, by Linux's `js` interface.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A joystick or a gamepad. Only Linux has them here.
#[doc(alias = "glutJoystickFunc")]
#[derive(Debug)]
pub struct Joystick {
    device: File,
    axes: Vec<f32>,
    buttons: Vec<bool>,
}

impl Joystick {
    /// The device that the variable `WAVELIST_JOYSTICK` names, or else the first, if there is one.
    pub fn first() -> Option<Self> {
        Self::open(std::env::var_os("WAVELIST_JOYSTICK").unwrap_or_else(|| "/dev/input/js0".into())).ok()
    }

    /// Opens a device such as `/dev/input/js1`.
    pub fn open(path: impl AsRef<Path>) -> std::io::Result<Self> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
        let mut joystick = Self { device: options.read(true).open(path)?, axes: Vec::new(), buttons: Vec::new() };
        // The device begins with an event for each of its controls.
        joystick.poll();
        Ok(joystick)
    }

    /// Brings the axes and the buttons up to date, without waiting.
    #[doc(alias = "glutForceJoystickFunc")]
    pub fn poll(&mut self) {
        const BUTTON: u8 = 1;
        const AXIS: u8 = 2;
        const INITIAL: u8 = 0x80;
        /// More than a device holds back, so that a file without end cannot keep us here.
        const MAX_EVENTS: usize = 1024;

        let mut event = [0; 8];
        for _ in 0..MAX_EVENTS {
            if self.device.read_exact(&mut event).is_err() {
                return;
            }
            let [.., low, high, kind, number] = event;
            let value = i16::from_ne_bytes([low, high]);
            match kind & !INITIAL {
                BUTTON => set(&mut self.buttons, number, value != 0),
                AXIS => set(&mut self.axes, number, (f32::from(value) / f32::from(i16::MAX)).max(-1.0)),
                _ => {}
            }
        }
    }

    /// Each axis, from -1 to 1. The first runs to the right, and the second towards the user.
    pub fn axes(&self) -> &[f32] {
        &self.axes
    }

    /// Whether each button is down.
    pub fn buttons(&self) -> &[bool] {
        &self.buttons
    }
}

fn set<T: Clone + Default>(controls: &mut Vec<T>, number: u8, value: T) {
    controls.resize(controls.len().max(usize::from(number) + 1), T::default());
    controls[usize::from(number)] = value;
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn it_follows_the_events_of_its_device() {
        let mut device = tempfile::NamedTempFile::new().unwrap();
        let path = device.path().to_owned();
        let mut send = |value: i16, kind: u8, number: u8| {
            device.write_all(&[&[0; 4], &value.to_ne_bytes()[..], &[kind, number]].concat()).unwrap();
        };
        send(0, 0x81, 1);
        send(i16::MIN, 0x82, 0);
        let mut joystick = Joystick::open(path).unwrap();
        assert_eq!((joystick.axes(), joystick.buttons()), (&[-1.0][..], &[false, false][..]));
        send(1, 1, 1);
        send(i16::MAX, 2, 1);
        joystick.poll();
        assert_eq!((joystick.axes(), joystick.buttons()), (&[-1.0, 1.0][..], &[false, true][..]));
    }
}
