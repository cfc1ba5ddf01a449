//! The games that are known by name.

use lightsout::Game;

use crate::run::run;

#[test]
fn a_game_is_the_options_that_the_list_gives() {
    let list = run("games", "").expect(0);
    assert_eq!(list.lines().count(), Game::ALL.len());
    for line in list.lines() {
        let (name, options) =
            (line.split(' ').next().unwrap(), &line[line.find("--size").unwrap()..]);
        let level = |rules: &str| {
            run(&format!("generate {rules} --presses 3 --seed 1 --format json"), "").expect(0)
        };
        let named = level(&format!("--game {name}"));
        assert_eq!(named, level(options), "{name}");
        assert_eq!(run("--format count", named).expect(0), "3\n", "{name}");
    }
}

#[test]
fn merlin_has_its_own_wiring_and_goal() {
    let after = |place: &str| {
        let scratch = crate::run::Scratch::new();
        let args =
            format!("check {} - --game merlin --format json", scratch.write("dark", "000/000/000"));
        run(&args, place).json()["final"].to_string()
    };
    assert_eq!(after("1,1"), r#"["WWB","WWB","BBB"]"#);
    assert_eq!(after("2,3"), r#"["BBW","BBW","BBW"]"#);
    assert_eq!(after("2,2"), r#"["BWB","WWW","BWB"]"#);
    assert_eq!(run("--game merlin --format count", "111/101/111").expect(0), "0\n");
    assert_eq!(run("analyze --game merlin --format json", "").json()["nullity"], 0);
}

#[test]
fn other_options_win_over_a_game() {
    let facts = |args: &str| run(&format!("analyze {args} --format json"), "").expect(0);
    assert_eq!(facts("--game 2000 --states 4 --size 3"), facts("--size 3 --states 4"));
    assert_eq!(facts("--shape cylinder --game mini"), facts("--size 4 --shape cylinder"));
    run("--game merlyn", "1").refused(&["merlyn", "classic, mini"]);
}
