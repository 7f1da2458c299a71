//! GLM's functions that need no OpenGL.

use std::io;
use std::path::Path;

use super::algorithms;
use super::dialect::Dialect;
use super::mode::Mode;
use super::model::{Group, Model, Texture, one_based};
use crate::formats::common::error::LoadError;
use crate::model::TextureMap;
use crate::source;

/// Reads a model in Robins' own dialect.
#[doc(alias = "glmReadOBJ")]
pub fn read_obj(path: impl AsRef<Path>) -> Result<Model, LoadError> {
    Dialect::Robins.read_obj(path)
}

/// Merges vectors that are closer than `epsilon` along each axis. It gives those that are kept, and the new index of
/// each original. All three arrays count from 1.
#[doc(alias = "glmWeldVectors")]
pub fn weld_vectors(vectors: &[[f32; 3]], epsilon: f32) -> (Vec<[f32; 3]>, Vec<u32>) {
    let (kept, new_indices) = algorithms::weld_vectors(vectors.get(1..).unwrap_or_default(), epsilon);
    (one_based(&kept), one_based(&new_indices))
}

impl Dialect {
    /// Reads a model in this dialect.
    pub fn read_obj(self, path: impl AsRef<Path>) -> Result<Model, LoadError> {
        let mut model = Model { dialect: self, pathname: path.as_ref().into(), ..Model::default() };
        let mut textures = Vec::new();
        algorithms::read_obj(&mut model, path.as_ref(), |map: &TextureMap, name: &[u8]| {
            textures.push(Texture { name: name.into(), id: None, size: [1.0; 2], file: map.file().cloned() });
        })?;
        Ok(Model { textures, ..model })
    }
}

impl Model {
    /// What GLM would have printed since the last call, each line once.
    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take().into_iter().collect()
    }

    /// Writes the model, and with [`Mode::MATERIAL`] its library beside it.
    #[doc(alias = "glmWriteOBJ")]
    pub fn write_obj(&self, path: impl AsRef<Path>, mode: Mode) -> io::Result<()> {
        algorithms::write_obj(self, path.as_ref(), mode, source::native, |path, fill| crate::output::save(path, fill))
    }

    /// Centres the model and scales it by 2 over its largest [dimension](Self::dimensions). It gives that factor.
    #[doc(alias = "glmUnitize")]
    pub fn unitize(&mut self) -> f32 {
        algorithms::unitize(self)
    }

    /// The width, height and depth. As in GLM, they are too large for a model that does not span zero.
    #[doc(alias = "glmDimensions")]
    pub fn dimensions(&self) -> [f32; 3] {
        algorithms::dimensions(self).into()
    }

    /// Multiplies every vertex.
    #[doc(alias = "glmScale")]
    pub fn scale(&mut self, factor: f32) {
        algorithms::scale(self, factor);
    }

    /// Turns every triangle and normal round.
    #[doc(alias = "glmReverseWinding")]
    pub fn reverse_winding(&mut self) {
        algorithms::reverse_winding(self);
    }

    /// Gives each triangle a normal.
    #[doc(alias = "glmFacetNormals")]
    pub fn facet_normals(&mut self) {
        algorithms::facet_normals(self);
    }

    /// Gives each corner a normal: the mean of the facets that are within an angle of the vertex's last, or its own.
    #[doc(alias = "glmVertexNormals")]
    pub fn vertex_normals(&mut self, degrees: f32) {
        algorithms::vertex_normals(self, degrees, false);
    }

    /// As [`vertex_normals`](Self::vertex_normals), for the corners that have none: Devernay's `keep_existing`.
    pub fn missing_vertex_normals(&mut self, degrees: f32) {
        algorithms::vertex_normals(self, degrees, true);
    }

    /// Makes texture coordinates from x and z.
    #[doc(alias = "glmLinearTexture")]
    pub fn linear_texture(&mut self) {
        algorithms::linear_texture(self);
    }

    /// Makes texture coordinates from the vertex normals.
    #[doc(alias = "glmSpheremapTexture")]
    pub fn spheremap_texture(&mut self) {
        algorithms::spheremap_texture(self);
    }

    /// Merges vertices that are closer than `epsilon` along each axis.
    #[doc(alias = "glmWeld")]
    pub fn weld(&mut self, epsilon: f32) {
        algorithms::weld(self, epsilon);
    }

    /// Fills in `vecini`, in any dialect.
    #[doc(alias = "glmNeighbors")]
    pub fn neighbors(&mut self) {
        self.vecini.resize(self.triangles.len(), [0; 3]);
        algorithms::neighbors(self);
    }

    /// The index of a group. Blanks round its name need not match.
    #[doc(alias = "glmFindGroup")]
    pub fn find_group(&self, name: impl AsRef<[u8]>) -> Option<usize> {
        algorithms::find_group(self, name.as_ref())
    }

    /// The group of exactly this name, which is put at the front if it is new.
    #[doc(alias = "glmAddGroup")]
    pub fn add_group(&mut self, name: impl AsRef<[u8]>) -> &mut Group {
        let found = self.groups.iter().position(|group| group.name.as_bytes() == name.as_ref());
        if found.is_none() {
            self.groups.insert(0, Group { name: name.as_ref().into(), ..Group::default() });
        }
        &mut self.groups[found.unwrap_or(0)]
    }

    /// The index of a material; or 0, the default's, with a warning.
    #[doc(alias = "glmFindMaterial")]
    pub fn find_material(&self, name: impl AsRef<[u8]>) -> u32 {
        algorithms::find_material(self, name.as_ref())
    }
}
