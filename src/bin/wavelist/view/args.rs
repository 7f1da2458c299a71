//! The viewer's flags: the desktop's own, and one for each of the library's settings.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};
use wavelist::viewer::{Setting, View};

use crate::args::{LoadArgs, PictureArgs};

#[derive(clap::Args)]
pub struct ViewArgs {
    /// OBJ, STL, PLY or glTF files (also with .gz, or - for standard input), zips or folders; PageUp and PageDown step through several
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Reload when the model, its materials or its textures change
    #[arg(long, conflicts_with = "output")]
    pub watch: bool,
    #[command(flatten)]
    pub load: LoadArgs,
    #[command(flatten)]
    settings: Settings,
}

impl ViewArgs {
    /// Whatever the files are.
    pub fn settings(&self) -> &View {
        &self.settings.0
    }

    pub fn view(&self) -> View {
        let mut view = self.settings.0.clone();
        if self.files.len() == 2 {
            view.compare_two_files();
        }
        view
    }
}

struct Settings(View);

impl clap::Args for Settings {
    fn augment_args(command: Command) -> Command {
        command.args(Setting::all().map(flag)).mut_arg("no-background", |flag| flag.conflicts_with("background"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Settings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut settings = Self(View::new());
        settings.update_from_arg_matches(matches).map(|()| settings)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let names = Setting::all().map(|setting| setting.name);
        for name in names.filter(|name| matches.value_source(name) == Some(ValueSource::CommandLine)) {
            for value in matches.get_raw(name).into_iter().flatten() {
                let set = self.0.set(name, &value.to_string_lossy());
                set.map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))?;
            }
        }
        Ok(())
    }
}

fn flag(setting: Setting) -> Arg {
    let flag = Arg::new(setting.name).long(setting.name).help(setting.help).help_heading(setting.heading);
    let Some(value_name) = setting.value_name else { return flag.action(ArgAction::SetTrue) };
    let flag = flag.value_name(value_name).default_value(setting.default).value_parser(Checked(setting));
    // Angles and axes may be negative. A name could be anything, so there a hyphen must start the next flag.
    if setting.repeats { flag.action(ArgAction::Append) } else { flag.allow_hyphen_values(true) }
}

/// Has the library check a value, and tells help and completions its choices.
#[derive(Clone)]
struct Checked(Setting);

impl TypedValueParser for Checked {
    type Value = String;

    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        let name = self.0.name;
        let check = move |value: String| View::new().set(name, &value).map(drop).map(|()| value);
        StringValueParser::new().try_map(check).parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let choices = Some(self.0.choices()).filter(|choices| !choices.is_empty())?;
        let value = |(name, help): (_, &'static str)| match help {
            "" => PossibleValue::new(name),
            _ => PossibleValue::new(name).help(help),
        };
        Some(Box::new(choices.into_iter().map(value)))
    }
}
