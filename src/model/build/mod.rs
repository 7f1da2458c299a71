//! Making models and materials in a program. Each is checked once, at the end.

mod material;
mod model;

pub use material::MaterialBuilder;
pub use model::ModelBuilder;

use super::Name;

/// Why a model or a material could not be made or changed. It displays as the first fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BuildError(pub(super) String);

pub(super) fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), BuildError> {
    if holds { Ok(()) } else { Err(BuildError(fault())) }
}

/// Fails for the name of an object or a material that would read back from a file as another.
fn check_name(noun: &str, name: &Name) -> Result<(), BuildError> {
    let text = String::from_utf8_lossy(name.as_bytes());
    let is_blank = |character: char| character.is_whitespace() || character == '\u{feff}';
    let fault = if text.is_empty() || text == "(null)" {
        "stands for none in a file"
    } else if text.contains(char::is_control) {
        "holds a control character"
    } else if text.trim_matches(is_blank) != text {
        "starts or ends with a blank"
    } else if text.split(' ').any(|word| word == "#") {
        "holds a # that would start a comment"
    } else {
        return Ok(());
    };
    Err(BuildError(format!("the {noun} name '{name}' {fault}")))
}

pub(super) fn check_group_name(name: &Name) -> Result<(), BuildError> {
    check_name("group", name)?;
    let is_word = !name.as_bytes().contains(&b' ') && !name.as_bytes().starts_with(b"#");
    require(is_word, || format!("the group name '{name}' must be one word, with no # in front"))
}
