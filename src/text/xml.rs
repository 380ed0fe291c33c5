//! Escapes arbitrary text for use in XML.

/// Text made safe for XML, in an element or in a quoted attribute.
pub(crate) fn xml(text: &str) -> String {
    let escape = |character: char| match character {
        '<' | '>' | '&' | '"' | '\'' => format!("&#{};", u32::from(character)),
        '\u{FFFE}' | '\u{FFFF}' => character.escape_unicode().to_string(),
        control if control.is_control() && control != '\n' => control.escape_unicode().to_string(),
        plain => plain.to_string(),
    };
    text.chars().map(escape).collect()
}
