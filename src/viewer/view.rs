//! How a host says what is to be shown.

use super::Setting;
use super::state::State;
use crate::text::printable;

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
        self.values.retain(|(earlier, _)| setting.repeats || *earlier != name);
        self.values.push((setting.name, value.into()));
        Ok(self)
    }

    /// If it is a comparison, makes that one between two files, on each side that has not been set.
    pub fn compare_two_files(&mut self) {
        for (name, side) in [("left", "file"), ("right", "second")] {
            if self.state().comparison().is_some() && self.values_of(name).next().is_none() {
                self.values.push((name, side.into()));
            }
        }
    }

    /// How many models it shows at once.
    pub fn models_shown(&self) -> usize {
        self.state().models_shown()
    }

    pub(super) fn state(&self) -> State {
        let mut state = State::default();
        for setting in Setting::all() {
            for value in setting.default.into_iter().chain(self.values_of(setting.name)) {
                (setting.apply)(&mut state, value).expect("each value was checked when it was set");
            }
        }
        state.make_home();
        state
    }

    fn values_of(&self, name: &str) -> impl Iterator<Item = &str> {
        self.values.iter().filter(move |(known, _)| *known == name).map(|(_, value)| value.as_str())
    }
}
