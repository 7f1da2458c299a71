//! Draws bitmaps and pixels at the raster position.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::{Picture, PixelKind};
use crate::gpu::{self, DriverResult, Rectangle, StencilSide, overlap};
use crate::legacy::finished::{Finished, RasterPos};
use crate::legacy::geometry::Geometry;
use crate::legacy::machine::Machine;
use crate::legacy::shading::{DrawOptions, PictureKind, PlacedPicture};
use crate::legacy::state::State;
use crate::legacy::{Capability, Comparison, FeedbackVertex, Filter, Primitive, StencilAction, TextureOptions, Token};

/// Two opposite corners, in pixels.
type Patch = [Vec2; 2];

impl Machine {
    /// Says whether something at the raster position is to be drawn. If it is to be reported instead, that is done.
    pub(in crate::legacy) fn draws_at_raster_pos(&mut self, token: fn(FeedbackVertex) -> Token) -> bool {
        let RasterPos { window, vertex, is_valid } = self.state.raster_pos;
        if is_valid {
            self.draw_pending();
            self.feed_back(token(FeedbackVertex {
                position: window,
                color: vertex.color,
                texcoord: vertex.texcoords[0],
            }));
        }
        is_valid && !self.is_capturing()
    }

    /// `runs` are the set bits, from its lower left corner.
    pub(in crate::legacy) fn draw_bitmap(&mut self, runs: &[Patch], size: Vec2, origin: Vec2) -> DriverResult<()> {
        // A position that is meant to be whole may come out just under that.
        let corner = (self.state.raster_pos.window.xy() - origin + 1e-4).floor();
        let patches = runs.iter().map(|run| run.map(|it| corner + it));
        self.cover(self.pixels_in([corner, corner + size]), patches, None, |_| ())
    }

    pub(in crate::legacy) fn draw_picture(&mut self, picture: &Picture) -> DriverResult<()> {
        let (origin, zoom) = (self.state.raster_pos.window.xy(), Vec2::from(self.state.zoom));
        let whole = [origin, origin + zoom * glam::UVec2::from(picture.size()).as_vec2()];
        let area = self.pixels_in(whole);
        if picture.texels().is_empty() {
            return Ok(());
        } else if picture.kind != PixelKind::Stencil {
            let placed = self.placed(picture, Vec4::from((origin, zoom)))?;
            return self.cover(area, [patch_of(area)], Some(placed), |_| ());
        }
        // No shader can write a stencil value, so each value is drawn by itself.
        let mut by_value = BTreeMap::<u8, Vec<Patch>>::new();
        for (value, run) in runs(picture.texels(), picture.size()[0]) {
            by_value.entry(value[0]).or_default().push(run.map(|it| origin + zoom * it));
        }
        by_value.into_iter().try_for_each(|(value, patches)| {
            self.cover(area, patches, None, |state| {
                let side = StencilSide { test: (Comparison::Always, value, 0), actions: [StencilAction::Replace; 3] };
                for it in [Capability::AlphaTest, Capability::DepthTest] {
                    *state.switch(it) = false;
                }
                (*state.switch(Capability::StencilTest), state.stencil.sides, state.color.mask) =
                    (true, [side; 2], [false; 4]);
            })
        })
    }

    pub(super) fn placed(&self, picture: &Picture, place: Vec4) -> DriverResult<PlacedPicture> {
        let options = TextureOptions::new().filter(Filter::Nearest, Filter::Nearest).mipmaps(None);
        let texture = Rc::new(gpu::Texture::new(&self.device, &picture.image, options)?);
        let kind = if picture.kind == PixelKind::Depth { PictureKind::Depths } else { PictureKind::Colors };
        Ok(PlacedPicture { texture, kind, place })
    }

    /// Copies colours into an area under the initial state, to which `keep` may bring over some of the present one.
    pub(in crate::legacy) fn paint(
        &mut self,
        picture: PlacedPicture,
        area: Rectangle,
        keep: impl FnOnce(&State, &mut State),
    ) -> DriverResult<()> {
        self.cover(area, [patch_of(area)], Some(picture), |state| {
            let present = std::mem::replace(state, State::new(area));
            keep(&present, state);
        })
    }

    /// Those whose middles it has.
    fn pixels_in(&self, [one, other]: Patch) -> Rectangle {
        let [low, high] = [one.min(other), one.max(other)].map(|corner| (corner - 0.5).ceil().as_ivec2());
        let size = high.saturating_sub(low);
        overlap([low.x, low.y, size.x, size.y], self.limits())
    }

    /// Makes fragments with the raster position's depth, colour and texture coordinates. The viewport does not limit them.
    fn cover(
        &mut self,
        area @ [.., width, height]: Rectangle,
        patches: impl IntoIterator<Item = Patch>,
        picture: Option<PlacedPicture>,
        adjust: impl FnOnce(&mut State),
    ) -> DriverResult<()> {
        let (RasterPos { window, vertex, .. }, [start, end]) = (self.state.raster_pos, patch_of(area));
        let mut geometry = Geometry { topology: Primitive::Quads.topology(), ..Geometry::default() };
        for patch in patches.into_iter().filter(|_| width > 0 && height > 0) {
            let [one, other] =
                patch.map(|corner| 2.0 * ((corner - 0.5).ceil().clamp(start, end) - start) / (end - start) - 1.0);
            let (low, high) = (one.min(other), one.max(other));
            for corner in [low, low.with_x(high.x), high, low.with_y(high.y)] {
                Finished { clip: (corner, 0.0, 1.0).into(), ..vertex }.add_to(&mut geometry);
            }
        }
        geometry.connect(Primitive::Quads, 0);
        self.draw_finished(
            &geometry,
            &DrawOptions { picture, is_disjoint: true, ..DrawOptions::default() },
            false,
            |state| {
                (state.viewport, state.depth_range) = (area, [window.z; 2]);
                state.polygon.front_face = crate::legacy::FrontFace::CounterClockwise;
                adjust(state);
            },
        )
    }
}

fn patch_of(area: Rectangle) -> Patch {
    let [x, y, width, height] = area.map(|length| length as f32);
    [Vec2::new(x, y), Vec2::new(x + width, y + height)]
}

/// Each run of equal values within a row.
pub(in crate::legacy) fn runs<T: Copy + PartialEq>(values: &[T], width: u32) -> impl Iterator<Item = (T, Patch)> {
    values.chunks(width.max(1) as usize).enumerate().flat_map(|(row, values)| {
        values.chunk_by(T::eq).scan(Vec2::new(0.0, row as f32), |start, run| {
            let end = *start + Vec2::new(run.len() as f32, 1.0);
            Some((run[0], [std::mem::replace(start, end - Vec2::Y), end]))
        })
    })
}
