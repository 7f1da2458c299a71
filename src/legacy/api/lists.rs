//! Recording and calling display lists.

use crate::legacy::list::{Command, ListBase, run_command};
use crate::legacy::recorder::Recorder;
use crate::legacy::{Block, Context, DisplayList, Error};

/// # Display lists
impl Context {
    /// Makes a list of the calls in `record`, which are not run, as with `GL_COMPILE`.
    ///
    /// Until the list sets its own colour, normal, texture coordinate or material, it uses what is current when it
    /// is called. What it sets stays set. Queries, and making textures or other lists, take effect at once.
    #[doc(alias = "glNewList", alias = "glEndList")]
    pub fn new_list(&mut self, record: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<DisplayList, Error> {
        let commands = self.record(record)?;
        Ok(DisplayList::new(&self.machine.device, commands))
    }

    /// Makes a list of vertices and other calls, for [`Block::call_list`] to run between a `begin` and an `end`.
    pub fn new_block_list(&mut self, record: impl FnOnce(&mut Block)) -> Result<DisplayList, Error> {
        self.new_list(|gl| {
            record(&mut gl.block());
            Ok(())
        })
    }

    /// Makes empty lists, for [`replace_list`](Self::replace_list) to fill.
    #[doc(alias = "glGenLists")]
    pub fn gen_lists(&mut self, count: usize) -> Vec<DisplayList> {
        (0..count).map(|_| DisplayList::new(&self.machine.device, Vec::new())).collect()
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
    #[doc(alias = "glCallList")]
    pub fn call_list(&mut self, list: &DisplayList) -> Result<(), Error> {
        list.check_owner(&self.machine.device)?;
        self.call(Command::Call(list.clone()))
    }

    /// Sets the lists that [`call_lists`](Self::call_lists) chooses from.
    #[doc(alias = "glListBase")]
    pub fn list_base(&mut self, lists: &[DisplayList]) {
        if self.accept(lists.iter().try_for_each(|list| list.check_owner(&self.machine.device))).is_some() {
            let base = ListBase::Lists(lists.into());
            self.run(move |machine| machine.state.list_base = base.clone());
        }
    }

    /// Runs lists by their places in the [`list_base`](Self::list_base), such as a text's bytes. Any past it is skipped.
    #[doc(alias = "glCallLists")]
    pub fn call_lists(&mut self, offsets: impl IntoIterator<Item: Into<usize>>) -> Result<(), Error> {
        let offsets = offsets.into_iter().filter_map(|offset| u32::try_from(offset.into()).ok());
        self.call(Command::CallEach(offsets.collect()))
    }

    /// Runs or records a call of other lists.
    pub(super) fn call(&mut self, command: Command) -> Result<(), Error> {
        let Some(recorder) = &mut self.recorder else {
            let outcome = run_command(self, &command, 0);
            return self.tolerate(outcome);
        };
        recorder.push(command);
        recorder.forget_state();
        Ok(())
    }

    fn record(&mut self, record: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<Vec<Command>, Error> {
        let outer = self.recorder.replace(Box::new(Recorder::new(self.machine.device.clone(), None)));
        let recorded = record(self);
        let recorder = std::mem::replace(&mut self.recorder, outer);
        recorded?;
        let mut recorder = recorder.ok_or(Error::ForeignObject("recording"))?;
        let commands = recorder.take_commands();
        recorder.errors.failure.map_or(Ok(()), Err)?;
        self.tolerate(recorder.errors.misuse.map_or(Ok(()), Err))?;
        Ok(commands)
    }
}
