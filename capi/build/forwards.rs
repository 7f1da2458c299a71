//! Writes a function in `real` for each call of GLX, and exports those that `glx` does not define itself.

use crate::registry::{Command, Registry};

const FEATURES: &str = "GLX_VERSION_1_0 GLX_VERSION_1_1 GLX_VERSION_1_2 GLX_VERSION_1_3 GLX_VERSION_1_4
    GLX_ARB_create_context GLX_ARB_get_proc_address GLX_EXT_swap_control GLX_MESA_swap_control GLX_SGI_swap_control
    GLX_SGI_video_sync";

const OURS: &str = "glXCreateContext glXCreateContextAttribsARB glXCreateNewContext glXDestroyContext glXGetProcAddress
    glXGetProcAddressARB glXMakeContextCurrent glXMakeCurrent glXSwapBuffers glXUseXFont glXWaitGL";

pub fn forwards(registry: &Registry) -> String {
    let names = FEATURES.split_whitespace().flat_map(|feature| &registry.features[feature].commands);
    names.map(|name| forward(&registry.commands[name])).collect()
}

fn forward(Command { name, result, parameters }: &Command) -> String {
    let list = |entry: &dyn Fn(usize, &str) -> String| {
        let entries = parameters.iter().enumerate().map(|(place, it)| entry(place, rust_type(&it.c_type)));
        entries.collect::<Vec<_>>().join(", ")
    };
    let (declared, arguments) =
        (list(&|place, kind| format!("p{place}: {kind}")), list(&|place, _| format!("p{place}")));
    let export = if OURS.split_whitespace().any(|ours| ours == name) { "" } else { "#[unsafe(no_mangle)]\n" };
    let result = rust_type(result);
    format!(
        "{export}pub unsafe extern \"C\" fn {name}({declared}) -> {result} {{
    type Function = unsafe extern \"C\" fn({declared}) -> {result};
    static ADDRESS: LazyLock<usize> = LazyLock::new(|| find(c\"{name}\"));
    unsafe {{ std::mem::transmute::<usize, Option<Function>>(*ADDRESS).map(|it| it({arguments})).unwrap_or_default() }}
}}\n"
    )
}

fn rust_type(c_type: &str) -> &'static str {
    match c_type {
        "void" => "()",
        "int" | "unsigned int" | "Bool" => "c_int",
        "GLXContext" | "GLXFBConfig" | "__GLXextFuncPtr" => "*mut c_void",
        _ if c_type.contains('*') => "*mut c_void",
        // The rest are X's identifiers and masks.
        _ => "c_ulong",
    }
}
