//! Keeps the scene's models in step with the playlist and the disk.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use wavelist::obj::LoadError;

use super::jobs::{Done, Jobs, Loading};
use super::playlist::Playlist;
use super::scene::Scene;
use super::state::Look;
use super::subject::Subject;
use super::watch::{Watch, objection};
use crate::args::LoadArgs;
use crate::{info, terminal};

pub struct Files {
    pub playlist: Playlist,
    /// For the first and the second model.
    pub loading: [Option<Arc<Loading>>; 2],
    /// Why what is on screen is not what was asked for.
    pub failure: Option<String>,
    args: LoadArgs,
    watch: Option<Watch>,
    has_asked_for_second: bool,
    /// A load that the user did not ask for must be sound to replace the model.
    is_automatic: bool,
}

impl Files {
    pub fn new(playlist: Playlist, args: LoadArgs, watches: bool, jobs: &Jobs) -> notify::Result<Self> {
        let report = jobs.reporter();
        let watch = watches.then(|| Watch::new(move |event| report(Done::FileChanged(event)))).transpose()?;
        let loading = [None, None];
        Ok(Self { playlist, loading, failure: None, args, watch, has_asked_for_second: false, is_automatic: false })
    }

    /// Starts to load the playlist's current file.
    pub fn open(&mut self, jobs: &Jobs, scene: &Scene) {
        self.loading.iter_mut().filter_map(Option::take).for_each(|loading| loading.cancel());
        self.loading[0] = self.playlist.current().map(|path| jobs.load(path, self.args));
        (self.failure, self.has_asked_for_second, self.is_automatic) = (None, false, false);
        self.follow(scene);
    }

    /// Starts the loads that are due, and says when to look again.
    pub fn poll(&mut self, jobs: &Jobs, scene: &Scene, now: Instant) -> Option<Instant> {
        if let Some(watch) = self.watch.as_mut().filter(|watch| watch.due().is_some_and(|due| due <= now)) {
            watch.clear();
            self.open(jobs, scene);
            self.is_automatic = true;
        }
        if scene.state.looks().contains(&Look::Second) && !std::mem::replace(&mut self.has_asked_for_second, true) {
            self.loading[1] = self.playlist.second().map(|path| jobs.load(path, self.args));
        }
        self.watch.as_ref()?.due()
    }

    pub fn note_change(&mut self, event: notify::Event) {
        if let Some(watch) = &mut self.watch {
            watch.note(event, Instant::now());
        }
    }

    /// Puts a finished load on the stage, if it is still wanted and fit.
    ///
    /// It fails only if there will never be anything to show: the one file is bad, and is not being watched.
    pub fn arrive(
        &mut self,
        loading: &Arc<Loading>,
        outcome: Result<Arc<Subject>, LoadError>,
        scene: &mut Scene,
        is_only_file: bool,
    ) -> anyhow::Result<()> {
        let Some(slot) = self.loading.iter().position(|it| it.as_ref().is_some_and(|it| Arc::ptr_eq(it, loading)))
        else {
            return Ok(());
        };
        self.loading[slot] = None;
        let old = [&scene.first, &scene.second][slot].clone().filter(|old| old.path == loading.path);
        match self.accept(outcome, old.as_deref()) {
            Ok(subject) => stage(scene, slot, subject, old.as_deref()),
            Err(error) if is_only_file && scene.first.is_none() && self.watch.is_none() => return Err(error),
            Err(error) => {
                terminal::error(&error);
                self.failure = Some(format!("{error:#}"));
                if old.is_none() {
                    *[&mut scene.first, &mut scene.second][slot] = None;
                    scene.picks.clear();
                }
            }
        }
        self.follow(scene);
        Ok(())
    }

    fn accept(&self, outcome: Result<Arc<Subject>, LoadError>, old: Option<&Subject>) -> anyhow::Result<Arc<Subject>> {
        let subject = outcome?;
        if let Some(objection) = old.filter(|_| self.is_automatic).and_then(|old| objection(old, &subject)) {
            anyhow::bail!("{objection}. Keeping the last version; R loads the new one anyway.");
        }
        terminal::print(info::summary(&subject.path, subject.counts))?;
        self.args.report(&subject.warnings)?;
        Ok(subject)
    }

    fn follow(&mut self, scene: &Scene) {
        let Some(watch) = &mut self.watch else { return };
        let subjects: Vec<&Subject> = scene.first.iter().chain(&scene.second).map(Arc::as_ref).collect();
        let second: Option<&Path> = self.playlist.second().filter(|_| self.has_asked_for_second);
        if let Err(error) = watch.follow(self.playlist.current().into_iter().chain(second), &subjects) {
            self.failure = Some(format!("cannot watch for changes: {error}"));
        }
    }
}

/// `old` is the version of the same file that was on screen.
fn stage(scene: &mut Scene, slot: usize, subject: Arc<Subject>, old: Option<&Subject>) {
    scene.picks.clear();
    if slot == 1 {
        scene.second = Some(subject);
        return;
    }
    let state = &mut scene.state;
    match old {
        Some(old) => {
            let up = state.up;
            state.take_camera().follow(old.placement(up), subject.placement(up));
        }
        None => {
            state.framing.get_or_insert(1.0);
            let hidden = Arc::make_mut(&mut state.hidden);
            (hidden.solo_group, hidden.solo_material) = (None, None);
        }
    }
    scene.first = Some(subject);
}
