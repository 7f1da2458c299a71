//! Numbers as the panels show them.

/// With thousands separators.
pub fn count(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", self::count(thousands), count % 1000),
    }
}

/// A measure, to this many significant digits.
pub fn rounded(value: f64, digits: usize) -> String {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value).to_string()
}

/// Width, height and depth.
pub fn size(size: glam::DVec3) -> String {
    size.to_array().map(|length| rounded(length, 6)).join(" × ")
}
