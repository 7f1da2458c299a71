//! Selection and feedback.

use crate::legacy::capture::{Capture, NameChange, Selection};
use crate::legacy::{Context, Error, HitRecord, Token};

/// # Selection and feedback
impl Context {
    /// Runs `draw` without drawing, and says under which names something was in view. There is no buffer to overflow.
    ///
    /// With [`pick_matrix`](Self::pick_matrix) before the projection, that is what lies under the pointer.
    #[doc(alias = "glRenderMode", alias = "glSelectBuffer", alias = "GL_SELECT")]
    pub fn select(&mut self, draw: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<Vec<HitRecord>, Error> {
        let captured = self.capture(Capture::Select(Selection::default()), draw)?;
        Ok(if let Some(Capture::Select(selection)) = captured { selection.finish() } else { Vec::new() })
    }

    /// Runs `draw` without drawing, and gives its primitives as they are after lighting, clipping and culling.
    #[doc(alias = "glRenderMode", alias = "glFeedbackBuffer", alias = "GL_FEEDBACK")]
    pub fn feedback(&mut self, draw: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<Vec<Token>, Error> {
        let captured = self.capture(Capture::Feedback(Vec::new()), draw)?;
        Ok(if let Some(Capture::Feedback(tokens)) = captured { tokens } else { Vec::new() })
    }

    fn capture(
        &mut self,
        new: Capture,
        draw: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Option<Capture>, Error> {
        self.machine.draw_pending();
        let (outer, recorder) = (self.machine.capture.replace(new), self.recorder.take());
        let drawn = draw(self);
        self.machine.draw_pending();
        self.recorder = recorder;
        let captured = std::mem::replace(&mut self.machine.capture, outer);
        drawn.map(|()| captured)
    }

    /// Empties the name stack. Like the three calls below, it does nothing outside [`select`](Self::select).
    #[doc(alias = "glInitNames")]
    pub fn init_names(&mut self) {
        self.attempt(|machine| machine.change_names(NameChange::Clear));
    }

    /// Puts a name on the stack.
    #[doc(alias = "glPushName")]
    pub fn push_name(&mut self, name: u32) {
        self.attempt(move |machine| machine.change_names(NameChange::Push(name)));
    }

    /// Takes the top name off.
    #[doc(alias = "glPopName")]
    pub fn pop_name(&mut self) {
        self.attempt(|machine| machine.change_names(NameChange::Pop));
    }

    /// Replaces the top name.
    #[doc(alias = "glLoadName")]
    pub fn load_name(&mut self, name: u32) {
        self.attempt(move |machine| machine.change_names(NameChange::Load(name)));
    }

    /// Puts a marker among the tokens of [`feedback`](Self::feedback).
    #[doc(alias = "glPassThrough")]
    pub fn pass_through(&mut self, value: f32) {
        self.run(move |machine| machine.feed_back(Token::PassThrough(value)));
    }
}
