//! The types of number that arrays and pixels may have.

/// `u8`, `i8`, `u16`, `i16`, `u32`, `i32`, `f32` or `f64`.
///
/// Where one stands for a colour, a depth or a normal, an integer's whole range maps to 0 to 1, or -1 to 1.
pub trait Scalar: bytemuck::Pod + Convert {}

/// One of those types, where it is known only when the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum ScalarKind { U8, U16, U32, I8, I16, I32, F32, F64 }

impl ScalarKind {
    /// Its size in bytes.
    pub fn size(self) -> usize {
        [1, 2, 4, 1, 2, 4, 4, 8][self as usize]
    }
}

/// It cannot be named outside, which seals [`Scalar`].
pub trait Convert: Sized {
    const KIND: ScalarKind;
    fn bits(self) -> u32;
    fn from_bits(bits: u32) -> Self;
    fn whole(self) -> f32;
    fn share(self) -> f32;
    /// It wraps, as OpenGL masks an index.
    fn from_whole(whole: f32) -> Self;
    fn from_share(share: f32) -> Self;
}

macro_rules! scalars {
    ($($type:ty: $kind:ident, $share:expr, $from_share:expr;)*) => {$(
        impl Scalar for $type {}

        impl Convert for $type {
            const KIND: ScalarKind = ScalarKind::$kind;

            fn bits(self) -> u32 {
                self as u32
            }

            fn from_bits(bits: u32) -> Self {
                bits as Self
            }

            #[inline]
            fn whole(self) -> f32 {
                self as f32
            }

            #[inline]
            fn share(self) -> f32 {
                $share(self as f64, <$type>::MAX as f64) as f32
            }

            fn from_whole(whole: f32) -> Self {
                whole as i64 as Self
            }

            #[inline]
            fn from_share(share: f32) -> Self {
                $from_share(f64::from(share), <$type>::MAX as f64) as Self
            }
        }
    )*};
}

scalars! {
    u8: U8, unsigned, rounded;
    u16: U16, unsigned, rounded;
    u32: U32, unsigned, rounded;
    i8: I8, signed, rounded;
    i16: I16, signed, rounded;
    i32: I32, signed, rounded;
    f32: F32, same, same;
    f64: F64, same, same;
}

#[inline]
fn unsigned(value: f64, most: f64) -> f64 {
    value * most.recip()
}

/// Table 2.9 of the OpenGL 1.5 specification.
fn signed(value: f64, most: f64) -> f64 {
    (2.0 * value + 1.0) / (2.0 * most + 1.0)
}

/// For a share that is not negative.
#[inline]
fn rounded(share: f64, most: f64) -> f64 {
    share * most + 0.5
}

#[inline]
fn same(value: f64, _: f64) -> f64 {
    value
}
