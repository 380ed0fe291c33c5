//! A program that `.ci/against` adds to the release: `save_choices FOLDER SEED`.

mod choices;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    _ = choices::run(arguments[1].as_ref(), arguments[2].parse().ok());
}
