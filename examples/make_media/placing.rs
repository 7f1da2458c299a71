//! Moving and mirroring parts, in a chain of calls.

use glam::{Affine3A, Vec3};
use wavelist::model::Model;

pub trait Placing: Into<Model> + Sized {
    fn transformed(self, transform: Affine3A) -> Model {
        let mut model = self.into();
        model.transform(transform);
        model
    }

    fn at(self, offset: Vec3) -> Model {
        self.transformed(Affine3A::from_translation(offset))
    }

    /// Half a turn about the y axis.
    fn turned_round(self) -> Model {
        self.transformed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, -1.0)))
    }

    /// The reflection in the plane x = 0.
    fn mirrored(self) -> Model {
        self.transformed(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)))
    }

    fn with_mirror_image(self) -> Model {
        let model = self.into();
        Model::from_iter([model.clone(), model.mirrored()])
    }
}

impl Placing for Model {}
