//! What the user can set, as plain data that needs no window, GL or file.
//!
//! `state` is the data, which settings, keys, the mouse and the panels all change. `settings` is the one table of its
//! names, from which the program makes its flags and the page its links. A [`View`] is the values given for those.

pub mod camera;
pub mod choices;
pub mod hidden;
pub mod lesson;
pub mod panes;
pub mod section;
pub mod settings;
pub mod side;
pub mod state;
pub mod values;

use super::Setting;
use crate::text::printable;
use state::State;

/// The camera, the shading and all else that the viewer starts with, as named [`Setting`]s.
///
/// The names and values are those of the `wavelist` program's flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    values: Vec<(&'static str, String)>,
}

/// A name that is no setting, or a value that it does not take. It displays as what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

impl View {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one setting. The order of different settings does not matter.
    pub fn set(&mut self, name: &str, value: &str) -> Result<&mut Self, SettingError> {
        let setting = Setting::all().find(|setting| setting.name == name);
        let setting = setting.ok_or_else(|| SettingError(format!("there is no setting '{}'", printable(name))))?;
        (setting.apply)(&mut Self::new().state(), value).map_err(SettingError)?;
        if !setting.repeats {
            self.values.retain(|(earlier, _)| *earlier != name);
        }
        self.values.push((setting.name, value.into()));
        Ok(self)
    }

    /// If it is a comparison, makes that one between two files, on each side that has not been set.
    pub fn compare_two_files(&mut self) {
        for (name, side) in [("left", "file"), ("right", "second")] {
            let is_set = self.values_of(name).chain(self.values_of("panes")).next().is_some();
            if self.state().comparison().is_some() && !is_set {
                self.values.push((name, side.into()));
            }
        }
    }

    /// How many files it shows at once. A step of the lesson needs none.
    pub fn models_shown(&self) -> usize {
        self.state().files_shown()
    }

    /// How many frames its [`Film`](super::Film) has.
    pub fn frames(&self) -> u32 {
        self.state().turntable.unwrap_or(1)
    }

    /// The names and values that have been set. Setting them on a new view gives this one.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|(name, value)| (*name, value.as_str()))
    }

    pub(super) fn of_step(number: usize) -> Self {
        Self { values: vec![("lesson", number.to_string())] }
    }

    /// Only what differs from the defaults is set.
    pub(super) fn of(state: &State) -> Self {
        let values = Setting::all().flat_map(|setting| {
            let default = setting.default.or(setting.value_name.is_none().then_some("false"));
            let values = (setting.read)(state).into_iter().filter(move |value| Some(value.as_str()) != default);
            values.map(move |value| (setting.name, value))
        });
        Self { values: values.collect() }
    }

    pub(super) fn state(&self) -> State {
        let mut state = State::default();
        state.up = choices::Axis::Y;
        apply(&mut state, |setting| Vec::from_iter(setting.default));
        state.make_default_home();
        // By itself, the number of a step stands for all its settings.
        let step = if let [("lesson", number)] = &self.values[..] { lesson::step(number).ok() } else { None };
        let step = Vec::from_iter(step.into_iter().flat_map(|number| lesson::Step::numbered(number).settings()));
        apply(&mut state, |setting| {
            let of_step = step.iter().filter(|(name, _)| *name == setting.name).map(|(_, value)| *value);
            of_step.chain(self.values_of(setting.name)).collect()
        });
        state.make_home();
        state
    }

    fn values_of(&self, name: &str) -> impl Iterator<Item = &str> {
        self.values.iter().filter(move |(known, _)| *known == name).map(|(_, value)| value.as_str())
    }
}

/// Settings take effect in the order of their table.
fn apply<'v>(state: &mut State, values_of: impl Fn(&Setting) -> Vec<&'v str>) {
    for setting in Setting::all() {
        for value in values_of(&setting) {
            (setting.apply)(state, value).expect("each value was checked when it was set");
        }
    }
}
