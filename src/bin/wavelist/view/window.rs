//! The viewer in a desktop window, which takes dropped files and may watch the disk.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use wavelist::legacy::Context;
use wavelist::source::File;
use wavelist::viewer::Viewer;
use wavelist::window::{App, AppResult, Event, Window};

use super::ViewArgs;
use super::host::{DesktopHost, models_at};
use super::watch::Watch;

pub struct DesktopViewer {
    viewer: Viewer,
    host: Arc<DesktopHost>,
    watch: Option<Watch>,
}

impl DesktopViewer {
    pub fn new(host: Arc<DesktopHost>, args: &ViewArgs, files: Vec<File>, window: &Window) -> AppResult<Self> {
        host.has_window.store(true, Relaxed);
        let mut viewer = Viewer::new(host.clone(), &args.view(), window);
        viewer.open(files);
        Ok(Self { viewer, host, watch: args.watch.then(|| Watch::new(window.waker())).transpose()? })
    }
}

impl App for DesktopViewer {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        self.viewer.draw(gl, window)
    }

    fn overlay(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        self.viewer.overlay(gl, window)
    }

    fn event(&mut self, event: Event, gl: &mut Context, window: &mut Window) -> AppResult {
        if let Event::FileDropped(path) = &event {
            match models_at(path) {
                Ok(files) => self.viewer.open(files),
                Err(error) => self.viewer.alert(&format!("{error:#}")),
            }
        }
        let Some(watch) = self.watch.as_mut().filter(|_| !matches!(event, Event::MouseMove(_))) else {
            return self.viewer.event(event, gl, window);
        };
        for change in watch.changes.try_iter() {
            match change {
                Ok(()) => self.viewer.refresh(),
                Err(error) => self.viewer.alert(&format!("cannot watch for changes: {error}")),
            }
        }
        self.viewer.event(event, gl, window)?;
        watch.follow(self.viewer.paths().collect(), self.host.has_warnings.load(Relaxed));
        Ok(())
    }
}
