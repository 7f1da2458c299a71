//! Keeps the scene's models in step with the playlist.

use std::sync::Arc;

use super::playlist::Playlist;
use super::scheduler::{Jobs, Loading};
use crate::viewer::scene::Scene;
use crate::viewer::scene::loaded_model::Subject;
use crate::viewer::view::state::State;
use crate::viewer::{Host, Message};
use crate::window::AppResult;

#[derive(Default)]
pub struct Files {
    pub playlist: Playlist,
    /// For each of the scene's models that has been asked for, its load until that ends.
    pub loading: Vec<Option<Arc<Loading>>>,
    /// Why what is on screen is not what was asked for.
    pub failure: Option<String>,
    /// A load that the user did not ask for must be sound to replace the model.
    is_automatic: bool,
    /// The first model is shown as the host's view has it, and any other is framed afresh.
    has_staged: bool,
}

impl Files {
    /// Has the next [`start_loads`](Self::start_loads) load the playlist's current file, and any others on show.
    pub fn reload(&mut self, is_automatic: bool) {
        for loading in self.loading.drain(..).flatten() {
            loading.cancel();
        }
        (self.failure, self.is_automatic) = (None, is_automatic);
    }

    pub fn start_loads(&mut self, jobs: &Jobs, scene: &Scene) {
        let places = self.loading.len()..scene.state.models_shown();
        self.loading.extend(places.map(|place| self.playlist.ahead(place).map(|file| jobs.load(file))));
    }

    /// Puts a finished load on the stage, if it is still wanted and fit.
    pub fn arrive(
        &mut self,
        loading: &Arc<Loading>,
        outcome: AppResult<Arc<Subject>>,
        scene: &mut Scene,
        host: &dyn Host,
    ) {
        let is_this = |it: &Option<Arc<Loading>>| it.as_ref().is_some_and(|it| Arc::ptr_eq(it, loading));
        let Some(place) = self.loading.iter().position(is_this) else { return };
        self.loading[place] = None;
        let old = scene.model(place).filter(|old| old.file.path() == loading.file.path()).cloned();
        match outcome.and_then(|subject| self.accept(subject, old.as_deref(), host)) {
            Ok(subject) => {
                if place == 0 && std::mem::replace(&mut self.has_staged, true) {
                    adapt_view(&mut scene.state, &subject, old.as_deref());
                }
                scene.set_model(place, Some(subject));
            }
            Err(error) => {
                self.fail(error.to_string(), host);
                if old.is_none() {
                    scene.set_model(place, None);
                }
            }
        }
    }

    pub fn fail(&mut self, reason: String, host: &dyn Host) {
        // There is nothing left to refuse.
        let _ = host.report(Message::Failure(&reason));
        self.failure = Some(reason);
    }

    fn accept(&self, subject: Arc<Subject>, old: Option<&Subject>, host: &dyn Host) -> AppResult<Arc<Subject>> {
        if let Some(objection) = old.filter(|_| self.is_automatic).and_then(|old| subject.objection(old)) {
            return Err(format!("{objection}. Keeping the last version; R loads the new one anyway.").into());
        }
        host.report(Message::Loaded(&subject.file, subject.counts))?;
        host.report(Message::Warnings(&subject.warnings))?;
        Ok(subject)
    }
}

/// `old` is the version of the same file that was on screen.
fn adapt_view(state: &mut State, subject: &Subject, old: Option<&Subject>) {
    let (up, placement) = (state.up, |it: &Subject, up| it.frame().placement(it.model.origin(), up));
    match old {
        Some(old) if placement(old, up) == placement(subject, up) => {}
        Some(old) => state.take_camera().follow(placement(old, up), placement(subject, up)),
        None => {
            state.framing.get_or_insert(1.0);
            let hidden = Arc::make_mut(&mut state.hidden);
            (hidden.groups.solo, hidden.objects.solo, hidden.materials.solo) = (None, None, None);
        }
    }
}
