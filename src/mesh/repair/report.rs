//! What a repair reports.

/// What [`Model::repair`](crate::model::Model::repair) or [`Model::close`](crate::model::Model::close) has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// Faces with no area that were dropped.
    pub degenerate_faces: usize,
    /// Copies of a face that were dropped.
    pub duplicate_faces: usize,
    /// Faces that were turned over.
    pub flipped_faces: usize,
    /// Holes that were filled, and cracks of no width that were closed.
    pub holes: usize,
    /// The triangles that fill them.
    pub new_faces: usize,
    /// Vertices that were moved onto another, from which only rounding parted them.
    pub welded_vertices: usize,
    /// Faces of fins and flat sheets that [`Model::close`](crate::model::Model::close) dropped.
    pub loose_faces: usize,
}

impl std::ops::AddAssign for Repairs {
    fn add_assign(&mut self, more: Self) {
        self.degenerate_faces += more.degenerate_faces;
        self.duplicate_faces += more.duplicate_faces;
        self.flipped_faces += more.flipped_faces;
        self.holes += more.holes;
        self.new_faces += more.new_faces;
        self.welded_vertices += more.welded_vertices;
        self.loose_faces += more.loose_faces;
    }
}
