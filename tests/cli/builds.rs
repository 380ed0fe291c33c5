//! How `stress` builds and starts a source, in each language.

use crate::run::{Folder, Ran};
use crate::tools::has;

/// A class is right on this case only if every argument arrives in its place.
const CASE: &str = "3, 9, {0,0,0,0,11}, 0, 1, 2, 4, 8";
const TEST: &str =
    "N == 3 && M == 9 && p[4] == 11 && r1 == 0 && c1 == 1 && r2 == 2 && c2 == 4 && E == 8";
const PLACES: &str = "int r1, int c1, int r2, int c2, int E";
const AS_CLASS: &str = "called as the class EnergyGameOnGrid";
const AS_PROGRAM: &str = "run as a whole program";

fn stress(name: &str, source: &str, flags: &[&str]) -> Ran {
    let folder = Folder::new();
    folder.write("case", CASE).write(name, source);
    folder.command("stress energy --case case").arg(name).args(flags).output().unwrap().into()
}

/// Runs with time enough for a busy machine.
fn judge(name: &str, source: &str) -> Ran {
    stress(name, source, &["--time-limit", "30"])
}

fn cpp_class() -> String {
    format!(
        r#"struct EnergyGameOnGrid {{ string isReachable(int N, int M, vector<int> p, {PLACES}) {{
            cout << "debug"; return {TEST} ? "Possible" : ""; }} }};
        "#
    )
}

fn java_class(rest: &str) -> String {
    format!(
        r#"class EnergyGameOnGrid {{ String isReachable(int N, int M, int[] p, {PLACES}) {{
            System.out.print("debug"); return {TEST} ? "Possible" : ""; }} {rest} }}"#
    )
}

fn python_class() -> String {
    let method = "def isReachable(self, N, M, p, r1, c1, r2, c2, E)";
    format!(
        "class EnergyGameOnGrid:\n {method}: return 'Possible' * ({})\n",
        TEST.replace("&&", "and")
    )
}

#[test]
fn a_cpp_class_is_called_whatever_surrounds_it() {
    let headers = "#include <iostream>\n#include <vector>\nusing namespace std;\n";
    for (before, after) in [
        ("// no main\n", "#define count 1\n#define e 2.7\n#define endl ?\n"),
        ("#define int long long\n", ""),
        (headers, r#"int main() { cout << "Impossible\n"; }"#),
        (headers, r#"int main() { cerr << "PASSED\n"; int pause; cin >> pause; }"#),
        (headers, r#"int main() { cout << "Impossible" << endl; cin.get(); }"#),
        (headers, r#"int main() { int test; cin >> test; cout << test << ":\nPossible\n"; }"#),
    ] {
        judge("a.cpp", &format!("{before}{}{after}", cpp_class())).exits(0).says(AS_CLASS);
    }
}

#[test]
fn a_cpp_class_with_its_own_headers_has_its_own_names_and_settings() {
    let headers = "#include <iostream>\n#include <vector>\n";
    let names = "using std::cout; using std::string; using std::vector;\n";
    let own_left =
        format!("{headers}{names}int left; int go() {{ return left; }}\n{}", cpp_class());
    judge("a.cpp", &own_left).exits(0).says(AS_CLASS);
    let slip = stress("a.cpp", &(own_left + "oops"), &["--flags=-std=c++17"]).exits(1).says("oops");
    assert!(!slip.out.contains("ambiguous"), "{}", slip.out);
    let past_the_end = cpp_class().replace("cout <<", "cout << p[5] <<");
    let checked = format!("#define _GLIBCXX_DEBUG\n{headers}{names}{past_the_end}");
    judge("a.cpp", &checked).exits(1).says("RE");
}

#[test]
fn the_lines_that_a_plugin_cuts_need_not_build() {
    let harness = "// BEGIN CUT HERE\n#include \"absent.h\"\n// END CUT HERE\n";
    let source = format!("\u{FEFF}{harness}{}{harness}", cpp_class());
    judge("a.cpp", &source).exits(0).says("CUT HERE");
    stress("a.cpp", &(source + "oops"), &["--flags=-std=c++17"]).exits(1).says("a.cpp:9:1");
}

#[test]
fn a_source_with_lines_to_cut_still_finds_the_files_beside_it() {
    if has("python3") {
        let folder = Folder::new();
        let source = format!("import aid\n{}# BEGIN CUT HERE\n# END CUT HERE", python_class());
        folder.write("case", CASE).write("aid.py", "").write("a.py", source);
        folder.run("stress energy --case case a.py").exits(0).says(AS_CLASS);
    }
}

#[test]
fn a_class_that_cannot_be_called_is_not_judged_by_its_self_test() {
    let source = format!(
        "#include <iostream>\n#include <vector>\nusing namespace std;\n{}int main() {{}}",
        cpp_class()
    );
    stress("a.cpp", &source, &["--flags=-Werror=return-type", "--time-limit=30"]).exits(0);
    judge("a.cpp", &source.replace("isReachable", "isReachible")).exits(1).says("CE");
    judge("a.cpp", "// EnergyGameOnGrid\nint main() {}").exits(1).says("printed nothing");
}

#[test]
fn a_program_that_reads_stdin_is_run_whole_though_it_has_the_class() {
    let headers = "#include <iostream>\n#include <vector>\nusing namespace std;\n";
    let main = r#"int main() { int n; cin >> n; cout << "Impossible"; }"#;
    judge("a.cpp", &format!("{headers}{}{main}", cpp_class())).exits(1).says(AS_PROGRAM);
    if has("python3") {
        let source = python_class() + "input(); print('Impossible')";
        judge("a.py", &source).exits(1).says(AS_PROGRAM);
        let by_name = "print('Answer:', 'Possible' if '214' in open('/dev/stdin').read() else '')";
        judge("a.py", &(python_class() + by_name)).exits(1).says(AS_PROGRAM);
    }
    if has("javac") {
        let main = r#"public static void main(String[] a) throws Exception {
            System.in.read(); System.out.println("Impossible"); }"#;
        judge("a.java", &java_class(main)).exits(1).says(AS_PROGRAM);
    }
}

#[test]
fn a_python_class_is_called_whatever_its_words_and_its_self_test() {
    if has("python3") {
        let pause = "if __name__ == '__main__': print('Possible'); input('Press Enter')";
        for after in ["# open stdin input", "print('Impossible'); raise SystemExit", pause] {
            judge("a.py", &(python_class() + after)).exits(0).says(AS_CLASS);
        }
        judge("a.py", "# Not EnergyGameOnGrid\nprint('Possible')").exits(0).says(AS_PROGRAM);
    }
}

#[test]
fn a_java_class_is_called_in_its_package_and_past_its_self_test() {
    if has("javac") {
        let main = r#"public static void main(String[] a) { System.out.println("ok"); }"#;
        let source = format!("package tco.wild;\npublic {}", java_class(main));
        judge("a.java", &source).exits(0).says(AS_CLASS);
    }
}

#[test]
fn java_starts_the_public_class_as_an_online_judge() {
    if has("javac") {
        let source = r#"// public class Fake
            class Aid { public static void main(String[] a) {} }
            public class Zed { public static void main(String[] a) {
                if (System.getProperty("ONLINE_JUDGE") != null) System.out.println("Possible"); } }"#;
        judge("a.java", source).exits(0).says("from the class Zed");
    }
}

#[test]
fn one_java_array_may_take_most_of_the_limit_and_a_refusal_is_explained() {
    if has("javac") {
        let source = r#"class Main { public static void main(String[] a) {
            byte[] all = new byte[180 << 20]; java.util.Arrays.fill(all, (byte) 1);
            System.out.println("Possible"); } }"#;
        let within =
            |limit| stress("a.java", source, &["--time-limit=30", "--memory-limit", limit]);
        within("256").exits(0);
        within("170").exits(1).says("MLE").says("asked for more").says("--memory-limit MB");
    }
}

#[test]
fn java_and_python_get_their_allowances_unless_a_flag_sets_the_limit() {
    let java =
        r#"class Main { public static void main(String[] a) { System.out.print("Possible"); } }"#;
    for (tool, name, source, allowed) in [
        ("javac", "a.java", java, (5.0, 528)),
        ("python3", "a.py", "print('Possible')", (8.0, 544)),
        ("cc", "a.c", "main() { puts(\"Possible\"); }", (2.0, 256)),
        ("rustc", "a b.rs", "fn main() { println!(\"Possible\"); }", (2.0, 256)),
    ] {
        let limits = |flags: &[&str]| {
            let report = stress(name, source, flags).exits(0).json();
            (report["time_limit"].as_f64().unwrap(), report["memory_limit"].as_u64().unwrap())
        };
        if has(tool) {
            assert_eq!(limits(&["--json"]), allowed);
            assert_eq!(limits(&["--json", "--time-limit=9"]), (9.0, allowed.1));
        }
    }
}

#[test]
fn older_cpp_builds_and_the_report_says_as_what() {
    let answer = r#"int main() { cout << "Possible"; }"#;
    let start = "#include <iostream>\nusing namespace std;\n";
    for (old, dialect) in [
        ("int data[9]; auto first() { return data[0]; }", "gnu++14"),
        ("#include <cstdio>\nvoid line(char* s) { auto t = s; gets(t); }", "gnu++11"),
        ("int move[9]; int first() { return move[0]; }", "gnu++98"),
        ("void clear(char* s) { memset(s, 0, 1); }", "-include cstring"),
    ] {
        judge("a.cpp", &format!("{start}{old}\n{answer}")).exits(0).says(dialect);
    }
}

#[test]
fn a_users_flags_reach_the_compiler_and_the_replay() {
    let folder = Folder::new();
    folder.write("a.cpp", "#include <cstdio>\nint main() { std::puts(SAY); }");
    let ran = folder.shell(r#"gridproof stress energy a.cpp --flags "-DSAY='\"no way\"'""#);
    let ran = ran.exits(1).says("Actual:   no way");
    let replay = ran.out.lines().find_map(|line| line.strip_prefix("Replay: ")).unwrap();
    folder.shell(replay).exits(1).says("Actual:   no way");
    stress("a.cpp", "", &["--flags", "'"]).exits(2).says("not closed");
}

#[test]
fn pypy_is_used_only_when_it_is_asked_for() {
    if has("python3") {
        let folder = Folder::new();
        folder.write("case", CASE).write("a.py", "import os; print(os.getenv('SAY'))");
        folder.write("script", "#!/bin/sh\nSAY=Possible exec python3 \"$@\"");
        let line = "install -D script bin/pypy3; PATH=$PWD/bin:$PATH gridproof stress energy --case case a.py";
        folder.shell(line).exits(1);
        folder.shell(&format!("{line} --pypy")).exits(0).says("`pypy3`");
    }
}

#[test]
fn a_compile_error_is_a_verdict_and_a_missing_tool_is_not() {
    let folder = Folder::new();
    folder.write("a.cpp", "int main() { return oops; }");
    folder.run("stress letters a.cpp").exits(1).says("CE").says("oops");
    let bare = folder.command("stress letters a.cpp").env("PATH", "").output().unwrap();
    Ran::from(bare).exits(2).says("cannot run `c++`");
    folder.run("stress letters -- ./absent").exits(2).says("cannot run `./absent`");
    folder.run("stress letters b.cpp").exits(2).says("cannot read b.cpp");
}

#[test]
fn the_advice_for_another_language_works_when_followed() {
    let folder = Folder::new();
    folder.write("case", CASE).write("my own.sh", "echo Possible");
    let ran = folder.shell("gridproof stress energy 'my own.sh'").exits(2);
    let advice = ran.err.rsplit('`').nth(1).unwrap();
    folder.shell(&format!("gridproof stress energy --case case {advice}")).exits(0);
    folder.run("stress energy a.js").exits(2).says("`-- node ./a.js`");
}
