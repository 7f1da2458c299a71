//! The answer to a query, and its conversion to the type that was asked for: section 6.1.2 of the specification.

use wavelist::glam::{Mat4, Vec3, Vec4};

use super::dispatch::Outcome;
use super::enums::Constant;
use super::pointers::Out;

#[derive(Default)]
pub struct Answer {
    numbers: Vec<f64>,
    /// They are colours, normals or depths, for which an integer's whole range stands.
    are_shares: bool,
}

impl Answer {
    pub fn of(value: impl Numbers) -> Self {
        Self { numbers: value.numbers(), are_shares: false }
    }

    pub fn of_shares(value: impl Numbers) -> Self {
        Self { numbers: value.numbers(), are_shares: true }
    }

    pub fn write<T: Reply>(self, out: Out<T>) -> Outcome {
        out.write(self.numbers.iter().map(|&number| T::of(number, self.are_shares)))
    }
}

/// A piece of state, as the numbers that it is made of.
pub trait Numbers {
    fn numbers(self) -> Vec<f64>;
}

macro_rules! numbers {
    (|$it:ident| $($($type:ty),+ => $numbers:expr;)+) => {$($(
        impl Numbers for $type {
            fn numbers(self) -> Vec<f64> {
                let $it = self;
                $numbers
            }
        }
    )+)+};
}

numbers! {
    |it|
    bool, u8, u16, u32, i32, f32 => vec![it.into()];
    usize => vec![it.min(i32::MAX as usize) as f64];
    Option<u32> => it.unwrap_or(0).numbers();
    Vec3, Vec4 => it.to_array().numbers();
    Mat4 => it.to_cols_array().numbers();
}

impl<T: Constant> Numbers for T {
    fn numbers(self) -> Vec<f64> {
        self.constant().numbers()
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn numbers(self) -> Vec<f64> {
        self.into_iter().flat_map(T::numbers).collect()
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn numbers(self) -> Vec<f64> {
        self.into_iter().flat_map(T::numbers).collect()
    }
}

/// A type that a query can be asked in.
pub trait Reply {
    fn of(number: f64, is_share: bool) -> Self;
}

macro_rules! replies {
    (|$number:ident, $is_share:ident| $($($type:ty),+ => $reply:expr;)+) => {$($(
        impl Reply for $type {
            #[allow(unused_variables, clippy::unnecessary_cast)]
            fn of($number: f64, $is_share: bool) -> Self {
                $reply
            }
        }
    )+)+};
}

replies! {
    |number, is_share|
    // `GLboolean`
    u8 => (number != 0.0).into();
    f32, f64 => number as Self;
    u16, u32, i32 => (number * if is_share { Self::MAX.into() } else { 1.0 }).round() as Self;
}
