//! Writes OpenGL's constants and entry points in Rust.
//!
//! Each entry point calls the function of `gl::calls` that has its name in snake case. All the variants of one call,
//! such as `glColor3f` and `glColor4ubv`, go to one generic function.

use heck::ToSnakeCase;

use crate::registry::{Command, Declaration};
use crate::selection::{Selection, core_name};

/// Calls whose last numbers become one array.
const VECTORS: &str = "Color EvalCoord MultiTexCoord Normal RasterPos TexCoord Vertex WindowPos";
/// Calls whose last argument is one value, or a pointer to as many as the name before it calls for.
const SETTINGS: &str = "Fog Light LightModel Material PixelStore PixelTransfer TexEnv TexGen TexParameter";
/// Other calls with a variant for each type.
const GENERIC: &str = "GetBufferParameter GetLight GetMap GetMaterial GetPixelMap GetTexEnv GetTexGen
    GetTexLevelParameter GetTexParameter Index LoadMatrix LoadTransposeMatrix Map1 Map2 MapGrid1 MapGrid2 MultMatrix
    MultTransposeMatrix PixelMap Rect Rotate Scale Translate";
const TYPE_SUFFIXES: [&str; 8] = ["b", "s", "i", "f", "d", "ub", "us", "ui"];

/// See `gl::dispatch` for these three kinds. Any other call is `listed`.
const ATTRIBUTES: &str = "Color EdgeFlag EdgeFlagv Index MultiTexCoord Normal TexCoord Vertex";
const IN_BLOCKS: &str = "ArrayElement Begin CallList CallLists End EvalCoord EvalPoint1 EvalPoint2 Material";
/// The beginnings and the ends of the names in section 5.4 of the specification.
const IMMEDIATE_STARTS: &str =
    "AreTextures BindBuffer Buffer ClientActive Delete EndList FeedbackBuffer Finish Flush Gen
    Get Interleaved Is LockArrays MapBuffer NewList PixelStore ReadPixels RenderMode SelectBuffer UnlockArrays Unmap";
const IMMEDIATE_ENDS: &str = "ClientAttrib ClientState Pointer";

pub fn constants(selection: &Selection) -> String {
    let constant = |(name, value): (&&str, &&str)| {
        // A Rust name cannot start with a digit, as that of `GL_2D` would.
        let short = name.strip_prefix("GL_").filter(|rest| !rest.starts_with(char::is_numeric)).unwrap_or(name);
        format!("pub const {short}: u32 = {value};\n")
    };
    selection.constants.iter().map(constant).collect()
}

pub fn functions(selection: &Selection) -> String {
    let mut text: String = selection.commands.values().map(|command| function(command)).collect();
    for name in &selection.missing {
        text += &format!(
            "#[cfg(not(windows))]\n#[unsafe(no_mangle)]\nextern \"C\" fn {name}() -> usize {{ missing(\"{name}\") }}\n"
        );
    }
    let arm = |name: &&str| format!("b\"{name}\" => {name} as *const c_void,\n");
    let arms = selection.commands.keys().map(arm);
    let arms: String =
        arms.chain(selection.missing.iter().map(|name| format!("#[cfg(not(windows))] {}", arm(name)))).collect();
    text + &format!("fn address_of(name: &[u8]) -> *const c_void {{ match name {{\n{arms}_ => std::ptr::null() }} }}\n")
}

/// A name such as `Color3fv` in its parts.
struct Variant<'a> {
    family: &'a str,
    count: Option<u32>,
    takes_pointer: bool,
}

impl<'a> Variant<'a> {
    fn of(name: &'a str) -> Self {
        if ["GetBooleanv", "GetDoublev", "GetFloatv", "GetIntegerv"].contains(&name) {
            return Self { family: "Get", count: None, takes_pointer: true };
        }
        let as_member = |family: &'a str| {
            let rest = name.strip_prefix(family)?;
            let count = rest.chars().next()?.to_digit(10).filter(|_| has(VECTORS, family));
            let suffix = rest[usize::from(count.is_some())..].trim_end_matches('v');
            TYPE_SUFFIXES.contains(&suffix).then_some(Self { family, count, takes_pointer: rest.ends_with('v') })
        };
        let mut families = [VECTORS, SETTINGS, GENERIC].into_iter().flat_map(str::split_whitespace);
        families.find_map(as_member).unwrap_or(Self { family: name, count: None, takes_pointer: false })
    }
}

fn has(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|entry| entry == name)
}

fn function(Command { name, result, parameters }: &Command) -> String {
    let Variant { family, count, takes_pointer } = Variant::of(&core_name(name)["gl".len()..]);
    let declared = parameters.iter().map(|it| format!("p_{}: {}", it.name, rust_type(&it.c_type)));
    // The pointer calls of `GL_EXT_vertex_array` have a count, which is only a hint.
    let is_used = |it: &&Declaration| !(name.ends_with("PointerEXT") && it.name == "count");
    let mut arguments: Vec<String> = parameters.iter().filter(is_used).map(argument).collect();
    let mut handler = family.to_snake_case().replace("1_d", "_1d").replace("2_d", "_2d");
    let last = arguments.len().saturating_sub(1);
    match (count, takes_pointer) {
        (Some(count), true) => arguments[last] += &format!(".array::<{count}>()?"),
        (Some(count), false) => {
            let parts = arguments.split_off(arguments.len() - count as usize);
            arguments.push(format!("[{}]", parts.join(", ")));
        }
        (None, true) if has(SETTINGS, family) => arguments[last] = format!("Setting::Many({})", arguments[last]),
        (None, false) if has(SETTINGS, family) => arguments[last] = format!("Setting::One({})", arguments[last]),
        (None, true) if family == "Rect" => handler += "_between",
        (None, _) => {}
    }
    format!(
        "#[unsafe(no_mangle)]\npub unsafe extern \"system\" fn {name}({}) -> {} {{\n    \
         dispatch::{}(|gl| calls::{handler}(gl, {}).into_result())\n}}\n",
        declared.collect::<Vec<_>>().join(", "),
        rust_type(result),
        kind(family),
        arguments.join(", ")
    )
}

fn kind(family: &str) -> &'static str {
    let is_immediate = IMMEDIATE_STARTS.split_whitespace().any(|start| family.starts_with(start))
        || IMMEDIATE_ENDS.split_whitespace().any(|end| family.ends_with(end));
    match family {
        "Flush" | "Finish" => "flush",
        _ if has(ATTRIBUTES, family) => "attribute",
        _ if has(IN_BLOCKS, family) => "in_block",
        _ if is_immediate => "immediate",
        _ => "listed",
    }
}

fn argument(Declaration { name, c_type }: &Declaration) -> String {
    match rust_type(c_type) {
        pointer if pointer.starts_with("*const") => format!("unsafe {{ In::new(p_{name}) }}"),
        pointer if pointer.starts_with("*mut") => format!("unsafe {{ Out::new(p_{name}) }}"),
        _ => format!("p_{name}"),
    }
}

fn rust_type(c_type: &str) -> String {
    let base = match c_type.trim_start_matches("const ").split([' ', '*']).next().unwrap_or_default() {
        "void" if c_type.contains('*') => "c_void",
        "void" => "()",
        "GLbyte" => "i8",
        "GLubyte" | "GLboolean" => "u8",
        "GLshort" => "i16",
        "GLushort" => "u16",
        "GLint" | "GLsizei" => "i32",
        "GLuint" | "GLenum" | "GLbitfield" => "u32",
        "GLfloat" | "GLclampf" => "f32",
        "GLdouble" | "GLclampd" => "f64",
        "GLintptr" | "GLintptrARB" | "GLsizeiptr" | "GLsizeiptrARB" => "isize",
        other => panic!("the type {other} is not known"),
    };
    let pointer = if c_type.starts_with("const") { "*const " } else { "*mut " };
    pointer.repeat(c_type.matches('*').count()) + base
}
