//! The pointers and counts that C passes.
//!
//! Whoever makes an [`In`] or an [`Out`] promises that it leads to as much as the specification says for that call.
//! `calls` asks for just that much. A null pointer gives an error, where other libraries would crash.

use std::borrow::Cow;
use std::ffi::c_void;

use bytemuck::Pod;
use wavelist::glam::Vec4;
use wavelist::legacy::{Error, Scalar};

use super::dispatch::Outcome;

const NULL: Error = Error::InvalidValue("a pointer is null");

/// A count, a width or a height.
pub fn size<T: TryFrom<i64>>(value: impl TryInto<i64>) -> Outcome<T> {
    let converted = value.try_into().ok().and_then(|value| value.try_into().ok());
    converted.ok_or(Error::InvalidValue("a size is negative"))
}

/// Memory to read.
#[derive(Clone, Copy)]
pub struct In<T>(*const T);

impl<T> In<T> {
    /// # Safety
    /// See the module.
    #[inline]
    pub unsafe fn new(pointer: *const T) -> Self {
        Self(pointer)
    }

    pub fn address(self) -> *const c_void {
        self.0.cast()
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }

    #[inline]
    pub fn array<const N: usize>(self) -> Outcome<[T; N]> {
        // SAFETY: see the module.
        if self.is_null() { Err(NULL) } else { Ok(unsafe { self.0.cast::<[T; N]>().read_unaligned() }) }
    }

    /// It is copied only if it is not aligned.
    pub fn slice<'a>(self, count: usize) -> Outcome<Cow<'a, [T]>>
    where
        T: Clone,
    {
        // SAFETY: see the module.
        Ok(unsafe {
            match count {
                0 => Cow::Borrowed(&[]),
                _ if self.is_null() => return Err(NULL),
                _ if self.0.is_aligned() => std::slice::from_raw_parts(self.0, count).into(),
                _ => (0..count).map(|place| self.0.add(place).read_unaligned()).collect(),
            }
        })
    }
}

/// Memory to write.
#[derive(Clone, Copy)]
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    /// # Safety
    /// See the module.
    pub unsafe fn new(pointer: *mut T) -> Self {
        Self(pointer)
    }

    pub fn address(self) -> *mut T {
        self.0
    }

    pub fn cast<U>(self) -> Out<U> {
        Out(self.0.cast())
    }

    pub fn write(self, values: impl IntoIterator<Item = T>) -> Outcome {
        for (place, value) in values.into_iter().enumerate() {
            if self.0.is_null() {
                return Err(NULL);
            }
            // SAFETY: see the module.
            unsafe { self.0.add(place).write_unaligned(value) }
        }
        Ok(())
    }

    /// Lends so many values, of which `change` may leave some as they are.
    pub fn change(self, count: usize, change: impl FnOnce(&mut [T]) -> Outcome) -> Outcome
    where
        T: Pod,
    {
        if self.0.is_null() || !self.0.is_aligned() {
            let mut values = In(self.0).slice(count)?.into_owned();
            return change(&mut values).and_then(|()| self.write(values));
        }
        // SAFETY: see the module.
        change(unsafe { std::slice::from_raw_parts_mut(self.0, count) })
    }
}

/// The value of a call such as `glLightf`, or the values of one such as `glLightfv`.
#[derive(Clone, Copy)]
pub enum Setting<T> {
    One(T),
    Many(In<T>),
}

impl<T: Scalar> Setting<T> {
    pub fn number(self) -> Outcome<f32> {
        Ok(match self {
            Self::One(value) => value.whole(),
            Self::Many(values) => values.array::<1>()?[0].whole(),
        })
    }

    pub fn constant(self) -> Outcome<u32> {
        Ok(self.number()? as u32)
    }

    pub fn is_true(self) -> Outcome<bool> {
        Ok(self.number()? != 0.0)
    }

    pub fn numbers<const N: usize>(self) -> Outcome<[f32; N]> {
        Ok(self.all()?.map(|value| value.whole()))
    }

    /// An integer's whole range stands for -1 to 1.
    pub fn color(self) -> Outcome<[f32; 4]> {
        Ok(self.all()?.map(|value| value.share()))
    }

    /// The specification makes one value too few an error, but drivers add zeros, and piglit counts on that.
    fn all<const N: usize>(self) -> Outcome<[T; N]> {
        match self {
            Self::One(value) => Ok(std::array::from_fn(|place| if place == 0 { value } else { T::zeroed() })),
            Self::Many(values) => values.array(),
        }
    }
}

/// Up to four numbers, filled up from 0, 0, 0, 1.
#[inline]
pub fn filled<const N: usize>(numbers: [f32; N]) -> Vec4 {
    let mut all = Vec4::W.to_array();
    all[..N].copy_from_slice(&numbers);
    all.into()
}
