//! Pictures in memory: textures read from files, and frames on their way to one.

use std::fmt;
use std::io::{BufRead, BufReader, BufWriter, Cursor, Seek, Write};
use std::path::Path;

use image::buffer::ConvertBuffer;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::error::DecodingError;
use image::{DynamicImage, ImageEncoder, ImageFormat, ImageReader, ImageResult, Limits, RgbaImage};

use crate::source::File;

/// The most that a file may decode to: 16,384 pixels square, at four bytes each.
const MAX_DECODED_BYTES: u64 = 1 << 30;

/// Eight-bit RGBA pixels, top row first.
#[derive(Clone, PartialEq, Eq)]
pub struct Image(pub(crate) RgbaImage);

/// Why an image could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ImageError(image::ImageError);

impl Image {
    /// An image with each pixel given by its column and its row from the top.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        Self(RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into()))
    }

    /// Reads a PNG, JPEG, TGA, BMP, PPM, TIFF, WebP, GIF or DDS file.
    #[doc(alias = "glmReadPPM")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImageError> {
        Self::read(&path.as_ref().to_owned().into())
    }

    /// As [`open`](Self::open), for a file of any source. A TGA is known only by its name.
    pub fn read(file: &File) -> Result<Self, ImageError> {
        Ok(Self(with_reader(file, |bytes| decode(bytes, file.path()))?))
    }

    /// The width and height that a file's header gives.
    #[cfg(any(feature = "legacy", feature = "gltf"))]
    pub(crate) fn read_size(file: &File) -> Result<[u32; 2], ImageError> {
        with_reader(file, |bytes| match image_reader(bytes, file.path())? {
            reader if reader.format() == Some(ImageFormat::Dds) => {
                let size = dds_decoder(reader.into_inner())?.main_size();
                check_size([size.width, size.height], file.path())
            }
            reader => check_size(reader.into_dimensions()?.into(), file.path()),
        })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// All pixels, row by row from the top.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.0.as_chunks().0
    }

    /// All pixels, row by row from the top, to change.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.0.as_chunks_mut().0
    }

    /// The pixel in a column, and a row from the top.
    ///
    /// # Panics
    /// If that is outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.0.get_pixel(x, y).0
    }

    /// Turns the image upside down, which is how OpenGL orders rows.
    pub fn flip(&mut self) {
        let row = 4 * self.width().max(1) as usize;
        let mut rows = self.0.chunks_exact_mut(row);
        while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
            top.swap_with_slice(bottom);
        }
    }

    /// Writes the image as PNG.
    pub fn write_png(&self, mut writer: impl Write) -> Result<(), ImageError> {
        self.encode(&mut writer).map_err(ImageError)
    }

    /// Writes the image to a PNG file, replacing any that is there, [whole or not at all](crate::output).
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), ImageError> {
        let fill = |out: &mut dyn Write| match self.encode(out) {
            Err(image::ImageError::IoError(error)) => Err(error),
            encoded => encoded.map_err(std::io::Error::other),
        };
        crate::output::save(path, fill).map_err(|error| ImageError(error.into()))
    }

    fn encode(&self, writer: &mut dyn Write) -> ImageResult<()> {
        let mut writer = BufWriter::new(writer);
        let encoder = PngEncoder::new_with_quality(&mut writer, CompressionType::Fast, FilterType::Paeth);
        encoder.write_image(&self.0, self.width(), self.height(), image::ExtendedColorType::Rgba8)?;
        Ok(writer.flush()?)
    }
}

trait BufReadSeek: BufRead + Seek {}

impl<T: BufRead + Seek> BufReadSeek for T {}

fn with_reader<T>(file: &File, read: impl FnOnce(&mut dyn BufReadSeek) -> ImageResult<T>) -> Result<T, ImageError> {
    let result = match file.is_on_disk() {
        true => std::fs::File::open(file.path()).map(|opened| read(&mut BufReader::new(opened))),
        false => file.read().map(|bytes| read(&mut Cursor::new(bytes))),
    };
    result.map_err(Into::into).flatten().map_err(ImageError)
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    limits
}

fn image_reader<'a>(bytes: &'a mut dyn BufReadSeek, name: &Path) -> ImageResult<ImageReader<&'a mut dyn BufReadSeek>> {
    let mut reader = ImageReader::new(bytes);
    if let Ok(format) = ImageFormat::from_path(name) {
        reader.set_format(format);
    }
    reader.limits(limits());
    Ok(reader.with_guessed_format()?)
}

/// A reader's limit is on the file's own pixel format, which may be a quarter the size of ours.
fn check_size(size @ [width, height]: [u32; 2], name: &Path) -> ImageResult<[u32; 2]> {
    if width == 0 || height == 0 {
        return Err(image::ImageError::Decoding(DecodingError::new(name.into(), "the image has no pixels")));
    }
    limits().reserve_buffer(width, height, image::ColorType::Rgba8).map(|()| size)
}

/// The `image` crate reads only three of this format's many encodings.
fn dds_decoder(bytes: &mut dyn BufReadSeek) -> ImageResult<dds::Decoder<&mut dyn BufReadSeek>> {
    dds::Decoder::new_with_options(bytes, &dds::header::ParseOptions::new_permissive(None)).map_err(dds_error)
}

fn dds_error(error: dds::DecodingError) -> image::ImageError {
    image::ImageError::Decoding(DecodingError::new(ImageFormat::Dds.into(), error.to_string()))
}

fn decode(bytes: &mut dyn BufReadSeek, name: &Path) -> ImageResult<RgbaImage> {
    let reader = image_reader(bytes, name)?;
    let format = reader.format();
    if format == Some(ImageFormat::Dds) {
        let mut decoder = dds_decoder(reader.into_inner())?;
        let size = decoder.main_size();
        let mut pixels =
            check_size([size.width, size.height], name).map(|[width, height]| RgbaImage::new(width, height))?;
        let view = dds::ImageViewMut::new(&mut pixels, size, dds::ColorFormat::RGBA_U8).expect("it has that size");
        return decoder.read_surface(view).map(|()| pixels).map_err(dds_error);
    }
    let decoder = reader.into_decoder()?;
    check_size(image::ImageDecoder::dimensions(&decoder).into(), name)?;
    // `convert` is generic, so it is optimised with this crate even where `image` is not.
    let mut pixels: RgbaImage = match DynamicImage::from_decoder(decoder)? {
        DynamicImage::ImageRgb8(pixels) => pixels.convert(),
        DynamicImage::ImageLuma8(pixels) => pixels.convert(),
        other => other.into_rgba8(),
    };
    // Some programs save 32-bit TGA and BMP with the fourth byte unused and zero.
    if matches!(format, Some(ImageFormat::Tga | ImageFormat::Bmp)) && pixels.pixels().all(|it| it[3] == 0) {
        for pixel in pixels.pixels_mut() {
            pixel[3] = u8::MAX;
        }
    }
    Ok(pixels)
}

impl fmt::Debug for Image {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Image({}x{})", self.width(), self.height())
    }
}
