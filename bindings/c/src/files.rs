//! The contents of files, as callers pass them.

use crate::status::*;

/// The text that the bytes spell in UTF-8, or in UTF-16 after its byte order mark. A final zero is dropped.
///
/// Bytes that are not UTF-8 become U+FFFD: no value that is read can hold one, so they matter only in ignored ones.
pub fn text(bytes: &[u8]) -> Result<String> {
    let wide = |units: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&units.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, units @ ..] => wide(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => wide(units, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into(),
    };
    let text = text.strip_suffix('\0').unwrap_or(&text).trim_start_matches('\u{feff}');
    let is_text = text.bytes().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace());
    TOWERLINE_BAD_FILE.unless(is_text, "the file is not text")?;
    Ok(text.into())
}
