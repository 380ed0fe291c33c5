//! `generate custom` drafts a generator whose inputs have the shape of the samples.

use std::collections::HashSet;

use crate::run::Folder;
use crate::tools::has;

type Rows = Vec<Vec<String>>;

/// Asserts a property of the inputs that the draft for some samples prints, and that those vary.
#[track_caller]
fn drafts(samples: &[&str], is_valid: impl Fn(&Rows) -> bool) {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    for (index, sample) in samples.iter().enumerate() {
        folder.write(&format!("samples/{index}.in"), sample.replace('|', "\n"));
    }
    let draft = folder.run("generate custom --samples samples").exits(0).out;
    let many = "import sys\nfor seed in range(40):\n    sys.argv[1:] = [seed]\n    exec(open('gen.py').read())\n    print('end')";
    let printed =
        folder.write("gen.py", &draft).write("many.py", many).shell("python3 many.py").exits(0).out;
    let inputs: HashSet<&str> = printed.split_terminator("end\n").collect();
    assert!(inputs.len() > 20, "{draft}");
    for input in inputs {
        let rows = input.lines().map(|line| line.split(' ').map(str::to_owned).collect()).collect();
        assert!(is_valid(&rows), "{draft}\n{input}");
    }
}

fn numbers(row: &[String]) -> Vec<usize> {
    row.iter().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn tests_have_their_counts_and_a_lone_number_stays_below_the_size() {
    drafts(&["3|2 1|70 5|4 4|9 80 9 1|3 2|6 2 4"], |rows| {
        let is_test = |test: &[Vec<String>]| matches!(numbers(&test[0])[..], [n, k] if n == test[1].len() && k <= n);
        rows.len() == 1 + 2 * numbers(&rows[0])[0] && rows[1..].chunks(2).all(is_test)
    });
}

#[test]
fn a_permutation_stays_one_and_queries_keep_their_kinds_and_ranges() {
    drafts(&["4 3|2 4 1 3|sum 1 3|flip 4|sum 2 2", "3 2|3 1 2|flip 1|sum 1 3"], |rows| {
        let (size, mut list) = (numbers(&rows[0])[0], numbers(&rows[1]));
        list.sort();
        let is_query = |row: &Vec<String>| match (&*row[0], &numbers(&row[1..])[..]) {
            ("sum", &[left, right]) => 1 <= left && left <= right && right <= size,
            ("flip", place) => (1..=size).contains(&place[0]),
            _ => false,
        };
        list.into_iter().eq(1..=size)
            && rows.len() == 2 + numbers(&rows[0])[1]
            && rows[2..].iter().all(is_query)
    });
}

/// Whether edges join all of the vertices from 1 on.
fn connect(vertices: usize, edges: &[Vec<String>]) -> bool {
    let mut reached = HashSet::from([1]);
    for edge in edges.iter().cycle().take(vertices * edges.len()).map(|edge| numbers(&edge[..2])) {
        if edge.iter().any(|end| reached.contains(end)) {
            reached.extend(edge);
        }
    }
    reached == (1..=vertices).collect()
}

#[test]
fn a_tree_stays_a_tree_and_a_connected_graph_stays_connected() {
    drafts(&["4|1 2|3 1|3 4", "2|2 1"], |rows| {
        rows.len() == numbers(&rows[0])[0] && connect(rows.len(), &rows[1..])
    });
    drafts(&["3 3|1 2 50|2 3 7|3 1 9", "3 2|1 3 4|2 3 4"], |rows| {
        let is_edge = |row: &Vec<String>| row.len() == 3 && row[0] != row[1];
        let (header, edges) = (numbers(&rows[0]), &rows[1..]);
        edges.len() == header[1] && edges.iter().all(is_edge) && connect(header[0], edges)
    });
}

#[test]
fn a_list_and_the_edges_after_it_are_not_taken_for_as_many_queries() {
    drafts(&["6|3 2 5 4 7 1|1 2|2 3|4 2|5 1|5 6", "2|9 1|2 1"], |rows| {
        rows[1].len() == numbers(&rows[0])[0] && connect(rows[1].len(), &rows[2..])
    });
}

#[test]
fn two_different_indices_always_have_room() {
    let pairs = "1 2|2 4|4 3|3 1|1 4|2 3|4 1";
    for samples in
        [[&format!("7 4|{pairs}"), "2 3|1 2|3 1"], [&format!("4 7|9 9 9 9|{pairs}"), "1 0|7"]]
    {
        drafts(&samples, |rows| rows.last().is_some_and(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn a_grid_has_one_of_each_mark_and_a_closing_line_stays() {
    drafts(&["2 3|S.#|..T", "3 4|#..T|.##.|S..."], |rows| {
        let (size, cells) = (numbers(&rows[0]), rows[1..].concat().concat());
        cells.len() == size[0] * size[1]
            && ["S", "T"].iter().all(|mark| cells.matches(mark).count() == 1)
    });
    // So many other capitals stand for the whole alphabet, which must not bring the mark back.
    drafts(&["3 5|S.ABC|DEFAB|CDEF.", "3 5|ABCDE|F.S.A|BCDEF"], |rows| {
        rows[1..].concat().concat().matches('S').count() == 1
    });
    drafts(&["2|50 6|1|4|3|7 7 20|0"], |rows| rows.len() % 2 == 1 && rows[rows.len() - 1] == ["0"]);
}

#[test]
fn the_text_of_a_sample_stays_text_in_the_draft() {
    let words = ["\"+exit(9)#", "a\\", "é-'{1}"];
    drafts(&[&format!("3|{}", words.join(" ")), "1|a\\"], |rows| {
        rows[1].iter().all(|it| words.contains(&&**it))
    });
}
