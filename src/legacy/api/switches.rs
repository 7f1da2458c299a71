//! Capabilities, and the attribute stack.

use crate::legacy::machine::Machine;
use crate::legacy::{Attribs, Capability, Context, Error};

/// # Capabilities and the attribute stack
impl Context {
    /// Turns on a capability, a light or a clip plane.
    #[doc(alias = "glEnable")]
    pub fn enable(&mut self, capability: impl Into<Capability>) {
        self.set_enabled(capability, true);
    }

    /// Turns off a capability, a light or a clip plane.
    #[doc(alias = "glDisable")]
    pub fn disable(&mut self, capability: impl Into<Capability>) {
        self.set_enabled(capability, false);
    }

    /// Turns a capability on or off.
    pub fn set_enabled(&mut self, capability: impl Into<Capability>, enabled: bool) {
        let capability = capability.into();
        if capability == Capability::ColorMaterial && !enabled {
            self.settle_tracked_colors();
        }
        self.set(move |state| state.switch(capability), enabled);
    }

    /// Whether a capability is on.
    #[doc(alias = "glIsEnabled")]
    pub fn is_enabled(&self, capability: impl Into<Capability>) -> bool {
        self.machine.state.is_enabled(capability)
    }

    /// Saves groups of state.
    #[doc(alias = "glPushAttrib")]
    pub fn push_attrib(&mut self, groups: Attribs) {
        let pushed = self.try_run(move |machine| machine.push_attrib(groups));
        self.machine.defer(pushed);
    }

    /// Restores what the matching [`push_attrib`](Self::push_attrib) saved.
    #[doc(alias = "glPopAttrib")]
    pub fn pop_attrib(&mut self) -> Result<(), Error> {
        let popped = self.try_run(Machine::pop_attrib);
        self.forget_state();
        self.tolerate(popped)
    }

    /// A material keeps the last colour that it followed.
    pub(super) fn settle_tracked_colors(&mut self) {
        self.run(|machine| machine.state.settle_tracked_colors());
        self.forget_state();
    }
}
