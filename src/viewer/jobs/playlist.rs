//! The files to step through.

use crate::source::File;

#[derive(Debug, Default)]
pub struct Playlist {
    pub files: Vec<File>,
    pub place: usize,
    /// The current file was opened by itself, and its folder has yet to be listed.
    pub is_alone: bool,
}

impl Playlist {
    /// Adds files at the end, and moves to the first of them.
    pub fn add(&mut self, added: Vec<File>) {
        self.files.retain(|file| added.iter().all(|it| it.path() != file.path()));
        (self.place, self.is_alone) = (self.files.len(), added.len() == 1 && added[0].is_on_disk());
        self.files.extend(added);
    }

    /// Puts the other models of its folder round a file that was opened by itself.
    pub fn add_neighbours(&mut self) {
        let Some(file) = std::mem::take(&mut self.is_alone).then(|| self.files[self.place].clone()) else { return };
        let neighbours = file.folder().models().unwrap_or_default();
        if let Some(place) = neighbours.iter().position(|it| it.path().file_name() == file.path().file_name()) {
            self.add(neighbours);
            (self.place, self.is_alone) = (self.place + place, false);
        }
    }

    pub fn step(&mut self, by: isize) {
        self.place = (self.place as isize + by).rem_euclid(self.files.len().max(1) as isize) as usize;
    }

    /// The file this many after the current one, going round, if there are enough.
    pub fn ahead(&self, by: usize) -> Option<&File> {
        (by < self.files.len()).then(|| &self.files[(self.place + by) % self.files.len()])
    }
}
