//! Making a model.

use glam::{DVec3, Vec2, Vec3};
use indexmap::IndexMap;

use super::{BuildError, check_group_name, check_name, require};
use crate::model::{ABSENT, Attributes, Corner, ElementKind, Elements, LIST_LENGTH, Labels, Material, Model, Name};

/// A model in the making, told in the order of an OBJ file: a group or material holds until the next is set.
///
/// ```
/// use wavelist::model::{Corner, Material, Model};
///
/// let mut builder = Model::builder();
/// let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[x, y]| {
///     Corner::new(builder.position([x, y, 0.0])).with_texcoord(builder.texcoord([x, y]))
/// });
/// builder.group("tile").material(&Material::builder("red").diffuse([1.0, 0.0, 0.0]).build()?);
/// builder.face(corners).line([0, 2]);
/// assert_eq!(builder.build()?.area(), 1.0);
/// # Ok::<(), wavelist::model::BuildError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ModelBuilder {
    model: Model,
    labels: Labels,
    materials: IndexMap<Name, Material>,
    attributes: Attributes,
    /// The first that the finished model would not show.
    fault: Option<BuildError>,
}

impl Model {
    /// Starts an empty model.
    pub fn builder() -> ModelBuilder {
        ModelBuilder::default()
    }
}

impl ModelBuilder {
    /// Sets the point that positions are measured from, for a model that lies far from zero.
    pub fn origin(&mut self, origin: impl Into<DVec3>) -> &mut Self {
        self.model.origin = origin.into();
        self
    }

    /// Adds a vertex, and gives its index.
    pub fn position(&mut self, position: impl Into<Vec3>) -> usize {
        self.model.positions.push(position.into());
        self.model.positions.len() - 1
    }

    /// Adds a vertex with a colour from 0 to 1, and gives its index.
    pub fn colored_position(&mut self, position: impl Into<Vec3>, color: impl Into<Vec3>) -> usize {
        let (index, color) = (self.position(position), color.into());
        let is_valid = color.cmpge(Vec3::ZERO).all() && color.cmple(Vec3::ONE).all();
        self.note(require(is_valid, || format!("the colour of position {index} is not from 0 to 1")));
        self.model.colors.resize(index, Vec3::NAN);
        self.model.colors.push(color);
        index
    }

    /// Adds a texture coordinate, and gives its index.
    pub fn texcoord(&mut self, texcoord: impl Into<Vec2>) -> usize {
        self.model.texcoords.push(texcoord.into());
        self.model.texcoords.len() - 1
    }

    /// Adds a normal, and gives its index.
    pub fn normal(&mut self, normal: impl Into<Vec3>) -> usize {
        self.model.normals.push(normal.into());
        self.model.normals.len() - 1
    }

    /// Puts the elements that follow in a group, whose name is one word.
    pub fn group(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        self.note(check_group_name(&name.as_ref().into()));
        self.attributes.group_set = self.labels.group_set([name.as_ref()]);
        self
    }

    /// Puts the elements that follow in an object.
    pub fn object(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        self.note(check_name("object", &name.as_ref().into()));
        self.attributes.object = Some(self.labels.object(name.as_ref()));
        self
    }

    /// Gives the elements that follow a material, or none. Materials with one name must be the same.
    pub fn material<'m>(&mut self, material: impl Into<Option<&'m Material>>) -> &mut Self {
        self.attributes.material = material.into().filter(|it| **it != Material::default()).map(|material| {
            let name = material.name();
            let index = self.materials.get_index_of(name);
            let index = index.unwrap_or_else(|| self.materials.insert_full(name.clone(), material.clone()).0);
            self.note(require(self.materials[index] == *material, || format!("two materials are named '{name}'")));
            index as u32
        });
        self
    }

    /// Puts the faces that follow in a smoothing group, or with 0 in none.
    pub fn smoothing_group(&mut self, group: u32) -> &mut Self {
        self.attributes.smoothing_group = group;
        self
    }

    /// Adds a polygon of three or more [`Corner`]s or position indices, counter-clockwise.
    pub fn face(&mut self, corners: impl IntoIterator<Item = impl Into<Corner>>) -> &mut Self {
        self.element(ElementKind::Face, corners)
    }

    /// Adds a polyline of two or more corners.
    pub fn line(&mut self, corners: impl IntoIterator<Item = impl Into<Corner>>) -> &mut Self {
        self.element(ElementKind::Line, corners)
    }

    /// Adds one or more points. A model with no elements at all is a point cloud without this.
    pub fn points(&mut self, corners: impl IntoIterator<Item = impl Into<Corner>>) -> &mut Self {
        self.element(ElementKind::Point, corners)
    }

    /// The model, if every number is finite, every index is in range and a file could hold its names.
    pub fn build(self) -> Result<Model, BuildError> {
        let Self { mut model, labels, materials, fault, .. } = self;
        fault.map_or(Ok(()), Err)?;
        require(model.origin.is_finite(), || "the origin is not finite".into())?;
        check_values("position", &model.positions, |it| it.is_finite())?;
        check_values("texture coordinate", &model.texcoords, |it| it.is_finite())?;
        check_values("normal", &model.normals, |it| it.is_finite())?;
        for (kind, list) in ElementKind::ALL.into_iter().zip([&model.faces, &model.lines, &model.points]) {
            check_elements(kind.noun(), kind.min_corners(), list, &model)?;
        }
        if model.has_colors() {
            model.colors.resize(model.positions.len(), Vec3::NAN);
        }
        model.materials = materials.into_values().collect();
        labels.move_into(&mut model);
        model.tidy_runs();
        Ok(model)
    }

    fn element(&mut self, kind: ElementKind, corners: impl IntoIterator<Item = impl Into<Corner>>) -> &mut Self {
        self.model.start_run(self.attributes);
        self.model.elements_mut(kind).push(corners.into_iter().map(Into::into));
        self
    }

    fn note(&mut self, checked: Result<(), BuildError>) {
        self.fault = self.fault.take().or(checked.err());
    }
}

fn check_values<T>(noun: &str, values: &[T], is_finite: fn(&T) -> bool) -> Result<(), BuildError> {
    require(values.len() <= LIST_LENGTH, || format!("there is no room for a {noun} past {LIST_LENGTH}"))?;
    let first = values.iter().position(|value| !is_finite(value));
    first.map_or(Ok(()), |index| Err(BuildError(format!("{noun} {index} is not finite"))))
}

fn check_elements(noun: &str, fewest: usize, list: &Elements, model: &Model) -> Result<(), BuildError> {
    require(list.corner_count() <= LIST_LENGTH, || format!("there are more than {LIST_LENGTH} corners"))?;
    for (index, element) in list.iter().enumerate() {
        let size = element.positions().len();
        require(size >= fewest, || format!("{noun} {index} has {size} of the {fewest} corners that it needs"))?;
        for Corner { position, texcoord, normal } in element.corners() {
            for (kind, at, count) in [
                ("position", position, model.positions.len()),
                ("texture coordinate", texcoord, model.texcoords.len()),
                ("normal", normal, model.normals.len()),
            ] {
                let is_valid = at == ABSENT || (at as usize) < count;
                require(is_valid, || format!("{noun} {index} uses {kind} {at}, but there are only {count}"))?;
            }
        }
    }
    Ok(())
}
