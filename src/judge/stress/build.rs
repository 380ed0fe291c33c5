//! From a source file to the command that runs it. No shell is involved.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::puzzle::contest::Class;

use crate::text;

/// The command that runs a program, or the compiler's message.
pub(crate) type Built = Result<Vec<OsString>, String>;

/// A source file, and the folder to build it in.
struct Job<'a> {
    source: PathBuf,
    text: String,
    folder: &'a Path,
    /// The contest's class, if the source mentions it.
    class: Option<Class>,
}

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(OsString::from(AsRef::<OsStr>::as_ref(&$word))),*] };
}

/// Builds in `folder`, which must outlive the command. A missing compiler is an error.
pub(crate) fn build(
    source: &Path,
    folder: &Path,
    class: Option<Class>,
    memory_mb: u64,
) -> Result<Built> {
    let bytes = fs::File::open(source).and_then(text::read_bytes);
    let text = String::from_utf8_lossy(
        &bytes.with_context(|| format!("cannot read {}", source.display()))?,
    )
    .into_owned();
    let class = class.filter(|class| text.contains(class.name));
    // An absolute path cannot pass for a flag.
    let job = Job { source: std::path::absolute(source)?, text, folder, class };
    match source.extension().and_then(OsStr::to_str).unwrap_or_default() {
        "cpp" | "cc" | "cxx" | "c++" | "C" => job.cpp(),
        "c" => job.native(words!["cc", "-O2", "-DONLINE_JUDGE", job.source, "-lm"]),
        "rs" => {
            job.native(words!["rustc", "-O", "--edition=2021", "--crate-name=solver", job.source])
        }
        "py" => job.python(),
        "java" => job.java(memory_mb),
        _ => bail!(
            "{} is not a .cpp, .c, .rs, .py or .java file; to run it as a command, put `--` before it",
            source.display()
        ),
    }
}

/// Runs a compiler, and gives `run` if it succeeds.
fn compile(compiler: Vec<OsString>, run: Vec<OsString>) -> Result<Built> {
    let output = Command::new(&compiler[0]).args(&compiler[1..]).stdin(Stdio::null()).output();
    let output = output.with_context(|| {
        format!("cannot run `{}`, which this source needs; is it installed?", compiler[0].display())
    })?;
    let message = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    Ok(if output.status.success() { Ok(run) } else { Err(message) })
}

impl Job<'_> {
    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
    }

    fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    fn native(&self, compiler: Vec<OsString>) -> Result<Built> {
        let program = self.folder.join("solver");
        compile([compiler, words!["-o", program]].concat(), words![program])
    }

    /// A `main` may be in a comment, and C++20 takes names that older code uses, so the ways to build
    /// are tried in turn. The message is that of the likeliest.
    fn cpp(&self) -> Result<Built> {
        let mut inputs = Vec::new();
        if self.class.is_none() || self.words().any(|word| word == "main") {
            inputs.push(words![self.source]);
        }
        if let Some(class) = &self.class {
            let headers =
                "#include <iostream>\n#include <string>\n#include <vector>\nusing namespace std;\n";
            let (prelude, driver) =
                (self.write("prelude.h", headers)?, self.write("driver.cpp", class.cpp)?);
            inputs.push(words!["-include", prelude, "-include", self.source, driver]);
        }
        let mut messages = Vec::new();
        for standard in ["-std=gnu++17", "-std=gnu++20"] {
            for input in &inputs {
                match self.native(
                    [words!["c++", "-O2", "-DONLINE_JUDGE", standard], input.clone()].concat(),
                )? {
                    Err(message) => messages.push(message),
                    built => return Ok(built),
                }
            }
        }
        Ok(Err(messages.swap_remove(0)))
    }

    fn python(&self) -> Result<Built> {
        let reads_input = self.words().any(|word| ["stdin", "input", "open"].contains(&word));
        let run = match self.class.as_ref().filter(|_| !reads_input) {
            Some(class) => {
                words!["python3", "-B", self.write("driver.py", class.python)?, self.source]
            }
            None => words!["python3", "-B", self.source],
        };
        let check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
        let check = words!["python3", "-I", "-c", check, self.source];
        compile(check, run)
    }

    fn java(&self, memory_mb: u64) -> Result<Built> {
        // The file must be named after its public class, which the user's need not be.
        let unindented = self.text.lines().filter_map(|line| line.strip_prefix("public "));
        let anywhere = self.text.split("public ").skip(1);
        let class_name = |rest: &str| {
            let name = rest.trim_start_matches("final ").strip_prefix("class ")?.trim_start();
            name.split(|c: char| !c.is_alphanumeric() && c != '_').next().map(str::to_owned)
        };
        let name = unindented.chain(anywhere).find_map(class_name).unwrap_or("Main".to_owned());
        let classes = self.folder.join("classes");
        let javac = |file: PathBuf| {
            compile(
                words!["javac", "-encoding", "UTF-8", "-cp", classes, "-d", classes, file],
                Vec::new(),
            )
        };
        let mut built =
            javac(self.write(&format!("{name}.java"), self.text.trim_start_matches('\u{FEFF}'))?)?;
        if let Some(class) =
            self.class.as_ref().filter(|_| built.is_ok() && main_class(&classes).is_none())
        {
            built = javac(self.write("Driver.java", class.java)?)?;
        }
        let (heap, stack) = (format!("-Xmx{memory_mb}m"), format!("-Xss{}m", memory_mb.min(1024)));
        Ok(built.and_then(|_| {
            let main = main_class(&classes).ok_or("no class has a `main` method")?;
            Ok(words![
                "java",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                heap,
                stack,
                "-cp",
                classes,
                main
            ])
        }))
    }
}

/// The full name of a compiled class under `folder` that has a `main` method.
fn main_class(folder: &Path) -> Option<String> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).ok()?.flatten().map(|file| file.path()).collect();
    paths.sort();
    paths.iter().find_map(|path| {
        let name = path.file_stem()?.to_str()?;
        if path.is_dir() {
            return Some(format!("{name}.{}", main_class(path)?));
        }
        // The method's name and its type, as the class's table of constants has them.
        let bytes = fs::read(path).ok()?;
        let holds =
            |constant: &[u8]| bytes.windows(constant.len()).any(|window| window == constant);
        (holds(b"\x01\x00\x04main") && holds(b"([Ljava/lang/String;)V")).then(|| name.to_owned())
    })
}
