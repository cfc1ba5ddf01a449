//! Edge lists, as programs print them.

use crate::run::run;

#[test]
fn every_spelling_of_a_path_is_the_same_graph() {
    let expected = run("show --from edges", "0 1\n1 2\n2 3").expect(0);
    let spellings = [
        "0,1\n1,2\n2,3",
        "0;1\n1;2\n2;3",
        "(0, 1)\n(1, 2)\n(2, 3)",
        "0 -- 1;\n1 -- 2;\n2 -- 3;",
        "0 1 {}\n1 2 {'weight': 2}\n2 3 {}",
        "\"0\",\"1\"\n'1' '2'\n2\t3",
        "[(0, 1), (1, 2), (2, 3)]",
        "edges = [\n  ['0', '1'],  # first\n  ['1', '2'],\n  ['2', '3'],\n]",
        "EdgeDataView([(0, 1, {}), (1, 2, {'weight': 2}), (2, 3, {})])",
        "[\n [\n  0,\n  1\n ],\n [1, 2], [2, 3]]",
        "```\n0 1\n1 2\n2 3\n```",
        "sep=;\nMy graph\n\nsource;target\n0;1\n1;2\n2;3",
        "0 1 2.5\n1 2 -1\n2 3 1e3",
        "[(0, 1, 7), (1, 2, 7), (2, 3, 7)]",
        "u v\n0 1\n1 2\n2 3",
        "Source,Target\n0,1\n1,2\n2,3",
        ",source,target,weight\n0,0,1,5\n1,1,2,5\n2,2,3,5",
        ",0,1\n0,0,1\n1,1,2\n2,2,3",
        "4 3\n0 1\n1 2\n2 3",
        "\nGraph 1, order 4.\n4 3\n0 1  1 2\n2 3\n",
    ];
    for text in spellings {
        assert_eq!(run("show --from edges", text).expect(0), expected, "{text}");
    }
}

#[test]
fn names_are_kept_whole() {
    let names = |text| {
        let toml = run("show --from edges", text).expect(0);
        toml.lines()
            .filter_map(|line| Some(line.strip_prefix('"')?.split_once("\" =")?.0))
            .collect::<Vec<_>>()
            .join("|")
    };
    assert_eq!(names("source,target\nNew York,Rome"), "New York|Rome");
    assert_eq!(names("O'Brien f(x)\nf(x) a-b"), "O'Brien|f(x)|a-b");
    assert_eq!(names("source target\ntarget a"), "source|target|a");
    assert_eq!(names("[a] [b]"), "[a]|[b]");
}

#[test]
fn what_is_no_edge_is_refused() {
    let cases = [
        ("a b c", "a third"),
        ("a b c d", "a third"),
        ("[(0, 1, 'a')]", "a third"),
        ("(0, 0) (0, 1)", "two edges"),
        ("[(0, 1), (1, 2)", "ends inside"),
    ];
    for (text, word) in cases {
        run("--from edges", text).refused(&[word]);
    }
}

#[test]
fn nauty_lists_several_graphs() {
    let listed = "\nGraph 1, order 3.\n3 1\n1 2\n\nGraph 2, order 3.\n3 2\n0 1  1 2\n";
    assert_eq!(run("--from edges --batch --format count", listed).expect(0), "2\n1\n");
    let quiet = "3 0\n\n3 2\n0 1  1 2\n4 3\n0 1  0 2\n0 3\n";
    assert_eq!(run("--from edges --batch --format count", quiet).expect(0), "3\n1\n1\n");
    // Without a line of several edges, or with a line left over, it is one graph.
    for text in ["2 1\n0 1\n2 1\n0 1", &format!("{quiet}4 5")] {
        assert_eq!(run("--from edges --batch --format count", text).expect(0).lines().count(), 1);
    }
}

#[test]
fn a_first_line_that_may_be_a_header_stays_an_edge_with_a_note() {
    for header in ["u,v", "0,1", "from_id,to_id"] {
        let stderr = run("--from edges", format!("{header}\na,b\nb,c")).stderr;
        assert!(stderr.contains("5 vertices") && stderr.contains("may be a header"), "{stderr}");
    }
    assert_eq!(run("--from edges", "0,1\n2,3\n3,4").stderr, "");
}

#[test]
fn a_graph_without_its_option_is_told_of_it() {
    for text in ["a b\nb c\nc a", "[(0, 1), (1, 2), (2, 3)]", "p edge 2 1\ne 1 2", "IheA@GUAo"] {
        run("", text).refused(&["--from edges"]);
        run("analyze --like -", text).refused(&["--from edges"]);
    }
}
