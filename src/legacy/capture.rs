//! Selection and feedback, which take primitives in place of the framebuffer.

use glam::Vec4;

/// Where primitives go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum RenderMode {
    Render,
    Select,
    Feedback,
}

/// What a render mode has taken in place of the framebuffer.
#[derive(Clone, Debug, PartialEq)]
pub enum Captured {
    /// It has drawn.
    Nothing,
    /// The result of selection.
    Hits(Vec<HitRecord>),
    /// The result of feedback.
    Tokens(Vec<Token>),
}

/// Something was in view while the name stack stayed the same.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitRecord {
    /// The least of its depths, from 0 to 1. OpenGL's buffer has it times `u32::MAX`.
    pub near: f32,
    /// The greatest.
    pub far: f32,
    /// The stack, from its bottom.
    pub names: Vec<u32>,
}

/// A vertex after lighting and clipping.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FeedbackVertex {
    /// In the window: x, y and depth, and then the w that it had in clip space.
    pub position: Vec4,
    /// Its colour.
    pub color: Vec4,
    /// That of the first unit, after the texture matrix.
    pub texcoord: Vec4,
}

/// What would have been drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Token {
    /// From [`pass_through`](super::Context::pass_through).
    #[doc(alias = "GL_PASS_THROUGH_TOKEN")]
    PassThrough(f32),
    /// A point.
    #[doc(alias = "GL_POINT_TOKEN")]
    Point(FeedbackVertex),
    /// A segment that goes on from the last.
    #[doc(alias = "GL_LINE_TOKEN")]
    Line([FeedbackVertex; 2]),
    /// A segment at which the stipple starts again.
    #[doc(alias = "GL_LINE_RESET_TOKEN")]
    LineReset([FeedbackVertex; 2]),
    /// What is in view of one triangle. Larger polygons are split.
    #[doc(alias = "GL_POLYGON_TOKEN")]
    Polygon(Vec<FeedbackVertex>),
    /// A bitmap, at the raster position.
    Bitmap(FeedbackVertex),
    /// Pixels from memory, likewise.
    DrawPixels(FeedbackVertex),
    /// Pixels from the framebuffer, likewise.
    CopyPixels(FeedbackVertex),
}

/// The numbers of each vertex in OpenGL's feedback buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant that it names")]
pub enum FeedbackType {
    #[doc(alias = "GL_2D")]
    Xy,
    #[doc(alias = "GL_3D")]
    Xyz,
    #[doc(alias = "GL_3D_COLOR")]
    XyzColor,
    #[doc(alias = "GL_3D_COLOR_TEXTURE")]
    XyzColorTexture,
    #[doc(alias = "GL_4D_COLOR_TEXTURE")]
    XyzwColorTexture,
}

impl Token {
    /// As OpenGL would write it, for code that reads such a buffer.
    pub fn numbers(&self, kind: FeedbackType) -> Vec<f32> {
        use std::slice::from_ref;
        let (code, extra, vertices): (u16, _, &[_]) = match self {
            Self::PassThrough(value) => (0x700, Some(*value), &[]),
            Self::Point(vertex) => (0x701, None, from_ref(vertex)),
            Self::Line(ends) => (0x702, None, ends),
            Self::Polygon(corners) => (0x703, Some(corners.len() as f32), corners),
            Self::Bitmap(vertex) => (0x704, None, from_ref(vertex)),
            Self::DrawPixels(vertex) => (0x705, None, from_ref(vertex)),
            Self::CopyPixels(vertex) => (0x706, None, from_ref(vertex)),
            Self::LineReset(ends) => (0x707, None, ends),
        };
        let counts = [[2, 0, 0], [3, 0, 0], [3, 4, 0], [3, 4, 4], [4, 4, 4]][kind as usize];
        let parts = vertices.iter().flat_map(|it| [it.position, it.color, it.texcoord].into_iter().zip(counts));
        let numbers = parts.flat_map(|(part, count)| part.to_array().into_iter().take(count));
        [code.into()].into_iter().chain(extra).chain(numbers).collect()
    }
}

pub(super) enum Capture {
    Select(Selection),
    Feedback(Vec<Token>),
}

#[derive(Default)]
pub(super) struct Selection {
    pub names: Vec<u32>,
    /// Of what has been in view since the stack last changed.
    depths: Option<[f32; 2]>,
    hits: Vec<HitRecord>,
}

impl Selection {
    pub fn meet(&mut self, depth: f32) {
        let (depth, [near, far]) = (depth.clamp(0.0, 1.0), self.depths.unwrap_or([1.0, 0.0]));
        self.depths = Some([near.min(depth), far.max(depth)]);
    }

    pub fn record(&mut self) {
        self.hits.extend(self.depths.take().map(|[near, far]| HitRecord { near, far, names: self.names.clone() }));
    }

    pub fn finish(mut self) -> Vec<HitRecord> {
        self.record();
        self.hits
    }
}

#[derive(Clone, Copy)]
pub(super) enum NameChange {
    Clear,
    Push(u32),
    Pop,
    Load(u32),
}
