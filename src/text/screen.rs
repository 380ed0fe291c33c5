//! A long text, cut to what a terminal shows at once.

const LINES: usize = 40;
const COLUMNS: usize = 200;

/// The text as it is, or else its top left corner and a last line that says where the whole is.
pub(crate) fn screenful(text: &str, whole: &str) -> String {
    if text.len() <= LINES * COLUMNS && text.lines().count() <= LINES {
        return text.to_owned();
    }
    let cut = |line: &str| {
        let end = line.char_indices().map(|(at, _)| at).find(|&at| at >= COLUMNS);
        end.map_or(format!("{line}\n"), |end| format!("{}…\n", &line[..end]))
    };
    let shown: String = text.lines().take(LINES).map(cut).collect();
    format!(
        "{shown}… This is cut from {} lines and {} bytes; {whole}.",
        text.lines().count(),
        text.len()
    )
}
