//! What to bake.

use std::collections::HashSet;

use crate::mesh::Normals;
use crate::model::{Model, Part};

/// What [`bake`](super::bake) makes of a model. The default is all of it, as its file describes it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    pub(super) normals: Normals,
    pub(super) texcoords: bool,
    pub(super) colors: bool,
    pub(super) split_by_material: bool,
    pub(super) implicit_flat_normals: bool,
    pub(super) align_normals: bool,
    pub(super) tangents: bool,
    pub(super) split_back_to_back_faces: bool,
    group: Option<usize>,
    object: Option<usize>,
    hidden_parts: HashSet<usize>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            normals: Normals::File,
            texcoords: true,
            colors: true,
            split_by_material: true,
            implicit_flat_normals: false,
            align_normals: false,
            tangents: false,
            split_back_to_back_faces: false,
            group: None,
            object: None,
            hidden_parts: HashSet::new(),
        }
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where normals come from. The default is [`Normals::File`].
    pub fn normals(self, normals: Normals) -> Self {
        Self { normals, ..self }
    }

    /// Whether vertices keep their texture coordinates. The default is yes.
    #[doc(alias = "GLM_TEXTURE")]
    pub fn texcoords(self, texcoords: bool) -> Self {
        Self { texcoords, ..self }
    }

    /// Whether vertices keep their colours. The default is yes.
    pub fn colors(self, colors: bool) -> Self {
        Self { colors, ..self }
    }

    /// Whether triangles with normals and texture coordinates get MikkTSpace [tangents](super::Batch::tangents).
    /// The default is no.
    pub fn tangents(self, tangents: bool) -> Self {
        Self { tangents, ..self }
    }

    /// Whether each material has its own batch, which is the default. If not, batches have no material.
    pub fn split_by_material(self, split_by_material: bool) -> Self {
        Self { split_by_material, ..self }
    }

    /// Lets a flat-shaded model of triangles leave its normals to the renderer, which derives them for each pixel.
    ///
    /// Triangles then share their vertices, which leaves about a sixth as many. Such a batch is always lit for each
    /// pixel. The default is no.
    pub fn implicit_flat_normals(self, implicit_flat_normals: bool) -> Self {
        Self { implicit_flat_normals, ..self }
    }

    /// Reverses the file's normals on faces that are wound against them, as mirrored parts often are.
    ///
    /// Two-sided lighting would leave such faces dark from both sides. The default is no.
    pub fn align_normals(self, align_normals: bool) -> Self {
        Self { align_normals, ..self }
    }

    /// Gives faces that have a reversed copy batches of their own, whose backs a renderer culls. Each side of such a
    /// sheet then shows its own material. The default is no.
    ///
    /// A model of 100,000 faces or more with one material and no texture coordinates is not searched.
    pub fn split_back_to_back_faces(self, split_back_to_back_faces: bool) -> Self {
        Self { split_back_to_back_faces, ..self }
    }

    /// Only the group at this index of [`Model::groups`].
    pub fn group(self, group: usize) -> Self {
        Self { group: Some(group), ..self }
    }

    /// Only the object at this index of [`Model::objects`].
    pub fn object(self, object: usize) -> Self {
        Self { object: Some(object), ..self }
    }

    /// Leaves out the parts at these indices of [`Model::parts`].
    pub fn without_parts(mut self, parts: impl IntoIterator<Item = usize>) -> Self {
        self.hidden_parts.extend(parts);
        self
    }

    /// The parts to bake, in order. With a group or an object, the others are not looked at.
    pub(crate) fn parts<'m>(&self, model: &'m Model) -> Vec<Part<'m>> {
        let mut parts: Vec<Part> = match (self.object, self.group) {
            (Some(object), _) => model.object_parts(object).collect(),
            (None, Some(group)) => model.group_parts(group).collect(),
            (None, None) => model.parts().collect(),
        };
        parts.retain(|part| {
            self.group.is_none_or(|group| part.groups().contains(&group)) && !self.hidden_parts.contains(&part.index())
        });
        parts
    }

    /// Whether it picks one group or object, so that other bakes of the same model are likely to follow.
    pub(super) fn selects_subset(&self) -> bool {
        self.group.or(self.object).is_some()
    }
}
