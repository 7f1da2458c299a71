//! The grammar of the free-form statements.

use nom::Parser;
use nom::combinator::opt;
use nom::multi::{many_m_n, many0, many1};

use crate::formats::common::error::quoted;
use crate::formats::common::number::{WrittenCorner, index, number};
use crate::formats::common::token::{NO_MATCH, Parsed, blanks, end, word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Bezier,
    BSpline,
    Cardinal,
    Taylor,
    Matrix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Curve,
    /// `curv2`, in a surface's parameter space.
    TrimCurve,
    Surface,
}

/// A direction is 0 for u and 1 for v.
#[derive(Debug)]
pub(crate) enum Statement {
    Type {
        kind: Type,
        is_rational: bool,
    },
    Degrees(Vec<i64>),
    Steps(Vec<i64>),
    Matrix(usize, Vec<f64>),
    Start {
        shape: Shape,
        ranges: Vec<[f64; 2]>,
        controls: Vec<WrittenCorner>,
    },
    /// `bzp`, `bsp`, `cdp` or `cdc`: a whole cubic element, as the format had them before version 3.
    Superseded {
        shape: Shape,
        kind: Type,
        controls: Vec<WrittenCorner>,
    },
    Knots(usize, Vec<f64>),
    Loop {
        is_hole: bool,
        stretches: Vec<([f64; 2], i64)>,
    },
    End,
    /// One that could not be read. What depends on it must not fall back on an earlier one.
    Damaged {
        keyword: &'static str,
        fault: String,
    },
}

/// Reads the text after a keyword in lower case; `None` if that is not a free-form one.
pub(crate) fn statement(
    keyword: &[u8],
    text: &[u8],
    corner: fn(&[u8]) -> Parsed<'_, WrittenCorner>,
) -> Option<Statement> {
    const KEYWORDS: [&str; 15] = [
        "cstype", "deg", "step", "bmat", "curv", "curv2", "surf", "bzp", "bsp", "cdp", "cdc", "parm", "trim", "hole",
        "end",
    ];
    let keyword = KEYWORDS.into_iter().find(|known| known.as_bytes() == keyword)?;
    let start = |shape, ranges: usize| {
        let made = move |(ranges, controls)| Statement::Start { shape, ranges, controls };
        (many_m_n(ranges, ranges, range), many0(corner)).map(made).parse_complete(text)
    };
    let superseded = |shape, kind| {
        many0(corner).map(|controls| Statement::Superseded { shape, kind, controls }).parse_complete(text)
    };
    let parsed = match keyword {
        "cstype" => curve_type(text),
        "deg" => many_m_n(1, 2, integer).map(Statement::Degrees).parse_complete(text),
        "step" => many_m_n(1, 2, integer).map(Statement::Steps).parse_complete(text),
        "bmat" => (direction, many0(real)).map(|(it, values)| Statement::Matrix(it, values)).parse_complete(text),
        "curv" => start(Shape::Curve, 1),
        "curv2" => start(Shape::TrimCurve, 0),
        "surf" => start(Shape::Surface, 2),
        "bzp" => superseded(Shape::Surface, Type::Bezier),
        "bsp" => superseded(Shape::Surface, Type::BSpline),
        "cdp" => superseded(Shape::Surface, Type::Cardinal),
        "cdc" => superseded(Shape::Curve, Type::Cardinal),
        "parm" => (direction, many0(real)).map(|(it, values)| Statement::Knots(it, values)).parse_complete(text),
        "trim" | "hole" => many1((range, integer))
            .map(|stretches| Statement::Loop { is_hole: keyword == "hole", stretches })
            .parse_complete(text),
        _ => Ok((&b""[..], Statement::End)),
    };
    Some(match parsed {
        Ok((rest, statement)) if end(rest).is_ok() => statement,
        Ok((rest, _)) => {
            Statement::Damaged { keyword, fault: format!("cannot be read from {} on", quoted(blanks(rest))) }
        }
        Err(_) => Statement::Damaged { keyword, fault: format!("cannot be read from {}", quoted(text)) },
    })
}

/// `[rat] bezier`, `bspline`, `cardinal`, `taylor` or `bmatrix`
fn curve_type(input: &[u8]) -> Parsed<'_, Statement> {
    let (input, rational) = opt(|input| choice(input, &[("rat", ())])).parse_complete(input)?;
    let kinds = [
        ("bezier", Type::Bezier),
        ("bspline", Type::BSpline),
        ("cardinal", Type::Cardinal),
        ("taylor", Type::Taylor),
        ("bmatrix", Type::Matrix),
    ];
    choice(input, &kinds).map(|(rest, kind)| (rest, Statement::Type { kind, is_rational: rational.is_some() }))
}

fn direction(input: &[u8]) -> Parsed<'_, usize> {
    choice(input, &[("u", 0), ("v", 1)])
}

fn choice<'a, T: Copy>(input: &'a [u8], choices: &[(&str, T)]) -> Parsed<'a, T> {
    let (rest, text) = word(blanks(input))?;
    choices.iter().find(|(name, _)| text.eq_ignore_ascii_case(name.as_bytes())).map(|it| (rest, it.1)).ok_or(NO_MATCH)
}

fn range(input: &[u8]) -> Parsed<'_, [f64; 2]> {
    (real, real).map(Into::into).parse_complete(input)
}

fn real(input: &[u8]) -> Parsed<'_, f64> {
    number.map_opt(|value| (value as f32).is_finite().then_some(value)).parse_complete(blanks(input))
}

fn integer(input: &[u8]) -> Parsed<'_, i64> {
    index(blanks(input))
}
