//! A long text, cut to what a terminal shows at once.

const LINES: usize = 40;
const COLUMNS: usize = 200;
/// The most bytes of a text that are shown uncut. Two findings of this size and the tables of a `check` stay
/// under 10 KB.
const BYTES: usize = 3_000;

/// Returns `text` unchanged if it is within `LINES` lines and `BYTES` bytes. Otherwise returns its first lines,
/// each cut at about `COLUMNS` bytes, and a last line that ends with `whole`. That phrase says where to find
/// the full text, such as "the file has it all".
pub(crate) fn screenful(text: &str, whole: &str) -> String {
    let (lines, bytes) = (text.lines().count(), text.len());
    if lines <= LINES && bytes <= BYTES {
        return text.to_owned();
    }
    let mut shown = String::new();
    for line in text.lines().take(LINES) {
        let end = line.char_indices().map(|(at, _)| at).find(|&at| at >= COLUMNS);
        shown += &end.map_or(format!("{line}\n"), |end| format!("{}…\n", &line[..end]));
        if shown.len() + COLUMNS > BYTES {
            break;
        }
    }
    format!("{shown}… This is cut from {lines} lines and {bytes} bytes; {whole}.")
}
