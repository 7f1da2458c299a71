//! Reports, as a table or as JSON.

use serde_json::Value;

pub type Row = (&'static str, String);

pub fn table(rows: Vec<Row>) -> String {
    let line = |(label, value): &Row| {
        format!("{:21}{value}", if label.is_empty() { String::new() } else { format!("{label}:") })
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A measure, to six significant digits.
pub fn rounded(value: f64) -> String {
    let value = format!("{value:.5e}").parse().unwrap_or(value);
    if value != 0.0 && value.abs() < 1e-8 { format!("{value:e}") } else { value.to_string() }
}

/// JSON escapes only the ASCII control characters, and terminals obey some others too.
pub fn json_text(report: &Value) -> String {
    let mut text = String::new();
    for character in format!("{report:#}").chars() {
        match character {
            '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                text += &format!("\\u{:04x}", u32::from(character));
            }
            _ => text.push(character),
        }
    }
    text
}
