//! What a comparison is called, with no macro to name it.

use std::any::{TypeId, type_name};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::bench::store::{DEFAULT_FOLDER, fingerprint};
use crate::lock::lock;

/// In bytes, on most systems. The path of a generic function holds those of its types.
const LONGEST_FILE_NAME: usize = 255;

/// Each type that this process has had, with its path, in their order.
static TYPES: Mutex<Vec<(&str, TypeId)>> = Mutex::new(Vec::new());

/// It outlasts an edit of the code, as a line number would not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name {
    /// Of the generator, or of the function that holds it.
    path: &'static str,
    /// How many other types with that path came first. Closures in one function all have the same.
    earlier: usize,
}

impl Name {
    pub fn of<T: 'static>() -> Self {
        let (path, id) = (type_name::<T>(), TypeId::of::<T>());
        let mut types = lock(&TYPES);
        if !types.contains(&(path, id)) {
            types.push((path, id));
        }
        let namesakes = types.iter().filter(|&&(other, _)| other == path);
        Self { path, earlier: namesakes.take_while(|&&(_, other)| other != id).count() }
    }

    pub fn of_value<T: 'static>(_: &T) -> Self {
        Self::of::<T>()
    }

    /// The folder for its findings.
    pub fn folder(self) -> PathBuf {
        let words = self.path.split(|c: char| !c.is_alphanumeric() && c != '_');
        let words = words.filter(|word| !["", "closure"].contains(word)).map(str::to_owned);
        let number = (self.earlier > 0).then(|| (self.earlier + 1).to_string());
        let name = words.chain(number).collect::<Vec<_>>().join("-");
        Path::new(DEFAULT_FOLDER).join(match name.len() {
            0..=LONGEST_FILE_NAME => name,
            _ => format!("{name:.60}-{}", fingerprint(name.as_bytes())),
        })
    }

    /// The first generator of the same function, unless this is that one.
    pub fn first_namesake(self) -> Option<Self> {
        (self.earlier > 0).then_some(Self { earlier: 0, ..self })
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.path.trim_end_matches("::{{closure}}"))?;
        if self.earlier > 0 { write!(f, " ({})", self.earlier + 1) } else { Ok(()) }
    }
}
