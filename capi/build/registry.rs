//! Reads one of Khronos's XML registries.

use std::collections::BTreeMap;
use std::error::Error;

use roxmltree::{Document, Node};

/// A function's result or one of its parameters.
pub struct Declaration {
    pub name: String,
    /// As in C, such as `const GLfloat *`.
    pub c_type: String,
}

pub struct Command {
    pub name: String,
    pub result: String,
    pub parameters: Vec<Declaration>,
}

/// The names that a version or an extension brings.
#[derive(Default)]
pub struct Feature {
    pub constants: Vec<String>,
    pub commands: Vec<String>,
}

pub struct Registry {
    /// Each value as it is written.
    pub constants: BTreeMap<String, String>,
    pub commands: BTreeMap<String, Command>,
    pub features: BTreeMap<String, Feature>,
}

impl Registry {
    pub fn parse(xml: &[u8]) -> Result<Self, Box<dyn Error>> {
        let document = Document::parse(str::from_utf8(xml)?)?;
        let top = |section| children(document.root_element(), section);
        let constants = top("enums").flat_map(|group| children(group, "enum"));
        let commands = top("commands").flat_map(|group| children(group, "command")).filter_map(command);
        let extensions = top("extensions").flat_map(|group| children(group, "extension"));
        Ok(Self {
            constants: constants.map(|node| (attribute(node, "name"), attribute(node, "value"))).collect(),
            commands: commands.map(|command| (command.name.clone(), command)).collect(),
            features: top("feature").chain(extensions).map(|node| (attribute(node, "name"), feature(node))).collect(),
        })
    }
}

fn children<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn attribute(node: Node, name: &str) -> String {
    node.attribute(name).unwrap_or_default().into()
}

fn command(node: Node) -> Option<Command> {
    let Declaration { name, c_type } = children(node, "proto").map(declaration).next()?;
    Some(Command { name, result: c_type, parameters: children(node, "param").map(declaration).collect() })
}

fn declaration(node: Node) -> Declaration {
    let (name, rest): (Vec<_>, Vec<_>) = node.children().partition(|child| child.has_tag_name("name"));
    let text = |nodes: Vec<Node>| nodes.iter().filter_map(Node::text).collect::<String>().trim().to_owned();
    Declaration { name: text(name), c_type: text(rest) }
}

fn feature(node: Node) -> Feature {
    let names = |tag| {
        let required = children(node, "require").flat_map(|group| children(group, tag));
        required.map(|entry| attribute(entry, "name")).collect()
    };
    Feature { constants: names("enum"), commands: names("command") }
}
