//! Merging models, and taking parts out of one.

use std::borrow::Borrow;
use std::collections::HashMap;

use glam::Vec3;
use indexmap::IndexMap;

use crate::model::{ABSENT, Attributes, Corner, ElementKind, Labels, Material, Model, Name, Part};

impl Model {
    /// Adds all of another model, which keeps its place and its own vertices.
    ///
    /// Groups and objects with one name become one. So do materials that are the same; one that only shares its name
    /// gets a number after it, as in `paint-2`. To merge many models, [`collect`](Iterator::collect) is quicker.
    pub fn merge(&mut self, other: &Model) {
        *self = [&*self, other].into_iter().collect();
    }

    /// A model of the parts at these indices of [`parts`](Self::parts), with only the vertices and materials that
    /// they use. An index with no part is passed over.
    ///
    /// ```
    /// let car = wavelist::obj::load("media/car.obj")?.into_model();
    /// let parts = car.group_parts(car.find_group("steering_wheel").unwrap());
    /// assert_eq!(car.extract(parts.map(|part| part.index())).groups().len(), 1);
    /// # Ok::<(), wavelist::obj::LoadError>(())
    /// ```
    #[must_use]
    pub fn extract(&self, parts: impl IntoIterator<Item = usize>) -> Model {
        let parts: Vec<Part> = distinct(parts).into_iter().filter_map(|index| self.part(index)).collect();
        let corners = parts.iter().flat_map(|part| part.corners());
        let used = |index: fn(Corner) -> u32| distinct(corners.clone().map(index).filter(|&index| index != ABSENT));
        let [positions, texcoords, normals] = [used(|it| it.position), used(|it| it.texcoord), used(|it| it.normal)];

        let mut whole = Combination::default();
        whole.model.origin = self.origin;
        whole.model.missing_libraries.clone_from(&self.missing_libraries);
        whole.model.positions = gather(&self.positions, &positions);
        if !self.precise.is_empty() {
            whole.model.precise = positions.iter().map(|&index| self.precise_position(index as usize)).collect();
        }
        if positions.iter().any(|&index| self.color(index as usize).is_some()) {
            whole.model.colors = gather(&self.colors, &positions);
        }
        whole.model.extras = self.extras.of_vertices(&positions);
        whole.model.texcoords = gather(&self.texcoords, &texcoords);
        whole.model.normals = gather(&self.normals, &normals);
        let place = |used: &[u32], index| used.binary_search(&index).map_or(ABSENT, |place| place as u32);
        let renumbered = |corner: Corner| Corner {
            position: place(&positions, corner.position),
            texcoord: place(&texcoords, corner.texcoord),
            normal: place(&normals, corner.normal),
        };
        for part in parts {
            let material = part.material().map(|material| whole.add_material(&self.materials[material]));
            whole.add_part(self, part, material, renumbered);
        }
        whole.finish()
    }
}

/// [Merges](Model::merge) the models.
impl<M: Borrow<Model>> FromIterator<M> for Model {
    fn from_iter<Models: IntoIterator<Item = M>>(models: Models) -> Self {
        let mut whole = Combination::default();
        for model in models {
            let model = model.borrow();
            whole.add_model(model);
            if let Some(buffer) = &model.extras.outside_buffer {
                whole.model.extras.outside_buffer = Some(buffer.clone());
            }
        }
        whole.finish()
    }
}

#[derive(Default)]
struct Combination {
    model: Model,
    labels: Labels,
    materials: IndexMap<Name, Material>,
    /// For each name, the indices of the materials that came with it.
    namesakes: HashMap<Name, Vec<usize>>,
    /// Whether any model so far was more than a point cloud.
    has_elements: bool,
}

impl Combination {
    fn add_model(&mut self, other: &Model) {
        let model = &mut self.model;
        if model.positions.is_empty() {
            model.origin = other.origin;
        }
        let [positions, texcoords, normals] =
            [model.positions.len(), model.texcoords.len(), model.normals.len()].map(|count| count as u32);
        let shift = other.origin - model.origin;
        let moved = |position: &Vec3| match position.is_nan() || shift == glam::DVec3::ZERO {
            true => *position,
            false => (position.as_dvec3() + shift).as_vec3().clamp(Vec3::MIN, Vec3::MAX),
        };
        if !model.precise.is_empty() || !other.precise.is_empty() || shift != glam::DVec3::ZERO {
            let missing = &model.positions[model.precise.len()..];
            model.precise.extend(missing.iter().map(|position| model.origin + position.as_dvec3()));
            model.precise.extend_from_slice(&other.precise_positions());
        }
        model.positions.extend(other.positions.iter().map(moved));
        if model.has_colors() || other.has_colors() {
            model.colors.resize(positions as usize, Vec3::NAN);
            model.colors.extend(&other.colors);
            model.colors.resize(model.positions.len(), Vec3::NAN);
        }
        for name in &other.missing_libraries {
            if !model.missing_libraries.contains(name) {
                model.missing_libraries.push(name.clone());
            }
        }
        model.texcoords.extend(&other.texcoords);
        model.normals.extend(&other.normals);
        model.parameters.extend(&other.parameters);
        model.control_net.extend(other.control_net.iter().map(|ends| ends.map(|end| end + positions)));

        let after = |index: u32, earlier: u32| if index == ABSENT { ABSENT } else { index + earlier };
        let renumbered = |corner: Corner| Corner {
            position: corner.position + positions,
            texcoord: after(corner.texcoord, texcoords),
            normal: after(corner.normal, normals),
        };
        // Beside faces, bare vertices would no longer be drawn.
        let mut cloud = (0..other.positions.len()).filter(|&at| !other.positions[at].is_nan()).peekable();
        if other.is_point_cloud() && cloud.peek().is_some() {
            model.start_run(Attributes::default());
            model.points.push(cloud.map(Corner::new).map(renumbered));
        }
        let materials: Vec<u32> = other.materials.iter().map(|material| self.add_material(material)).collect();
        for part in other.parts() {
            self.add_part(other, part, part.material().map(|material| materials[material]), renumbered);
        }
    }

    fn add_material(&mut self, material: &Material) -> u32 {
        let namesakes = self.namesakes.entry(material.name.clone()).or_default();
        let renamed = |name: &Name| Material { name: name.clone(), ..material.clone() };
        // Only the latest few are compared, or many models with a material of one name would take quadratic time.
        let mut known = namesakes.iter().rev().take(64).copied();
        let same = known.find(|&index| self.materials[index] == renamed(&self.materials[index].name));
        same.unwrap_or_else(|| {
            let (mut name, mut number) = (material.name.clone(), namesakes.len().max(1));
            while self.materials.contains_key(&name) {
                number += 1;
                name = [material.name.as_bytes(), format!("-{number}").as_bytes()].concat()[..].into();
            }
            *namesakes.push_mut(self.materials.insert_full(name.clone(), renamed(&name)).0)
        }) as u32
    }

    fn add_part(&mut self, from: &Model, part: Part, material: Option<u32>, renumbered: impl Fn(Corner) -> Corner) {
        self.model.start_run(Attributes {
            group_set: self.labels.group_set(part.groups().iter().map(|&group| from.groups[group].as_bytes())),
            object: part.object().map(|name| self.labels.object(name.as_bytes())),
            material,
            smoothing_group: part.smoothing_group(),
        });
        for (kind, (list, range)) in ElementKind::ALL.into_iter().zip(part.elements()) {
            let to = self.model.elements_mut(kind);
            for element in range {
                to.push(list.slots(element).map(|slot| renumbered(list.corner(slot))));
                to.set_rows_from(to.len() - 1, list.row(element));
            }
        }
        self.has_elements = true;
    }

    fn finish(self) -> Model {
        let Self { mut model, labels, materials, has_elements, .. } = self;
        if !has_elements {
            (model.points, model.runs) = Default::default();
        }
        model.materials = materials.into_values().collect();
        labels.move_into(&mut model);
        model.tidy_runs();
        model
    }
}

pub(crate) fn distinct<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    values.dedup();
    values
}

/// The values at these indices; none if there are no values.
pub(crate) fn gather<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
    if values.is_empty() { Vec::new() } else { indices.iter().map(|&index| values[index as usize]).collect() }
}
