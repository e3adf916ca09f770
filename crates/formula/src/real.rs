//! The two widths of number that formulas run on.

use std::fmt::Debug;
use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::machine::Width;

/// `f32` where speed matters most, `f64` where counts must stay exact.
///
/// Every operation gives the same bits on every platform: it is either exact under IEEE 754 or
/// comes from `libm`.
#[allow(missing_docs, reason = "each method is the function of its name")]
pub trait Real:
    Copy
    + Debug
    + Default
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + From<f32>
    + Into<f64>
    + Width
{
    const ZERO: Self;
    const ONE: Self;
    const NAN: Self;
    /// The nearest value to `value`.
    fn of(value: f64) -> Self;
    fn abs(self) -> Self;
    fn round(self) -> Self;
    fn floor(self) -> Self;
    fn ceil(self) -> Self;
    fn sqrt(self) -> Self;

    /// The form to store: one kind of zero, and one kind of NaN, whose bits differ between processors.
    #[inline(always)]
    fn normal(self) -> Self {
        if self.into().is_nan() { Self::NAN } else { self + Self::ZERO }
    }

    /// 1 or 0.
    #[inline(always)]
    fn test(holds: bool) -> Self {
        if holds { Self::ONE } else { Self::ZERO }
    }
}

macro_rules! real {
    ($float:ty) => {
        impl Real for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const NAN: Self = <$float>::NAN;

            #[inline(always)]
            fn of(value: f64) -> Self {
                value as $float
            }

            real!($float: abs round floor ceil sqrt);
        }
    };
    ($float:ty: $($name:ident)*) => {
        $(#[inline(always)]
        fn $name(self) -> Self {
            <$float>::$name(self)
        })*
    };
}

real!(f32);
real!(f64);
