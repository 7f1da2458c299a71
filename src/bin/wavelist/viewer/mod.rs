//! The viewer: a model in a window, or in a PNG.

mod app;
mod camera;
mod stage;
mod subject;
mod view;

use std::path::Path;

use wavelist::image::Image;
use wavelist::window::{self, Headless};

use crate::args::ViewArgs;
use crate::terminal::{self, shown};
use crate::{info, output};
use app::Viewer;
use subject::Subject;
use view::View;

pub fn run(args: &ViewArgs) -> anyhow::Result<()> {
    anyhow::ensure!(args.files.len() == 1, "one file at a time, please");
    args.picture.output.as_deref().map(output::check_name).transpose()?;
    let subject = open(&args.files[0], args)?;
    let [width, height] = args.picture.resolution;
    let options = window::Options::new().size(width, height).title(format!("{} - wavelist", shown(&subject.path)));
    if let Some(path) = &args.picture.output {
        return output::save(&picture(&subject, args, &options)?, path);
    }
    match window::run(&options, |_, _| Ok(Viewer::new(View::new(&subject, args)))) {
        Err(no_display @ window::Error::NoDisplay(_)) => {
            terminal::note(no_display);
            let path = output::save_new(&picture(&subject, args, &options)?, &subject.path)?;
            terminal::print(format_args!("Drew the model to {} instead of a window.", shown(&path)))
        }
        closed => Ok(closed?),
    }
}

fn open(path: &Path, args: &ViewArgs) -> anyhow::Result<Subject> {
    let subject = Subject::new(path, args.load.load(path)?);
    terminal::print(info::summary(path, &subject.loaded))?;
    args.load.report(&subject.warnings())?;
    Ok(subject)
}

fn picture(subject: &Subject, args: &ViewArgs, options: &window::Options) -> anyhow::Result<Image> {
    let mut headless = Headless::new(options)?;
    let mut view = View::new(subject, args);
    view.reset_camera(args.picture.resolution);
    view.draw(headless.gl(), args.picture.resolution)?;
    Ok(headless.picture()?)
}
