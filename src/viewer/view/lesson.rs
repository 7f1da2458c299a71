//! The steps of the lesson on shading. They are read from its page of the manual, so the two cannot differ.

use super::values::Parsed;

const PAGE: &str = include_str!("../../../docs/lesson.md");

/// The command line that each step begins with, less its flags.
const COMMAND: &str = "wavelist media/ball.obj";

pub struct Step {
    pub title: &'static str,
    flags: &'static str,
    body: &'static str,
}

pub fn step_count() -> usize {
    PAGE.matches("\n## ").count()
}

/// Reads the number of a step.
pub fn step(text: &str) -> Parsed<usize> {
    let number = text.trim().parse().ok().filter(|number| (1..=step_count()).contains(number));
    number.ok_or_else(|| format!("expected a step from 1 to {}", step_count()))
}

impl Step {
    /// They count from 1.
    pub fn numbered(number: usize) -> Self {
        let text = PAGE.split("\n## ").nth(number).unwrap_or_default();
        let (title, rest) = text.split_once(COMMAND).unwrap_or_default();
        let (flags, body) = rest.split_once('\n').unwrap_or_default();
        Self { title: title.trim(), flags, body }
    }

    /// Each name with its value.
    pub fn settings(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.flags.split(" --").skip(1).map(|flag| flag.trim().split_once(' ').unwrap_or((flag.trim(), "true")))
    }

    pub fn sets(&self, name: &str) -> bool {
        self.settings().any(|setting| setting.0 == name)
    }

    /// Its text, without Markdown's marks.
    pub fn paragraphs(&self) -> Vec<String> {
        let lines: Vec<&str> = self.body.lines().collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        paragraphs.map(|lines| lines.join(" ").replace(['*', '`'], "")).collect()
    }
}
