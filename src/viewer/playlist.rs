//! The files to step through.

use crate::source::File;

#[derive(Debug, Default)]
pub struct Playlist {
    pub files: Vec<File>,
    pub place: usize,
}

impl Playlist {
    /// Adds files at the end, and moves to the first of them.
    pub fn add(&mut self, added: Vec<File>) {
        self.files.retain(|file| added.iter().all(|it| it.path() != file.path()));
        self.place = self.files.len();
        self.files.extend(added);
    }

    pub fn step(&mut self, by: isize) {
        self.place = (self.place as isize + by).rem_euclid(self.files.len().max(1) as isize) as usize;
    }

    /// The file this many after the current one, going round, if there are enough.
    pub fn ahead(&self, by: usize) -> Option<&File> {
        (by < self.files.len()).then(|| &self.files[(self.place + by) % self.files.len()])
    }
}
