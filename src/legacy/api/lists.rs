//! Recording and calling display lists.

use crate::legacy::list::Command;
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
            gl.recorder.as_mut().map(|recorder| recorder.inside_block(record)).ok_or(Error::ForeignObject("recording"))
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
        let Some(recorder) = &mut self.recorder else { return list.run(self, 0) };
        recorder.push(Command::Call(list.clone()));
        recorder.forget_state();
        Ok(())
    }

    /// Sets the lists that [`call_lists`](Self::call_lists) chooses from.
    #[doc(alias = "glListBase")]
    pub fn list_base(&mut self, lists: &[DisplayList]) {
        if self.accept(lists.iter().try_for_each(|list| list.check_owner(&self.machine.device))).is_some() {
            let lists: std::rc::Rc<[DisplayList]> = lists.into();
            self.run(move |machine| machine.state.list_base = lists.clone());
        }
    }

    /// Runs lists by their places in the [`list_base`](Self::list_base), such as a text's bytes. Any past it is skipped.
    #[doc(alias = "glCallLists")]
    pub fn call_lists(&mut self, offsets: impl IntoIterator<Item: Into<usize>>) -> Result<(), Error> {
        let offsets: Vec<usize> = offsets.into_iter().map(Into::into).collect();
        let Some(recorder) = &mut self.recorder else { return DisplayList::run_each(self, &offsets, 0) };
        recorder.push(Command::CallEach(offsets));
        recorder.forget_state();
        Ok(())
    }

    fn record(&mut self, record: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<Vec<Command>, Error> {
        let outer = self.recorder.replace(Box::new(Recorder::new(self.machine.device.clone())));
        let recorded = record(self);
        let recorder = std::mem::replace(&mut self.recorder, outer);
        recorded?;
        let (commands, mut errors) = recorder.ok_or(Error::ForeignObject("recording"))?.finish();
        if let Some(error) = errors.failure.or(errors.invalid.take_if(|_| self.is_strict)) {
            return Err(error);
        }
        self.machine.defer(errors.invalid.map_or(Ok(()), Err));
        Ok(commands)
    }
}
