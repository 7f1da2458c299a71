//! Texture objects. Their levels stay in memory, and go to the driver in the form that their parameters call for.

mod frame;
mod types;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use glam::{UVec2, Vec4};
use image::RgbaImage;

use super::error::{allow, ensure};
use super::pixels::Picture;
use super::{Error, Filter, PixelKind, TexEnv, TextureOptions, Wrap};
use crate::gpu::{self, Device, DriverResult};
pub use types::{InternalFormat, TexParam, TextureLevel, TextureParameters, TextureTarget};

/// A texture. Clones share it, and it is freed when the last of them, and the last list that binds it, is dropped.
#[derive(Clone)]
#[doc(alias = "glDeleteTextures", alias = "glIsTexture")]
pub struct Texture(Rc<RefCell<Object>>);

struct Object {
    device: Rc<Device>,
    target: TextureTarget,
    number: u32,
    levels: Vec<Option<Level>>,
    /// The levels after the first are made from it.
    makes_mipmaps: bool,
    parameters: TextureParameters,
    uploaded: Option<Sampled>,
}

#[derive(Clone)]
struct Level {
    image: RgbaImage,
    format: InternalFormat,
    /// 1 along each axis that has one.
    border: UVec2,
}

impl Level {
    /// Without its border.
    fn size(&self) -> UVec2 {
        UVec2::from(self.image.dimensions()) - 2 * self.border
    }
}

/// A texture that is ready for a unit to apply.
#[derive(Clone)]
pub(super) struct Sampled {
    pub gpu: Rc<gpu::Texture>,
    pub target: TextureTarget,
    pub format: InternalFormat,
    pub environment: TexEnv,
    /// What `texturing.glsl` needs to know of an atlas.
    pub frame: Option<[Vec4; 2]>,
}

impl Texture {
    /// With no levels, and OpenGL's initial parameters.
    pub(super) fn new(device: &Rc<Device>, target: TextureTarget) -> Self {
        let parameters = TextureParameters::of(TextureOptions::new().filter(Filter::Nearest, Filter::Linear));
        let (number, levels, makes_mipmaps, uploaded) = Default::default();
        Self(Rc::new(
            Object { device: device.clone(), target, number, levels, makes_mipmaps, parameters, uploaded }.into(),
        ))
    }

    /// Its width and height in texels, as it was given; zero until it has been.
    pub fn size(&self) -> [u32; 2] {
        self.level(0).map_or([0; 2], |level| level.size)
    }

    /// Its kind.
    pub fn target(&self) -> TextureTarget {
        self.0.borrow().target
    }

    /// The number by which C knows it, or 0.
    pub fn number(&self) -> u32 {
        self.0.borrow().number
    }

    pub(super) fn set_number(&self, number: u32) {
        self.0.borrow_mut().number = number;
    }

    /// A level that it has been given.
    #[doc(alias = "glGetTexLevelParameter")]
    pub fn level(&self, number: usize) -> Option<TextureLevel> {
        let object = self.0.borrow();
        let Level { image, format, border } = object.levels.get(number)?.as_ref()?;
        Some(TextureLevel { size: image.dimensions().into(), has_border: border.x > 0, format: *format })
    }

    /// How it is sampled.
    #[doc(alias = "glGetTexParameter")]
    pub fn parameters(&self) -> TextureParameters {
        self.0.borrow().parameters
    }

    pub(super) fn check_owner(&self, device: &Rc<Device>) -> Result<(), Error> {
        if Rc::ptr_eq(&self.0.borrow().device, device) { Ok(()) } else { Err(Error::ForeignObject("texture")) }
    }

    pub(super) fn set_parameters(&self, new: TextureParameters) {
        let mut object = self.0.borrow_mut();
        let old = std::mem::replace(&mut object.parameters, new);
        let keeps_form = !object.meets_border() && old.mipmaps.is_some() == new.mipmaps.is_some();
        match &object.uploaded {
            _ if old == new => {}
            Some(Sampled { gpu, frame: None, .. }) if keeps_form => gpu.set_options(new.options()),
            _ => object.uploaded = None,
        }
    }

    pub(super) fn make_mipmaps(&self) {
        let mut object = self.0.borrow_mut();
        (object.makes_mipmaps, object.uploaded) = (true, None);
    }

    pub(super) fn set_level(
        &self,
        number: usize,
        format: InternalFormat,
        has_border: bool,
        picture: Picture,
    ) -> Result<(), Error> {
        let mut object = self.0.borrow_mut();
        let is_row = object.target == TextureTarget::Texture1d;
        let (size, border) = (UVec2::from(picture.size()), UVec2::new(1, (!is_row).into()) * u32::from(has_border));
        ensure(number < 32, "there is no such mipmap level")?;
        ensure(size.cmpge(2 * border).all(), "a texture is smaller than its border")?;
        ensure(!is_row || size.y <= 1, "a 1D texture has one row")?;
        let level = Level { image: reduced(picture, format)?, format, border };
        if object.levels.len() <= number {
            object.levels.resize(number + 1, None);
        }
        object.levels[number] = (level.size().min_element() > 0).then_some(level);
        object.makes_mipmaps &= number == 0;
        object.uploaded = None;
        Ok(())
    }

    /// A border is at -1.
    pub(super) fn write(&self, number: usize, offset: [i32; 2], picture: Picture) -> Result<(), Error> {
        let Object { levels, uploaded, device, .. } = &mut *self.0.borrow_mut();
        let level =
            levels.get_mut(number).and_then(Option::as_mut).ok_or(Error::InvalidOperation("the level has no image"))?;
        let (start, whole) =
            (glam::IVec2::from(offset).as_i64vec2() + level.border.as_i64vec2(), UVec2::from(level.image.dimensions()));
        let end = start + UVec2::from(picture.size()).as_i64vec2();
        ensure(
            start.min_element() >= 0 && end.cmple(whole.as_i64vec2()).all(),
            "the rectangle must lie inside the texture",
        )?;
        let part = reduced(picture, level.format)?;
        let (rows, length) =
            (level.image.chunks_mut(4 * whole.x as usize).skip(start.y as usize), 4 * part.width() as usize);
        for (row, new) in rows.zip(part.chunks(length.max(1))) {
            row[4 * start.x as usize..][..length].copy_from_slice(new);
        }
        match uploaded {
            Some(Sampled { gpu, frame: None, .. })
                if number == 0 && whole.max_element() <= device.caps.max_texture_size =>
            {
                gpu.write(start.as_uvec2().into(), &part);
            }
            _ => *uploaded = None,
        }
        Ok(())
    }

    pub(super) fn read(&self, number: usize) -> Option<(InternalFormat, Picture)> {
        let level = self.0.borrow().levels.get(number)?.clone()?;
        Some((level.format, Picture { kind: PixelKind::Color, image: level.image }))
    }

    /// `None` if it lacks a level that its filter needs, which turns the unit off.
    pub(super) fn sampled(&self, environment: TexEnv) -> DriverResult<Option<Sampled>> {
        let mut object = self.0.borrow_mut();
        if object.uploaded.is_none() {
            object.uploaded = object.upload()?;
        }
        // OpenGL defines a decal for these two formats only, and Mesa lets the colour through for the others.
        let is_defined = |it: &Sampled| {
            environment != TexEnv::Decal || matches!(it.format, InternalFormat::Rgb | InternalFormat::Rgba)
        };
        Ok(object.uploaded.clone().filter(is_defined).map(|sampled| Sampled { environment, ..sampled }))
    }
}

fn reduced(mut picture: Picture, format: InternalFormat) -> Result<RgbaImage, Error> {
    allow(picture.kind == PixelKind::Color, "a texture holds colours")?;
    if format == InternalFormat::Rgba {
        return Ok(picture.image);
    }
    for texel in picture.texels_mut().iter_mut() {
        *texel = format.reduce(*texel);
    }
    Ok(picture.image)
}

impl Object {
    /// A row has no ends along t.
    fn wrap(&self) -> [Wrap; 2] {
        let [s, t] = self.parameters.wrap;
        [s, if self.target == TextureTarget::Texture1d { Wrap::Repeat } else { t }]
    }

    fn meets_border(&self) -> bool {
        let TextureParameters { min_filter, mag_filter, .. } = self.parameters;
        self.wrap().contains(&Wrap::Clamp) && [min_filter, mag_filter].contains(&Filter::Linear)
    }

    fn upload(&self) -> DriverResult<Option<Sampled>> {
        let Some(Some(first)) = self.levels.first() else { return Ok(None) };
        let (device, options) = (&self.device, self.parameters.options());
        let count = options.mipmaps.map_or(1, |_| first.size().max_element().ilog2() as usize + 1);
        let size_of = |number: usize| (first.size() >> number as u32).max(UVec2::ONE);
        let fits = |number: usize| {
            let level = self.levels.get(number)?.as_ref()?;
            ((level.size(), level.format, level.border) == (size_of(number), first.format, first.border))
                .then_some(level)
        };
        let given = if self.makes_mipmaps { 1 } else { count };
        let Some(mut levels) = (0..given).map(fits).collect::<Option<Vec<_>>>() else { return Ok(None) };

        let has_room = 2 * first.size().max_element() + 64 <= device.caps.max_texture_size;
        let (gpu, frame) = if has_room && (self.meets_border() || first.border.x > 0) {
            let shrunk = |size: UVec2| image::imageops::thumbnail(&first.image, size.x, size.y);
            let made = (given..count).map(|number| Level {
                image: shrunk(size_of(number)),
                format: first.format,
                border: UVec2::ZERO,
            });
            let made: Vec<_> = made.collect();
            levels.extend(&made);
            let (atlas, frame) = frame::atlas(&levels, self.wrap(), &self.parameters);
            (gpu::Texture::new(device, &atlas, TextureOptions::new().mipmaps(None))?, Some(frame))
        } else if self.makes_mipmaps {
            (gpu::Texture::new(device, &first.image, options)?, None)
        } else if first.border.x > 0 {
            return Err("a texture with a border must be under half the largest size".into());
        } else {
            (gpu::Texture::with_levels(device, levels.iter().map(|level| &level.image), options)?, None)
        };
        Ok(Some(Sampled {
            gpu: Rc::new(gpu),
            target: self.target,
            format: first.format,
            environment: TexEnv::Modulate,
            frame,
        }))
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.level(0) {
            Some(TextureLevel { size: [width, height], format, .. }) => {
                write!(formatter, "Texture({width}x{height} {format:?})")
            }
            None => write!(formatter, "Texture(empty)"),
        }
    }
}
