//! The viewer, with the page kept informed of its view.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use wasm_bindgen::prelude::*;
use wavelist::legacy::Context;
use wavelist::model::printable;
use wavelist::obj::Loader;
use wavelist::source::File;
use wavelist::viewer::{Setting, View, Viewer};
use wavelist::window::{App, AppResult, Event, Window};

use crate::files;
use crate::host::BrowserHost;
use crate::worker::Worker;

pub struct EmbeddedViewer {
    viewer: Viewer,
    host: Arc<BrowserHost>,
    /// What the page knows.
    told: Option<(File, View)>,
    /// The model that the worker has asked for, between two events.
    wanted: Rc<Cell<Option<File>>>,
}

impl EmbeddedViewer {
    pub fn new(worker: Worker, window: &Window) -> AppResult<Self> {
        let found = files::models(&worker)?;
        let paths = found.iter().map(|model| model.path().to_string_lossy().into_owned()).collect();
        let order = worker.arrange(paths, Setting::all().map(|setting| setting.name.into()).collect());
        let models: Vec<File> = order.into_iter().map(|place| found[place as usize].clone()).collect();
        let find = move |path: &str| found.iter().find(|model| model.path().to_string_lossy() == path).cloned();
        let (settings, first) = (worker.settings(), find(&worker.first()));
        let mut host = BrowserHost {
            worker,
            encoding: None,
            tolerance: Loader::DEFAULT_TOLERANCE,
            has_news: false.into(),
            used: Default::default(),
        };
        let mut view = View::new();
        for [name, value] in settings.as_chunks().0 {
            if let Err(error) = set(&mut host, &mut view, name, value) {
                host.worker.ignored(&format!("{}: {error}", printable(name)));
            }
        }
        if models.len() == 2 {
            view.compare_two_files();
        }
        let host = Arc::new(host);
        let reader = host.clone();
        let read = Closure::<dyn Fn(String) -> Result<Vec<u8>, JsError>>::new(move |path: String| reader.read(&path));
        host.worker.read_with(read.into_js_value());
        let wanted = Rc::new(Cell::new(None));
        let (asked, waker) = (wanted.clone(), window.waker());
        let go = Closure::<dyn Fn(String)>::new(move |path: String| {
            asked.set(find(&path));
            waker.wake();
        });
        host.worker.go_with(go.into_js_value());
        let mut viewer = Viewer::new(host.clone(), &view, window);
        viewer.open(models);
        if let Some(first) = &first {
            viewer.go_to(first);
        }
        Ok(Self { viewer, host, told: None, wanted })
    }

    fn inform_page(&mut self) {
        let now = self.viewer.file().map(|file| (file.clone(), self.viewer.view()));
        if let Some((file, view)) = now.as_ref().filter(|_| now != self.told) {
            let settings = view.values().flat_map(|(name, value)| [name.into(), value.into()]);
            self.host.worker.viewed(&file.path().to_string_lossy(), settings.collect());
        }
        self.told = now;
        if self.host.has_news.swap(false, Relaxed) {
            let named: Vec<&Path> = self.viewer.paths().collect();
            let used = self.host.files_used_by(&named);
            let text = |path: &Path| path.to_string_lossy().into_owned();
            self.host.worker.shown(
                named.iter().copied().map(text).collect(),
                used.iter().map(File::path).map(text).collect(),
                used.iter().filter(|file| file.is_outside()).map(ToString::to_string).collect(),
            );
        }
    }
}

fn set(host: &mut BrowserHost, view: &mut View, name: &str, value: &str) -> AppResult {
    match name {
        "encoding" => host.encoding = Some(value.parse()?),
        "tolerance" => host.tolerance = value.parse()?,
        _ => _ = view.set(name, value)?,
    }
    Ok(())
}

impl App for EmbeddedViewer {
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        self.viewer.draw(gl, window)
    }

    fn overlay(&mut self, gl: &mut Context, window: &mut Window) -> AppResult {
        self.viewer.overlay(gl, window).map(|()| self.inform_page())
    }

    fn event(&mut self, event: Event, gl: &mut Context, window: &mut Window) -> AppResult {
        if let Some(model) = self.wanted.take() {
            self.viewer.go_to(&model);
        }
        self.viewer.event(event, gl, window)
    }
}
