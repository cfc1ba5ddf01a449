//! Graphs as matrices and in sparse6, open neighbourhoods, starting states, and a census.

use itertools::Itertools;

use crate::run::run;

#[test]
fn a_row_of_a_matrix_is_what_its_button_reaches() {
    // Only the first button reaches the other lights.
    let answer = run("--from adjacency --format grid", "0 1 1\n0 0 0\n0 0 0\n");
    assert_eq!(answer.expect(0), "100\n");
    assert_eq!(
        run("--from adjacency --format grid", "[[0,0,0],[1,0,0],[1,0,0]]").expect(0),
        "111\n"
    );
    run("--from adjacency", "011\n101\n").refused(&["square"]);
}

#[test]
fn an_open_button_changes_its_own_light_only_with_a_loop() {
    let grid = |args: &str, edges| run(&format!("--from edges --format grid {args}"), edges);
    assert_eq!(grid("", "a b\n").expect(0), "10\n");
    assert_eq!(grid("--open", "a b\n").expect(0), "11\n");
    assert_eq!(grid("--open", "a b\na a\n").expect(0), "10\n");
    grid("--open", "a b\nb c\nc a\n").expect(1);
    run("--open", "11/11").refused(&["graph"]);
}

#[test]
fn lights_give_each_vertex_its_state() {
    let path = |args: &str| run(&format!("--from edges --format grid {args}"), "a b\nb c\n");
    assert_eq!(path("--lights 110").expect(0), "100\n");
    assert_eq!(path("--lights 0,1,1 --states 3").expect(0), "002\n");
    path("--lights 11").refused(&["2", "3"]);
    path("--lights 121").refused(&["starting state"]);
}

#[test]
fn sparse6_is_read_as_its_description_says() {
    // The example in nauty's formats.txt.
    let edges = "7 4\n0 1\n0 2\n1 2\n5 6\n";
    assert_eq!(
        run("show --from sparse6", ":Fa@x^\n").expect(0),
        run("show --from edges", edges).expect(0)
    );
}

#[test]
fn a_census_has_a_row_for_each_graph_even_a_bad_one() {
    // The complete graphs on two, three and four vertices, whose matrices have rank 1.
    let outcome = run("analyze --like - --from graph6 --batch --format json", "A_\nBw\nC\nC~\n");
    let nullities = outcome.json_lines().iter().map(|row| row["nullity"].as_u64()).collect_vec();
    assert_eq!((outcome.code, nullities), (2, vec![Some(1), Some(2), None, Some(3)]));
}
