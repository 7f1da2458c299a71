//! `glGet` and its like.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::sync::{Mutex, PoisonError};

use wavelist::legacy::*;

use crate::gl::answer::{Answer, Reply};
use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::{capability, named};
use crate::gl::pointers::Out;
use crate::messages::warn_once;

pub fn get_error(gl: &mut Context) -> Outcome<u32> {
    Ok(match gl.take_error() {
        None => NO_ERROR,
        Some(Error::InvalidEnum(_)) => INVALID_ENUM,
        Some(Error::InvalidValue(_)) => INVALID_VALUE,
        Some(Error::StackOverflow(_)) => STACK_OVERFLOW,
        Some(Error::MatrixStackUnderflow(_) | Error::AttribStackUnderflow | Error::NameStackUnderflow) => {
            STACK_UNDERFLOW
        }
        Some(Error::Driver(cause)) => {
            warn_once(cause);
            OUT_OF_MEMORY
        }
        Some(_) => INVALID_OPERATION,
    })
}

pub fn get_string(gl: &mut Context, name: u32) -> Outcome<*const u8> {
    /// Programs keep the pointers for ever.
    static STRINGS: Mutex<BTreeSet<CString>> = Mutex::new(BTreeSet::new());

    let text = match name {
        VENDOR => gl.get(get::VENDOR).into(),
        RENDERER => gl.renderer().into(),
        VERSION => format!("{} wavelist {}", gl.get(get::VERSION), env!("CARGO_PKG_VERSION")),
        // Programs search for a name with the blank that follows it.
        EXTENSIONS => format!("{} ", gl.get(get::EXTENSIONS)),
        _ => return Err(Error::InvalidEnum(name)),
    };
    let (text, mut strings) =
        (CString::new(text).unwrap_or_default(), STRINGS.lock().unwrap_or_else(PoisonError::into_inner));
    strings.insert(text.clone());
    Ok(strings.get(&text).map(|kept| kept.as_ptr().cast()).unwrap_or_default())
}

pub fn is_enabled(gl: &mut Context, constant: u32) -> Outcome<u8> {
    let is_enabled = match capability(constant) {
        Ok(capability) => capability.is_some_and(|it| gl.is_enabled(it)),
        Err(_) => gl.client().array(named(constant)?).is_enabled,
    };
    Ok(is_enabled.into())
}

pub fn get_clip_plane(gl: &mut Context, plane: u32, out: Out<f64>) -> Outcome {
    Answer::of(gl.get_clip_plane(named(plane)?)).write(out)
}

pub fn get<T: Reply>(gl: &mut Context, name: u32, out: Out<T>) -> Outcome {
    match by_same_name(gl, name).or_else(|| of_client(gl, name)) {
        Some(answer) => answer.write(out),
        None => derived(gl, name)?.write(out),
    }
}

/// What `legacy::get` has under the constant's own name.
fn by_same_name(gl: &Context, name: u32) -> Option<Answer> {
    macro_rules! queries {
        ($($answer:ident: $($query:ident)+;)+) => {
            match name {
                $($($query => Some(Answer::$answer(gl.get(get::$query))),)+)+
                _ => None,
            }
        };
    }
    queries! {
        of_shares: ACCUM_CLEAR_VALUE ALPHA_TEST_REF BLEND_COLOR COLOR_CLEAR_VALUE CURRENT_COLOR CURRENT_NORMAL
            CURRENT_RASTER_COLOR DEPTH_CLEAR_VALUE DEPTH_RANGE FOG_COLOR LIGHT_MODEL_AMBIENT;
        of: ACCUM_ALPHA_BITS ACCUM_BLUE_BITS ACCUM_GREEN_BITS ACCUM_RED_BITS ACTIVE_TEXTURE ALPHA_BIAS ALPHA_BITS
            ALPHA_SCALE ALPHA_TEST_FUNC ATTRIB_STACK_DEPTH BLEND_DST BLEND_DST_ALPHA BLEND_EQUATION BLEND_SRC
            BLEND_SRC_ALPHA BLUE_BIAS BLUE_BITS BLUE_SCALE COLOR_MATERIAL_FACE COLOR_MATERIAL_PARAMETER COLOR_WRITEMASK
            CULL_FACE_MODE CURRENT_RASTER_DISTANCE CURRENT_RASTER_POSITION CURRENT_RASTER_POSITION_VALID
            CURRENT_RASTER_TEXTURE_COORDS CURRENT_TEXTURE_COORDS DEPTH_BIAS DEPTH_BITS DEPTH_FUNC DEPTH_SCALE
            DEPTH_WRITEMASK DOUBLEBUFFER DRAW_BUFFER EDGE_FLAG FOG_DENSITY FOG_END FOG_MODE FOG_START FRONT_FACE
            GREEN_BIAS GREEN_BITS GREEN_SCALE INDEX_OFFSET INDEX_SHIFT
            BLEND_EQUATION_ALPHA INDEX_CLEAR_VALUE LIGHT_MODEL_LOCAL_VIEWER LIGHT_MODEL_TWO_SIDE
            LINE_STIPPLE_PATTERN LINE_STIPPLE_REPEAT LINE_WIDTH LINE_WIDTH_GRANULARITY LINE_WIDTH_RANGE LOGIC_OP_MODE
            MAP1_GRID_DOMAIN MAP1_GRID_SEGMENTS MAP2_GRID_DOMAIN MAP2_GRID_SEGMENTS MAP_COLOR MAP_STENCIL MATRIX_MODE
            MAX_ATTRIB_STACK_DEPTH MAX_CLIP_PLANES MAX_EVAL_ORDER MAX_LIGHTS MAX_LIST_NESTING MAX_MODELVIEW_STACK_DEPTH
            MAX_NAME_STACK_DEPTH MAX_PIXEL_MAP_TABLE MAX_PROJECTION_STACK_DEPTH MAX_TEXTURE_SIZE MAX_TEXTURE_STACK_DEPTH
            MAX_TEXTURE_UNITS MAX_VIEWPORT_DIMS MODELVIEW_MATRIX MODELVIEW_STACK_DEPTH NAME_STACK_DEPTH POINT_SIZE
            POINT_SIZE_GRANULARITY POINT_SIZE_RANGE POLYGON_MODE POLYGON_OFFSET_FACTOR POLYGON_OFFSET_UNITS
            PROJECTION_MATRIX PROJECTION_STACK_DEPTH READ_BUFFER RED_BIAS RED_BITS RED_SCALE RENDER_MODE SAMPLES
            SAMPLE_COVERAGE_INVERT SAMPLE_COVERAGE_VALUE SCISSOR_BOX SHADE_MODEL STENCIL_BITS STENCIL_CLEAR_VALUE
            STENCIL_FAIL STENCIL_FUNC STENCIL_PASS_DEPTH_FAIL STENCIL_PASS_DEPTH_PASS STENCIL_REF STENCIL_VALUE_MASK
            STENCIL_WRITEMASK TEXTURE_MATRIX TEXTURE_STACK_DEPTH VIEWPORT ZOOM_X ZOOM_Y;
    }
}

fn of_client(gl: &Context, name: u32) -> Option<Answer> {
    let (client, PixelStores { pack, unpack }) = (gl.client(), gl.pixel_store());
    let store = if (PACK_SWAP_BYTES..=PACK_ALIGNMENT).contains(&name) { pack } else { unpack };
    let number = |buffer: Option<&BufferObject>| Answer::of(buffer.map(|buffer| buffer.number));
    // Each array's names for its size, type, stride and buffer.
    let names = [
        (ClientArray::Vertex, [VERTEX_ARRAY_SIZE, VERTEX_ARRAY_TYPE, VERTEX_ARRAY_STRIDE, VERTEX_ARRAY_BUFFER_BINDING]),
        (ClientArray::Normal, [NONE, NORMAL_ARRAY_TYPE, NORMAL_ARRAY_STRIDE, NORMAL_ARRAY_BUFFER_BINDING]),
        (ClientArray::Color, [COLOR_ARRAY_SIZE, COLOR_ARRAY_TYPE, COLOR_ARRAY_STRIDE, COLOR_ARRAY_BUFFER_BINDING]),
        (ClientArray::Index, [NONE, INDEX_ARRAY_TYPE, INDEX_ARRAY_STRIDE, INDEX_ARRAY_BUFFER_BINDING]),
        (ClientArray::EdgeFlag, [NONE, NONE, EDGE_FLAG_ARRAY_STRIDE, EDGE_FLAG_ARRAY_BUFFER_BINDING]),
        (
            ClientArray::TextureCoord,
            [
                TEXTURE_COORD_ARRAY_SIZE,
                TEXTURE_COORD_ARRAY_TYPE,
                TEXTURE_COORD_ARRAY_STRIDE,
                TEXTURE_COORD_ARRAY_BUFFER_BINDING,
            ],
        ),
    ];
    Some(match name {
        NONE => return None,
        PACK_SWAP_BYTES | UNPACK_SWAP_BYTES => Answer::of(store.swap_bytes),
        PACK_LSB_FIRST | UNPACK_LSB_FIRST => Answer::of(store.lsb_first),
        PACK_ROW_LENGTH | UNPACK_ROW_LENGTH => Answer::of(store.row_length),
        PACK_SKIP_ROWS | UNPACK_SKIP_ROWS => Answer::of(store.skip_rows),
        PACK_SKIP_PIXELS | UNPACK_SKIP_PIXELS => Answer::of(store.skip_pixels),
        PACK_ALIGNMENT | UNPACK_ALIGNMENT => Answer::of(store.alignment),
        CLIENT_ACTIVE_TEXTURE => Answer::of(client.active_texture),
        CLIENT_ATTRIB_STACK_DEPTH => Answer::of(gl.client_attrib_stack_depth()),
        ARRAY_BUFFER_BINDING => number(client.buffer(BufferTarget::Array)),
        ELEMENT_ARRAY_BUFFER_BINDING => number(client.buffer(BufferTarget::ElementArray)),
        SELECTION_BUFFER_SIZE => Answer::of(client.select_buffer.map_or(0, |(_, room)| room)),
        FEEDBACK_BUFFER_SIZE => Answer::of(client.feedback_buffer.map_or(0, |(_, room, _)| room)),
        FEEDBACK_BUFFER_TYPE => Answer::of(client.feedback_buffer.map_or(FeedbackType::Xy, |(.., kind)| kind)),
        _ => {
            let (array, names) = names.into_iter().find(|(_, names)| names.contains(&name))?;
            let ArrayPointer { size, kind, stride, buffer, .. } = client.array(array);
            let answers = [Answer::of(*size), Answer::of(*kind), Answer::of(*stride), number(buffer.as_ref())];
            names.into_iter().zip(answers).find(|(known, _)| *known == name)?.1
        }
    })
}

fn derived(gl: &mut Context, name: u32) -> Outcome<Answer> {
    Ok(match name {
        LIST_BASE => Answer::of(gl.get(get::LIST_BASE_NUMBER)),
        LIST_INDEX => Answer::of(gl.opened_list().map(|(number, _)| number)),
        LIST_MODE => gl.opened_list().map_or(Answer::of(0), |(_, mode)| Answer::of(mode)),
        TEXTURE_BINDING_1D | TEXTURE_BINDING_2D => {
            Answer::of(gl.bound_texture(named(name - TEXTURE_BINDING_1D + TEXTURE_1D)?).number())
        }
        TRANSPOSE_MODELVIEW_MATRIX => Answer::of(gl.matrix(MatrixMode::Modelview).transpose()),
        TRANSPOSE_PROJECTION_MATRIX => Answer::of(gl.matrix(MatrixMode::Projection).transpose()),
        TRANSPOSE_TEXTURE_MATRIX => Answer::of(gl.matrix(MatrixMode::Texture).transpose()),
        LIGHT_MODEL_COLOR_CONTROL => {
            Answer::of(if gl.get(get::SEPARATE_SPECULAR_COLOR) { SEPARATE_SPECULAR_COLOR } else { SINGLE_COLOR })
        }
        BLEND_SRC_RGB => Answer::of(gl.get(get::BLEND_SRC)),
        BLEND_DST_RGB => Answer::of(gl.get(get::BLEND_DST)),
        ALIASED_LINE_WIDTH_RANGE => Answer::of([1.0, gl.get(get::LINE_WIDTH_RANGE)[1]]),
        ALIASED_POINT_SIZE_RANGE => Answer::of([1.0, gl.get(get::POINT_SIZE_RANGE)[1]]),
        SAMPLE_BUFFERS => Answer::of(gl.get(get::SAMPLES) > 0),
        MAX_CLIENT_ATTRIB_STACK_DEPTH => Answer::of(gl.get(get::MAX_ATTRIB_STACK_DEPTH)),
        MAX_ELEMENTS_INDICES | MAX_ELEMENTS_VERTICES => Answer::of(1 << 20),
        INDEX_WRITEMASK => Answer::of(gl.get(get::INDEX_WRITEMASK) as i32),
        // These are hints, which are not kept.
        VERTEX_ARRAY_COUNT_EXT
        | NORMAL_ARRAY_COUNT_EXT
        | COLOR_ARRAY_COUNT_EXT
        | INDEX_ARRAY_COUNT_EXT
        | TEXTURE_COORD_ARRAY_COUNT_EXT
        | EDGE_FLAG_ARRAY_COUNT_EXT
        | ARRAY_ELEMENT_LOCK_FIRST_EXT
        | ARRAY_ELEMENT_LOCK_COUNT_EXT => Answer::of(0),
        SUBPIXEL_BITS => Answer::of(4),
        PERSPECTIVE_CORRECTION_HINT..=FOG_HINT => Answer::of(gl.get_hint(named(name)?)),
        PIXEL_MAP_S_TO_S_SIZE..=PIXEL_MAP_A_TO_A_SIZE => {
            Answer::of(gl.get_pixel_map(named(name - PIXEL_MAP_S_TO_S_SIZE + PIXEL_MAP_S_TO_S)?).len())
        }
        // What is missing, and the initial state of colour-index mode.
        AUX_BUFFERS | STEREO | INDEX_MODE | INDEX_BITS | FOG_INDEX => Answer::of(0),
        RGBA_MODE | CURRENT_INDEX | CURRENT_RASTER_INDEX | PIXEL_MAP_I_TO_I_SIZE => Answer::of(1),
        _ => Answer::of(is_enabled(gl, name)?),
    })
}
