//! One row of the table.

/// How many things were compared, and how they differ.
pub struct Row {
    pub name: String,
    pub compared: usize,
    /// Figures for a reader.
    pub note: String,
    differences: Vec<String>,
}

impl Row {
    pub fn new(name: &str) -> Self {
        eprintln!("{name} …");
        Self { name: name.to_owned(), compared: 0, note: String::new(), differences: Vec::new() }
    }

    /// Counts one comparison of `subject`, and keeps what differs.
    pub fn record(&mut self, subject: &str, differences: impl IntoIterator<Item = String>) {
        self.compared += 1;
        differences.into_iter().for_each(|difference| self.differs(subject, &difference));
    }

    pub fn differs(&mut self, subject: &str, difference: &str) {
        self.differences.push(format!("{}: {subject}: {difference}", self.name));
    }

    /// Each as `ROW: SUBJECT: WHAT`. A row that compared nothing has shown nothing, so that is one.
    pub fn differences(&self) -> impl Iterator<Item = String> {
        let idle = (self.compared == 0).then(|| format!("{}: nothing was compared", self.name));
        self.differences.iter().cloned().chain(idle)
    }
}
