//! Lists and textures by number, as C has them.

use std::ops::RangeInclusive;

use crate::legacy::error::{allow, ensure};
use crate::legacy::list::{Command, ListBase, run_commands};
use crate::legacy::recorder::Recorder;
use crate::legacy::{Context, DisplayList, Error, ListMode, Texture, TextureTarget};

/// # Lists and textures by number
///
/// These are OpenGL's calls as C makes them. A number keeps its object alive until it is deleted, and leads to the same
/// handle that Rust uses, so the two halves of a program can share one.
impl Context {
    /// The list with this number, if one has been recorded.
    #[inline]
    pub fn numbered_list(&self, number: u32) -> Option<DisplayList> {
        self.machine.numbers.borrow().lists.get(number)
    }

    /// Gives a list a new number, for `glCallList`. It is 0 if the list is another context's.
    pub fn number_list(&mut self, list: &DisplayList) -> u32 {
        let owned = self.accept(list.check_owner(self.device()));
        let Some(number) = owned.and_then(|()| self.reserve_lists(1)) else { return 0 };
        self.machine.numbers.borrow_mut().lists.get_or_insert(number, || list.clone());
        number
    }

    /// The first of so many new numbers in a row.
    #[doc(alias = "glGenLists")]
    pub fn reserve_lists(&mut self, count: u32) -> Option<u32> {
        self.machine.numbers.borrow_mut().lists.reserve(count)
    }

    /// Whether a number is reserved or has a list.
    #[doc(alias = "glIsList")]
    pub fn is_list(&self, number: u32) -> bool {
        self.machine.numbers.borrow().lists.is_used(number)
    }

    /// Frees numbers of lists.
    #[doc(alias = "glDeleteLists")]
    pub fn delete_lists(&mut self, numbers: RangeInclusive<u32>) {
        self.machine.numbers.borrow_mut().lists.remove(numbers);
    }

    /// Records the calls up to [`close_list`](Self::close_list), as the list with this number.
    #[doc(alias = "glNewList")]
    pub fn open_list(&mut self, number: u32, mode: ListMode) -> Result<(), Error> {
        ensure(number != 0, "no list has the number 0")?;
        allow(self.recorder.is_none(), "a list is being recorded already")?;
        self.recorder = Some(Box::new(Recorder::new(self.device().clone(), Some((number, mode)))));
        Ok(())
    }

    /// The number and the mode of the list that is open.
    #[doc(alias = "GL_LIST_INDEX", alias = "GL_LIST_MODE")]
    pub fn opened_list(&self) -> Option<(u32, ListMode)> {
        self.recorder.as_ref()?.opened
    }

    /// Ends the list that is open. Only now does it replace the one that had its number.
    #[doc(alias = "glEndList")]
    pub fn close_list(&mut self) -> Result<(), Error> {
        self.catch_up();
        let (number, _) = self.opened_list().ok_or(Error::InvalidOperation("no list is open"))?;
        let Some(mut recorder) = self.recorder.take() else { return Ok(()) };
        let mut commands = std::mem::take(&mut recorder.executed);
        commands.extend(recorder.take_commands());
        let empty = || DisplayList::new(&self.machine.device, Vec::new());
        let list = self.machine.numbers.borrow_mut().lists.get_or_insert(number, empty);
        list.replace(commands).and(recorder.errors.failure.map_or(Ok(()), Err))
    }

    /// In [`ListMode::CompileAndExecute`], runs what has been recorded since this was last called.
    ///
    /// It is due before a query or any other call that is not recorded. Waiting until then lets blocks merge.
    #[inline]
    pub fn catch_up(&mut self) {
        let is_executed = |it: &mut Box<Recorder>| matches!(it.opened, Some((_, ListMode::CompileAndExecute)));
        if let Some(mut recorder) = self.recorder.take_if(is_executed) {
            let commands = recorder.take_commands();
            let outcome = run_commands(self, &commands, 0);
            self.machine.defer(outcome);
            recorder.executed.extend(commands);
            self.recorder = Some(recorder);
        }
    }

    /// Runs the list that has this number at the time, if any has.
    #[doc(alias = "glCallList")]
    #[inline]
    pub fn call_list_number(&mut self, number: u32) -> Result<(), Error> {
        self.call(Command::CallNumber(number))
    }

    /// Has [`call_lists`](Self::call_lists) add its offsets to this number, wrapping at 2³².
    #[doc(alias = "glListBase")]
    pub fn list_base_number(&mut self, number: u32) {
        self.run(move |machine| machine.state.list_base = ListBase::Number(number));
    }

    /// The texture with this number, if that has been bound.
    #[doc(alias = "glIsTexture")]
    pub fn numbered_texture(&self, number: u32) -> Option<Texture> {
        self.machine.numbers.borrow().textures.get(number)
    }

    /// A texture's number, for `glBindTexture`. One that has none is given one, unless it is another context's.
    pub fn number_texture(&mut self, texture: &Texture) -> u32 {
        if texture.number() == 0
            && self.accept(texture.check_owner(self.device())).is_some()
            && let Some(number) = self.reserve_textures(1)
        {
            texture.set_number(number);
            self.machine.numbers.borrow_mut().textures.get_or_insert(number, || texture.clone());
        }
        texture.number()
    }

    /// The first of so many new numbers in a row.
    #[doc(alias = "glGenTextures")]
    pub fn reserve_textures(&mut self, count: u32) -> Option<u32> {
        self.machine.numbers.borrow_mut().textures.reserve(count)
    }

    /// Binds the texture that has this number at the time, and makes one if none has. 0 is the default texture.
    #[doc(alias = "glBindTexture")]
    pub fn bind_texture_number(&mut self, target: TextureTarget, number: u32) {
        if number == 0 {
            return self.bind_default_texture(target);
        }
        self.attempt(move |machine| {
            let texture = machine.numbers.borrow_mut().textures.get_or_insert(number, || {
                let texture = Texture::new(&machine.device, target);
                texture.set_number(number);
                texture
            });
            allow(texture.target() == target, "the texture is of another target")?;
            machine.set(|state| &mut state.unit_mut().bound[target as usize], Some(texture));
            Ok(())
        });
        self.forget_state();
    }

    /// Frees a texture's number. Where this context has it bound, the default texture takes its place.
    #[doc(alias = "glDeleteTextures")]
    pub fn delete_texture(&mut self, number: u32) {
        self.machine.draw_pending();
        for texture in self.machine.numbers.borrow_mut().textures.remove(number..=number) {
            texture.set_number(0);
            for bound in self.machine.state.texturing.units.iter_mut().flat_map(|unit| &mut unit.bound) {
                bound.take_if(|bound| *bound == texture);
            }
        }
    }

    /// Sets the priority of the texture that has this number at the time.
    #[doc(alias = "glPrioritizeTextures")]
    pub fn prioritize_texture(&mut self, number: u32, priority: f32) {
        self.run(move |machine| {
            if let Some(texture) = machine.numbers.borrow().textures.get(number) {
                texture.set_parameters(texture.parameters().with(crate::legacy::TexParam::Priority(priority)));
            }
        });
    }
}
