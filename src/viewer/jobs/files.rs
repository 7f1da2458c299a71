//! The files to step through, and the loads that keep the scene's models in step with them.

use std::sync::Arc;

use super::scheduler::{Loading, Scheduler};
use crate::source::File;
use crate::viewer::scene::Scene;
use crate::viewer::scene::loaded_model::LoadedModel;
use crate::viewer::view::state::State;
use crate::viewer::{Host, Message};
use crate::window::AppResult;

/// The playlist, and the loads that are under way for it.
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
    has_shown_a_model: bool,
}

impl Files {
    /// Has the next [`start_loads`](Self::start_loads) load the playlist's current file, and any others on show.
    pub fn reload(&mut self, is_automatic: bool) {
        for loading in self.loading.drain(..).flatten() {
            loading.cancel();
        }
        (self.failure, self.is_automatic) = (None, is_automatic);
    }

    /// Puts a file after the current one, and has it loaded.
    pub fn set_second(&mut self, file: File) {
        let Playlist { files, place, is_alone } = &mut self.playlist;
        files.insert((*place + 1).min(files.len()), file);
        *is_alone = false;
        for loading in self.loading.drain(self.loading.len().min(1)..).flatten() {
            loading.cancel();
        }
        (self.failure, self.is_automatic) = (None, false);
    }

    pub fn start_loads(&mut self, jobs: &Scheduler, scene: &Scene) {
        let places = self.loading.len()..scene.state.files_shown().max(1);
        self.loading.extend(places.map(|place| self.playlist.ahead(place).map(|file| jobs.load(file))));
    }

    /// Puts a finished load in the scene, if it is still wanted and fit.
    pub fn arrive(
        &mut self,
        loading: &Arc<Loading>,
        outcome: AppResult<Arc<LoadedModel>>,
        scene: &mut Scene,
        host: &dyn Host,
    ) {
        let is_this = |it: &Option<Arc<Loading>>| it.as_ref().is_some_and(|it| Arc::ptr_eq(it, loading));
        let Some(place) = self.loading.iter().position(is_this) else { return };
        self.loading[place] = None;
        let old = scene.of_file(place).filter(|old| old.file.path() == loading.file.path()).cloned();
        match outcome.and_then(|loaded| self.accept(loaded, old.as_deref(), host)) {
            Ok(loaded) => {
                if place == 0 && std::mem::replace(&mut self.has_shown_a_model, true) {
                    adapt_view(&mut scene.state, &loaded, old.as_deref());
                }
                // A link names the axis of its own file, which need not suit the next.
                if place == 0 && host.is_embedded() {
                    scene.state.chosen_up.take_if(|up| *up == loaded.usual_up);
                }
                scene.set_model(place, Some(loaded));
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

    fn accept(
        &self,
        loaded: Arc<LoadedModel>,
        old: Option<&LoadedModel>,
        host: &dyn Host,
    ) -> AppResult<Arc<LoadedModel>> {
        if let Some(suspected_fault) = old.filter(|_| self.is_automatic).and_then(|old| loaded.suspected_fault(old)) {
            return Err(format!("{suspected_fault}. Keeping the last version; R loads the new one anyway.").into());
        }
        host.report(Message::Loaded(&loaded.file, loaded.counts))?;
        host.report(Message::Warnings(&loaded.warnings))?;
        Ok(loaded)
    }
}

/// `old` is the version of the same file that was on screen.
fn adapt_view(state: &mut State, loaded: &LoadedModel, old: Option<&LoadedModel>) {
    let (up, placement) = (state.up, |it: &LoadedModel, up| it.framing_box().placement(it.model.origin(), up));
    match old {
        Some(old) if placement(old, up) == placement(loaded, up) => {}
        Some(old) => state.take_camera().follow(placement(old, up), placement(loaded, up)),
        None => {
            state.framing.get_or_insert(1.0);
            state.make_home();
            if let Some(section) = &mut state.section {
                section.level = None;
            }
            let hidden = Arc::make_mut(&mut state.hidden);
            (hidden.groups.solo, hidden.objects.solo, hidden.materials.solo) = (None, None, None);
        }
    }
}

#[derive(Debug, Default)]
pub struct Playlist {
    pub files: Vec<File>,
    pub place: usize,
    /// The current file was opened by itself, and its folder has yet to be listed.
    pub is_alone: bool,
}

impl Playlist {
    /// Adds files at the end, and moves to the first of them.
    pub fn add(&mut self, added: Vec<File>) {
        self.files.retain(|file| added.iter().all(|it| it.path() != file.path()));
        (self.place, self.is_alone) = (self.files.len(), added.len() == 1 && added[0].is_on_disk());
        self.files.extend(added);
    }

    /// Puts the other models of its folder round a file that was opened by itself.
    pub fn add_neighbours(&mut self) {
        let Some(file) = std::mem::take(&mut self.is_alone).then(|| self.files[self.place].clone()) else { return };
        let neighbours = file.folder().models().unwrap_or_default();
        if let Some(place) = neighbours.iter().position(|it| it.path().file_name() == file.path().file_name()) {
            self.add(neighbours);
            (self.place, self.is_alone) = (self.place + place, false);
        }
    }

    pub fn step(&mut self, by: isize) {
        self.place = (self.place as isize + by).rem_euclid(self.files.len().max(1) as isize) as usize;
    }

    /// The file this many after the current one, going round, if there are enough.
    pub fn ahead(&self, by: usize) -> Option<&File> {
        (by < self.files.len()).then(|| &self.files[(self.place + by) % self.files.len()])
    }
}
