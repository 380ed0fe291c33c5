//! Builds Java sources, and sizes the JVM to fit the memory limit.

use std::fs;
use std::path::Path;

use super::cache::{self, cached};
use super::{BuildError, BuildJob, BuiltForms};
use crate::judge::process::{CommandLine, words};

/// The memory set aside for what a JVM holds besides its heap, with a margin over the 36 MB that OpenJDK 17 takes.
const JVM_MEGABYTES: u64 = 48;
/// The largest stack size that `java` accepts for `-Xss`.
const MOST_STACK_MEGABYTES: u64 = 1024;
/// The part of `javac`'s error message that precedes the file name which the source's public class requires.
const MISNAMED: &str = "should be declared in a file named ";

/// A compiled class.
struct Compiled {
    /// The class's full name, with its package, such as `pkg.Main`.
    name: String,
    has_main: bool,
}

impl Compiled {
    fn is_named(&self, name: &str) -> bool {
        self.name.rsplit('.').next() == Some(name)
    }
}

pub(super) fn build(job: &BuildJob<'_>) -> Result<BuiltForms, BuildError> {
    let (tool, text) = (job.tool("javac"), job.text.trim_start_matches('\u{FEFF}'));
    // Guess the public class, after which the file must be named. The source file's own name is the likeliest, and a
    // wrong guess costs a whole run of the compiler.
    let stem = job.source.file_stem().unwrap_or_default().to_string_lossy();
    let mut public =
        if text.contains(&format!("public class {stem} ")) { &stem } else { "Main" }.to_owned();
    match compile(job, &tool, &public, text) {
        Err(BuildError::Refused(message)) if message.contains(MISNAMED) => {
            let rest = message.split(MISNAMED).nth(1).unwrap_or_default();
            public = rest.split(".java").next().unwrap_or_default().to_owned();
            compile(job, &tool, &public, text)?;
        }
        compiled => compiled?,
    }
    let classes = classes_in(&job.folder.join("classes"));
    let mains = classes.iter().filter(|class| class.has_main);
    // A judge starts the public class, or else `Main`.
    let main = mains.min_by_key(|class| (!class.is_named(&public), !class.is_named("Main")));
    let whole = main.map(|main| {
        let mut program = job.whole(&tool, java(job, words![main.name]));
        program.description += &format!(" from the class {}", main.name);
        program
    });
    let mut driven = None;
    if let Some(class) = job.options.class
        && let Some(compiled) = classes.iter().find(|compiled| compiled.is_named(class.name))
    {
        compile(job, &words!["javac"], "GridproofDriver", class.java)?;
        let command = java(job, words!["GridproofDriver", compiled.name]);
        driven = Some(job.driven(&tool, class, command));
    }
    BuiltForms::of(whole, driven)
        .ok_or(BuildError::Refused("no class has a `main` method".to_owned()))
}

fn compile(
    job: &BuildJob<'_>,
    tool: &CommandLine,
    name: &str,
    text: &str,
) -> Result<(), BuildError> {
    let (file, classes) = (job.write(&format!("{name}.java"), text)?, job.folder.join("classes"));
    let places = words!["-cp", classes, "-d", classes, file];
    let options = words!["-J-Duser.language=en", "-J-XX:-UsePerfData", "-encoding", "UTF-8"];
    // Cache only a build that depends on `text` alone. A flag may name other files, and a driver depends on the
    // classes that were compiled before it.
    let is_alone = job.options.flags.is_empty() && !classes.exists();
    let ingredients =
        || cache::identity("javac").filter(|_| is_alone).map(|javac| (javac, name, text));
    cached(ingredients, &classes, || {
        job.compile(&[tool.clone(), options, places].concat()).map(drop)
    })
}

/// Returns the `java` command that runs `main`, a class and its arguments. The heap is as large as keeps the whole
/// JVM within the memory limit, so that garbage alone never exceeds it. The young generation is small, since one
/// array cannot span both generations.
fn java(job: &BuildJob<'_>, main: CommandLine) -> CommandLine {
    let limit = job.options.limits.megabytes;
    let heap = limit.saturating_sub(JVM_MEGABYTES).max(limit / 2);
    let (young, stack) = (heap.div_ceil(16), limit.min(MOST_STACK_MEGABYTES));
    let sizes = words![format!("-Xmx{heap}m"), format!("-Xmn{young}m"), format!("-Xss{stack}m")];
    let options = words!["-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=1"];
    [words!["java"], options, sizes, words!["-cp", job.folder.join("classes")], main].concat()
}

/// Returns the compiled classes in `folder` and its package subfolders, sorted by name.
fn classes_in(folder: &Path) -> Vec<Compiled> {
    let mut classes = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()) {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Ok(bytes) = fs::read(&path) {
            // Look for the name and the type descriptor of `main`, as the class file's constant pool encodes them.
            let holds = |constant: &[u8]| bytes.windows(constant.len()).any(|at| at == constant);
            let has_main = holds(b"\x01\x00\x04main") && holds(b"([Ljava/lang/String;)V");
            classes.push(Compiled { name, has_main });
        } else {
            let within =
                |class: Compiled| Compiled { name: format!("{name}.{}", class.name), ..class };
            classes.extend(classes_in(&path).into_iter().map(within));
        }
    }
    classes.sort_by(|one, other| one.name.cmp(&other.name));
    classes
}
