//! The primitive operations. Each is defined once, for one value; the machine spreads it over rows.

use crate::real::Real;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unary {
    Negate,
    Not,
    Abs,
    Round,
    Floor,
    Ceil,
    Sqrt,
    Exp,
    Ln,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Root,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ternary {
    /// Picks without arithmetic, so a NaN in the other branch cannot spread.
    Choose,
    /// `a * b + c`, rounded twice like the two operations that it stands for.
    MultiplyAdd,
}

/// A primitive applied to its operands, which are nodes, slots or plain values by turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Operation<A> {
    Unary(Unary, A),
    Binary(Binary, A, A),
    Ternary(Ternary, A, A, A),
}

/// A way to apply a function: to single values or to whole blocks.
pub(crate) trait Spread<T> {
    type Operand;
    type Result;
    fn one(self, a: Self::Operand, f: impl Fn(T) -> T) -> Self::Result;
    fn two(self, a: Self::Operand, b: Self::Operand, f: impl Fn(T, T) -> T) -> Self::Result;
    fn three(self, operands: [Self::Operand; 3], f: impl Fn(T, T, T) -> T) -> Self::Result;
}

impl<A: Copy> Operation<A> {
    #[inline(always)]
    pub fn map<B>(self, mut f: impl FnMut(A) -> B) -> Operation<B> {
        match self {
            Self::Unary(op, a) => Operation::Unary(op, f(a)),
            Self::Binary(op, a, b) => Operation::Binary(op, f(a), f(b)),
            Self::Ternary(op, a, b, c) => Operation::Ternary(op, f(a), f(b), f(c)),
        }
    }

    pub fn operands(self) -> impl Iterator<Item = A> {
        let (all, count) = match self {
            Self::Unary(_, a) => ([a; 3], 1),
            Self::Binary(_, a, b) => ([a, b, b], 2),
            Self::Ternary(_, a, b, c) => ([a, b, c], 3),
        };
        all.into_iter().take(count)
    }

    #[inline(always)]
    pub fn spread<T: Real, S: Spread<T, Operand = A>>(self, over: S) -> S::Result {
        let holds = |x: T| x != T::ZERO;
        match self {
            Self::Unary(op, a) => match op {
                Unary::Negate => over.one(a, |x| -x),
                Unary::Not => over.one(a, |x| T::test(!holds(x))),
                Unary::Abs => over.one(a, T::abs),
                Unary::Round => over.one(a, T::round),
                Unary::Floor => over.one(a, T::floor),
                Unary::Ceil => over.one(a, T::ceil),
                Unary::Sqrt => over.one(a, T::sqrt),
                Unary::Exp => over.one(a, |x| T::of(libm::exp(x.into()))),
                Unary::Ln => over.one(a, |x| T::of(libm::log(x.into()))),
            },
            Self::Binary(op, a, b) => match op {
                Binary::Add => over.two(a, b, |x, y| x + y),
                Binary::Subtract => over.two(a, b, |x, y| x - y),
                Binary::Multiply => over.two(a, b, |x, y| x * y),
                Binary::Divide => over.two(a, b, |x, y| x / y),
                Binary::Modulo => over.two(a, b, |x, y| T::of(modulo(x.into(), y.into()))),
                Binary::Power => over.two(a, b, |x, y| T::of(power(x.into(), y.into()))),
                Binary::Root => over.two(a, b, |x, y| T::of(root(x.into(), y.into()))),
                Binary::Min => over.two(a, b, |x, y| if y < x { y } else { x }),
                Binary::Max => over.two(a, b, |x, y| if x < y { y } else { x }),
                Binary::Equal => over.two(a, b, |x, y| T::test(x == y)),
                Binary::Unequal => over.two(a, b, |x, y| T::test(x != y)),
                Binary::Less => over.two(a, b, |x, y| T::test(x < y)),
                Binary::AtMost => over.two(a, b, |x, y| T::test(x <= y)),
                Binary::And => over.two(a, b, |x, y| T::test(holds(x) & holds(y))),
                Binary::Or => over.two(a, b, |x, y| T::test(holds(x) | holds(y))),
                Binary::Xor => over.two(a, b, |x, y| T::test(holds(x) ^ holds(y))),
            },
            Self::Ternary(op, a, b, c) => match op {
                Ternary::Choose => over.three([a, b, c], |x, y, z| if holds(x) { y } else { z }),
                Ternary::MultiplyAdd => over.three([a, b, c], |x, y, z| x * y + z),
            },
        }
    }
}

impl<T: Real> Operation<T> {
    pub fn value(self) -> T {
        self.spread(Once)
    }
}

struct Once;

impl<T> Spread<T> for Once {
    type Operand = T;
    type Result = T;

    fn one(self, a: T, f: impl Fn(T) -> T) -> T {
        f(a)
    }

    fn two(self, a: T, b: T, f: impl Fn(T, T) -> T) -> T {
        f(a, b)
    }

    fn three(self, [a, b, c]: [T; 3], f: impl Fn(T, T, T) -> T) -> T {
        f(a, b, c)
    }
}

/// Takes the divisor's sign.
#[inline(never)]
fn modulo(x: f64, divisor: f64) -> f64 {
    let rest = libm::fmod(x, divisor);
    if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) { rest + divisor } else { rest }
}

/// A square is a product however its exponent came about, since programs rewrite `x ^ 2` so.
#[inline(never)]
fn power(x: f64, exponent: f64) -> f64 {
    if exponent == 2.0 { x * x } else { libm::pow(x, exponent) }
}

#[inline(never)]
fn root(x: f64, degree: f64) -> f64 {
    if x < 0.0 && modulo(degree, 2.0) == 1.0 {
        return -root(-x, degree);
    }
    // 1 / degree is inexact, which would leave the cube root of 1000 just short of 10.
    let near = libm::pow(x, 1.0 / degree);
    if libm::pow(near.round(), degree) == x { near.round() } else { near }
}
