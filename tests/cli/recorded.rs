//! `stress custom` shrinks the choices of a generator in C++, so that the input stays one that it printed.

use serde_json::Value;

use crate::custom::{PASSING, PATIENT, script, stress};
use crate::run::Folder;
use crate::tools::has;

const HEADERS: &str = "#include <algorithm>\n#include <chrono>\n#include <cstdio>\n#include <cstdlib>\n\
    #include <ctime>\n#include <random>\n#include <unistd.h>\nusing namespace std;\n";

/// A folder with this generator, and a solver that is wrong where an `awk` program exits 1.
fn folder(generator: &str, is_right: &str) -> Folder {
    let folder = Folder::new();
    folder.write("gen.cpp", generator);
    script(&folder, "solver", &format!("awk '{is_right}' && echo right || echo wrong"));
    script(&folder, "naive", "echo right");
    folder
}

fn program(body: &str) -> String {
    format!("{HEADERS}int main(int, char** argv) {{ {body} }}")
}

fn shrunk(folder: &Folder, flags: &str) -> Value {
    let line = format!(
        "gridproof stress custom --naive naive --gen gen.cpp {PATIENT} {flags} --json -- ./solver"
    );
    let report = folder.shell(&line).exits(1).json();
    assert_eq!(report["valid_by"], "generator");
    report["input"].clone()
}

#[test]
fn every_source_of_randomness_is_shrunk_to_the_generators_least() {
    if !has("c++") {
        return;
    }
    // Each line is a list from another source, of 3 to 40 multiples of 7. The solver is wrong if each has one over 200.
    let generator = program(
        r#"srand(time(0));
        mt19937 narrow(atoi(argv[1]));
        mt19937_64 wide(chrono::steady_clock::now().time_since_epoch().count());
        random_device device;
        #define LIST(draw) for (int n = 3 + draw(38); n--;) printf("%d%c", int(7 * draw(99)), n ? ' ' : '\n');
        #define BY_RAND(n) (rand() % n)
        #define BY_WORD(n) (narrow() % n)
        #define BY_RANGE(n) uniform_int_distribution<long long>(0, n - 1)(wide)
        #define BY_DEVICE(n) (device() % n)
        LIST(BY_RAND) LIST(BY_WORD) LIST(BY_RANGE) LIST(BY_DEVICE)"#,
    );
    let has_small_line = "{ large = 0; for (i = 1; i <= NF; i++) large += $i > 200; small += !large } END { exit !small }";
    assert_eq!(shrunk(&folder(&generator, has_small_line), ""), "0 0 203\n".repeat(4));
}

#[test]
fn the_ranges_of_its_arguments_are_shrunk_with_its_choices() {
    if has("c++") {
        // `min` needs a true `int`, and the copy of the engine gives the same number again.
        let generator = program(
            r#"mt19937 own(min(rand(), atoi(argv[3]))), copy = own;
            printf("%s %s %d ", argv[1], argv[2], int(own() % 1000));
            printf("%d\n", int(copy() % 1000));"#,
        );
        let folder = folder(&generator, "$2 > 20 && $4 > 0 { exit 1 }");
        assert_eq!(shrunk(&folder, "--gen-args '{n=5..900} {1..n} {seed}'"), "21 21 1 1\n");
    }
}

#[test]
fn a_fraction_is_never_shrunk_to_zero() {
    if has("c++") && has("python3") {
        let generator = program(
            r#"mt19937 own(atoi(argv[1]));
            printf("%g\n", ceil(100 * uniform_real_distribution<double>(0, 1)(own)));"#,
        );
        let folder = folder(&generator, "END { exit 1 }");
        assert_eq!(shrunk(&folder, ""), "1\n");
        folder.write("gen.py", "import math, random\nprint(math.ceil(100 * random.random()))");
        let line =
            format!("--naive naive --gen gen.py --findings other {PATIENT} --json -- ./solver");
        assert_eq!(stress(&folder, &line).exits(1).json()["input"], "1\n");
    }
}

#[test]
fn the_draws_of_testlibs_class_are_shrunk() {
    if has("c++") {
        // It has only the names and the signatures of testlib's.
        let library = "#include <cstdlib>\nclass random_t { unsigned long long seed = 1; public:\n\
            void set(int value) { seed = value; }\n\
            int next(int n) { seed = seed * 25214903917 + 11; return (seed >> 17) % n; }\n\
            int next(int from, int to) { return from + next(to - from + 1); } } rnd;\n\
            int rand() throw() { abort(); }\nvoid registerGen(int, char** argv, int) { rnd.set(atoi(argv[1])); }";
        let generator = "#include \"testlib.h\"\n#include <cstdio>\nint main(int count, char** argv) {\n\
            registerGen(count, argv, 1); for (int n = rnd.next(2, 50); n--;) printf(\"%d\\n\", rnd.next(100, 999)); }";
        let folder = folder(generator, "$1 > 900 { exit 1 }");
        assert_eq!(shrunk(folder.write("testlib.h", library), ""), "100\n901\n");
    }
}

#[test]
fn a_generator_that_seeds_from_the_clock_repeats_with_the_seed_and_not_otherwise() {
    if has("c++") {
        let folder = folder(&program(r#"srand(time(0)); printf("%d\n", rand());"#), "{}");
        let ran =
            stress(&folder, &format!("--naive naive --gen gen.cpp {PASSING} --json -- ./solver"))
                .exits(0);
        assert!(!ran.err.contains("ignores its seed"), "{}", ran.err);
        assert_eq!(ran.json()["distinct"], ran.json()["cases"]);
    }
}

#[test]
fn a_generator_that_reads_the_clock_often_sees_time_pass() {
    if has("c++") {
        let generator = program(
            r#"for (int reading = 0; reading < 20; reading++) time(0);
            const auto start = chrono::steady_clock::now();
            usleep(30000);
            puts(chrono::steady_clock::now() - start >= chrono::milliseconds(30) ? "passed" : "stood");"#,
        );
        assert_eq!(shrunk(&folder(&generator, "END { exit 1 }"), ""), "passed\n");
    }
}

#[test]
fn a_generator_that_does_not_build_with_the_recorder_is_used_without_it() {
    if has("c++") {
        let generator = "#include <cstdio>\nint time = 7;\nint main() { printf(\"%d\\n\", time); }";
        assert_eq!(shrunk(&folder(generator, "END { exit 1 }"), ""), "7\n");
    }
}
