//! Recording and calling display lists.

use crate::legacy::list::Command;
use crate::legacy::recorder::Recorder;
use crate::legacy::{Context, DisplayList, Error};

/// # Display lists
impl Context {
    /// Makes a list of the calls in `record`, which are not run, as with `GL_COMPILE`.
    ///
    /// Until the list sets its own colour, normal, texture coordinate or material, it uses what is current when it
    /// is called. What it sets stays set. Queries, and making textures or other lists, take effect at once.
    #[doc(alias = "glNewList", alias = "glEndList", alias = "glGenLists")]
    pub fn new_list(&mut self, record: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<DisplayList, Error> {
        let commands = self.record(record)?;
        Ok(DisplayList::new(&self.machine.device, commands))
    }

    /// Records new contents for a list, which the lists that call it then use too. After an error it is unchanged.
    pub fn replace_list(
        &mut self,
        list: &DisplayList,
        record: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        list.check_owner(&self.machine.device)?;
        list.replace(self.record(record)?)
    }

    /// Runs a list. If one of its commands fails the rest still run, and the first failure is returned.
    #[doc(alias = "glCallList", alias = "glCallLists")]
    pub fn call_list(&mut self, list: &DisplayList) -> Result<(), Error> {
        list.check_owner(&self.machine.device)?;
        let Some(recorder) = &mut self.recorder else { return list.run(&mut self.machine, 0) };
        recorder.push(Command::Call(list.clone()));
        recorder.forget_state();
        Ok(())
    }

    fn record(&mut self, record: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<Vec<Command>, Error> {
        let outer = self.recorder.replace(Box::new(Recorder::new(self.machine.device.clone())));
        let recorded = record(self);
        let recorder = std::mem::replace(&mut self.recorder, outer);
        recorded?;
        recorder.ok_or(Error::ForeignObject("recording"))?.finish()
    }
}
