//! Where the nodes of the default scene put their meshes.

use std::collections::HashSet;

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Index, Mesh, Node};
use serde_json::Value;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, entry, index_in, numbers};
use crate::formats::common::error::{ReadError, malformed};

/// What placing a primitive costs besides its corners, so that many empty ones reach the limit too.
const CORNERS_PER_PRIMITIVE: f64 = 64.0;

/// The attributes of `EXT_mesh_gpu_instancing`, with their components.
const INSTANCE_ATTRIBUTES: [(&str, usize); 3] = [("SCALE", 3), ("ROTATION", 4), ("TRANSLATION", 3)];

pub struct Scene<'a> {
    document: &'a Document<'a>,
    /// Its nodes, each before its children.
    nodes: Vec<usize>,
    /// For each node of the document, from its coordinates to the scene's, if it is in the scene.
    transforms: Vec<Option<DAffine3>>,
}

/// A mesh as one node has it.
pub struct Placed<'a> {
    pub name: Option<&'a str>,
    pub mesh: &'a Mesh,
    /// One for each instance.
    pub transforms: Vec<DAffine3>,
    /// Those of its morph targets.
    pub weights: &'a [f32],
    /// For each joint of its skin, from the mesh's coordinates to the scene's.
    pub joints: Vec<DMat4>,
}

impl<'a> Scene<'a> {
    pub fn of(document: &'a Document<'a>) -> Result<Self, ReadError> {
        let mut scene = Self { document, nodes: Vec::new(), transforms: vec![None; document.root.nodes.len()] };
        let mut waiting: Vec<_> = roots(document)?.into_iter().rev().map(|root| (root, DAffine3::IDENTITY)).collect();
        while let Some((index, parent)) = waiting.pop() {
            let (node, number) = (entry(&document.root.nodes, index, "node")?, index.value());
            let transform = parent * local_transform(&document.json["nodes"][number]);
            // glTF allows only trees, which rules out both circles and the doubling of a scene at each level.
            if scene.transforms[number].replace(transform).is_some() {
                return Err(malformed(None, format!("node {number} has two parents, or is its own ancestor")));
            }
            scene.nodes.push(number);
            waiting.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
        }
        Ok(scene)
    }

    pub fn nodes_with_meshes(&self) -> impl Iterator<Item = (usize, Index<Mesh>)> {
        self.nodes.iter().filter_map(|&node| Some((node, self.document.root.nodes[node].mesh?)))
    }

    /// Whether the scene has more than so many corners, by its JSON alone. Other work counts as corners too.
    pub fn exceeds(&self, limit: u64) -> bool {
        let root = &self.document.root;
        // The sums are floats, which no count makes overflow.
        let count = |index| root.accessors.get(Index::value(&index)).map_or(0.0, |accessor| accessor.count.0 as f64);
        let mut total = 0.0;
        for (number, mesh) in self.nodes_with_meshes() {
            let (node, Some(mesh)) = (&root.nodes[number], root.meshes.get(mesh.value())) else { continue };
            let instances = self.instance_accessors(number).into_iter().flatten().map(count).fold(1.0, f64::max);
            let joints = node.skin.and_then(|skin| root.skins.get(skin.value())).map_or(0, |skin| skin.joints.len());
            total += instances + joints as f64;
            for primitive in &mesh.primitives {
                let vertices =
                    primitive.attributes.get(&Checked::Valid(Semantic::Positions)).map_or(0.0, |&it| count(it));
                let listed = primitive.indices.map_or(vertices, count);
                let is_strip = matches!(primitive.mode, Checked::Valid(Mode::TriangleStrip | Mode::TriangleFan));
                total += instances * (if is_strip { 3.0 * listed } else { listed } + CORNERS_PER_PRIMITIVE);
                for (_, &weight) in primitive.targets.iter().flatten().zip(weights(node, mesh)) {
                    total += if weight == 0.0 { 1.0 } else { 1.0 + vertices.min(listed) };
                }
            }
            if total > limit as f64 {
                return true;
            }
        }
        false
    }

    pub fn place(&self, (number, mesh): (usize, Index<Mesh>), buffers: &Buffers) -> Result<Placed<'a>, ReadError> {
        let root = &self.document.root;
        let (node, mesh) = (&root.nodes[number], entry(&root.meshes, mesh, "mesh")?);
        let joints = self.joints(node, buffers)?;
        // A skin's joints place the mesh, and its own node does not.
        let own = self.transforms[number].filter(|_| joints.is_empty()).unwrap_or(DAffine3::IDENTITY);
        Ok(Placed {
            name: node.name.as_deref().filter(|name| !name.is_empty()).or(mesh.name.as_deref()),
            mesh,
            transforms: self.instances(number, buffers)?.into_iter().map(|instance| own * instance).collect(),
            weights: weights(node, mesh),
            joints,
        })
    }

    fn instance_accessors(&self, node: usize) -> [Option<Index<gltf::json::Accessor>>; 3] {
        let attributes = &self.document.json["nodes"][node]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        INSTANCE_ATTRIBUTES.map(|(name, _)| index_in(&attributes[name]))
    }

    fn instances(&self, node: usize, buffers: &Buffers) -> Result<Vec<DAffine3>, ReadError> {
        let mut accessors = Vec::new();
        for (index, (_, width)) in self.instance_accessors(node).into_iter().zip(INSTANCE_ATTRIBUTES) {
            accessors.push(index.map(|index| Accessor::new(index, &[width], buffers)).transpose()?);
        }
        let instance = |at: usize| {
            let [scale, rotation, translation] =
                [0, 1, 2].map(|it| accessors[it].as_ref().map(|it| it.vector(at).as_dvec4()));
            DAffine3::from_scale_rotation_translation(
                scale.map_or(DVec3::ONE, |it| it.truncate()),
                rotation.map_or(DQuat::IDENTITY, |it| unit_quaternion(it.to_array())),
                translation.map_or(DVec3::ZERO, |it| it.truncate()),
            )
        };
        Ok((0..accessors.iter().flatten().map(|accessor| accessor.count).min().unwrap_or(1)).map(instance).collect())
    }

    fn joints(&self, node: &Node, buffers: &Buffers) -> Result<Vec<DMat4>, ReadError> {
        let Some(index) = node.skin else { return Ok(Vec::new()) };
        let skin = entry(&self.document.root.skins, index, "skin")?;
        let inverses = skin.inverse_bind_matrices.map(|it| Accessor::new(it, &[16], buffers)).transpose()?;
        if inverses.as_ref().is_some_and(|inverses| inverses.count < skin.joints.len()) {
            return Err(malformed(None, format!("skin {} has fewer matrices than joints", index.value())));
        }
        let joint = |(at, joint): (usize, &Index<Node>)| {
            let inverse =
                inverses.as_ref().map(|it| DMat4::from_cols_array(&std::array::from_fn(|n| it.component(at, n))));
            Some(DMat4::from((*self.transforms.get(joint.value())?)?) * inverse.unwrap_or(DMat4::IDENTITY))
        };
        // A skeleton that is not in the scene leaves the mesh as it was bound.
        Ok(skin.joints.iter().enumerate().map(joint).collect::<Option<_>>().unwrap_or_default())
    }
}

/// Those of the default scene or, in a file with no scene, all nodes that are no child.
fn roots(document: &Document) -> Result<Vec<Index<Node>>, ReadError> {
    let root = &document.root;
    if !root.scenes.is_empty() {
        return Ok(entry(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let children: HashSet<usize> =
        root.nodes.iter().flat_map(|node| node.children.iter().flatten()).map(Index::value).collect();
    Ok((0..root.nodes.len()).filter(|node| !children.contains(node)).map(|node| Index::new(node as u32)).collect())
}

fn weights<'a>(node: &'a Node, mesh: &'a Mesh) -> &'a [f32] {
    node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default()
}

fn local_transform(node: &Value) -> DAffine3 {
    if node["matrix"].is_array() {
        return DAffine3::from_mat4(DMat4::from_cols_array(&numbers(&node["matrix"], DMat4::IDENTITY.to_cols_array())));
    }
    DAffine3::from_scale_rotation_translation(
        numbers(&node["scale"], [1.0; 3]).into(),
        unit_quaternion(numbers(&node["rotation"], DQuat::IDENTITY.to_array())),
        numbers(&node["translation"], [0.0; 3]).into(),
    )
}

fn unit_quaternion(components: [f64; 4]) -> DQuat {
    DVec4::from(components).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
}
