//! Changing a model's materials, and which faces have them.

use super::build::{BuildError, check_group_name, require};
use super::{Attributes, ElementCounts, Material, Model, Run};

impl Model {
    /// The index in [`materials`](Self::materials) of the material with this name.
    #[doc(alias = "glmFindMaterial")]
    pub fn find_material(&self, name: impl AsRef<[u8]>) -> Option<usize> {
        self.materials.iter().position(|material| material.name.as_bytes() == name.as_ref())
    }

    /// Adds a material, in place of any with its name, and gives its index.
    ///
    /// ```
    /// let mut dragon = wavelist::obj::load("media/dragon.obj")?.into_model();
    /// let scales = dragon.find_material("scales").unwrap();
    /// let green = dragon.materials()[scales].to_builder().diffuse([0.1, 0.6, 0.2]).build()?;
    /// assert_eq!(dragon.set_material(green), scales);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_material(&mut self, mut material: Material) -> usize {
        // A file cannot give a face a material with no name.
        if material == Material::default() {
            material.name = b"default"[..].into();
        }
        let index = self.find_material(&material.name).unwrap_or(self.materials.len());
        self.materials.splice(index..self.materials.len().min(index + 1), [material]);
        index
    }

    /// Gives the faces at these indices the material at an index, or none. After an error nothing has changed.
    pub fn assign_material(
        &mut self,
        faces: impl IntoIterator<Item = usize>,
        material: impl Into<Option<usize>>,
    ) -> Result<(), BuildError> {
        let (material, mut faces) = (material.into(), faces.into_iter().collect::<Vec<_>>());
        faces.sort_unstable();
        faces.dedup();
        for (noun, index, count) in
            [("material", material, self.materials.len()), ("face", faces.last().copied(), self.faces.len())]
        {
            require(index.is_none_or(|index| index < count), || format!("no such {noun}: there are only {count}"))?;
        }

        let (mut faces, mut runs) = (faces.into_iter().peekable(), Vec::new());
        for (part, &Run { start, attributes }) in self.parts().zip(&self.runs) {
            let assigned = Attributes { material: material.map(|material| material as u32), ..attributes };
            // Lines and points stay with the last of these runs, which has the old material.
            let run_from = |faces, attributes| Run { start: ElementCounts { faces, ..start }, attributes };
            runs.push(run_from(start.faces, attributes));
            while let Some(face) = faces.next_if(|&face| face < part.faces().end) {
                runs.extend([run_from(face, assigned), run_from(face + 1, attributes)]);
            }
        }
        self.runs = runs;
        self.tidy_runs();
        Ok(())
    }

    /// Puts every element in one group, whose name is one word, and in no other.
    pub fn set_group(&mut self, name: impl AsRef<[u8]>) -> Result<(), BuildError> {
        check_group_name(&name.as_ref().into())?;
        (self.groups, self.group_sets) = (vec![name.as_ref().into()], vec![[0].into()]);
        for run in self.runs.iter_mut() {
            run.attributes.group_set = 0;
        }
        self.tidy_runs();
        Ok(())
    }
}
