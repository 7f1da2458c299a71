//! Selection and feedback.

use crate::legacy::capture::{Capture, NameChange, Selection};
use crate::legacy::{Captured, Context, Error, HitRecord, RenderMode, Token};

/// # Selection and feedback
impl Context {
    /// Runs `draw` without drawing, and says under which names something was in view. There is no buffer to overflow.
    ///
    /// With [`pick_matrix`](Self::pick_matrix) before the projection, that is what lies under the pointer.
    #[doc(alias = "glRenderMode", alias = "glSelectBuffer", alias = "GL_SELECT")]
    pub fn select(&mut self, draw: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<Vec<HitRecord>, Error> {
        let captured = self.capture(RenderMode::Select, draw)?;
        Ok(if let Captured::Hits(hits) = captured { hits } else { Vec::new() })
    }

    /// Runs `draw` without drawing, and gives its primitives as they are after lighting, clipping and culling.
    #[doc(alias = "glRenderMode", alias = "glFeedbackBuffer", alias = "GL_FEEDBACK")]
    pub fn feedback(&mut self, draw: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<Vec<Token>, Error> {
        let captured = self.capture(RenderMode::Feedback, draw)?;
        Ok(if let Captured::Tokens(tokens) = captured { tokens } else { Vec::new() })
    }

    /// Chooses where primitives go from now on, as C does, and gives what the last mode took.
    #[doc(alias = "glRenderMode")]
    pub fn render_mode(&mut self, mode: RenderMode) -> Captured {
        self.machine.draw_pending();
        let new = match mode {
            RenderMode::Render => None,
            RenderMode::Select => Some(Capture::Select(Selection::default())),
            RenderMode::Feedback => Some(Capture::Feedback(Vec::new())),
        };
        match std::mem::replace(&mut self.machine.capture, new) {
            None => Captured::Nothing,
            Some(Capture::Select(selection)) => Captured::Hits(selection.finish()),
            Some(Capture::Feedback(tokens)) => Captured::Tokens(tokens),
        }
    }

    fn capture(
        &mut self,
        mode: RenderMode,
        draw: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<Captured, Error> {
        self.machine.draw_pending();
        let (outer, recorder) = (self.machine.capture.take(), self.recorder.take());
        self.render_mode(mode);
        let drawn = draw(self);
        let captured = self.render_mode(RenderMode::Render);
        (self.machine.capture, self.recorder) = (outer, recorder);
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
