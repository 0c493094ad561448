//! The conformance suite on every registered game, and on the corners of their options.

#[test]
fn every_registered_game_conforms() {
    for entry in plyworks::registry().entries() {
        plyworks::open(entry.name).unwrap().check(8, 1).unwrap();
    }
}

#[test]
fn so_does_each_choice_and_each_end_of_each_range() {
    for entry in plyworks::registry().entries() {
        for option in entry.options {
            for value in
                option.values().replace("..", "|").split('|').filter(|&value| Some(value) != option.default())
            {
                // Ten thousand rounds of random moves would show nothing more than a few hundred.
                let spec = format!("{}:{}={}", entry.name, option.name(), value.replace("10000", "300"));
                plyworks::open(&spec).unwrap().check(2, 2).unwrap();
            }
        }
    }
}

#[test]
fn so_do_some_combinations() {
    let specs = [
        "kalah:pits=12,stones=12,capture=empty",
        "kalah:pits=7,stones=12",
        "kalah:pits=1,stones=1",
        "kalah:pits=2,stones=1,swap=true,end=majority",
        "gomoku:size=7,rule=renju",
        "gomoku:size=7,rows=5,rule=caro,opening=swap2",
        "gomoku:size=5,rows=6,rule=renju,opening=swap2,pass=true",
    ];
    for spec in specs.into_iter().chain([
        "chinese-checkers:players=3",
        "chinese-checkers:players=4,goal=own",
        "chinese-checkers:players=5",
    ]) {
        plyworks::open(spec).unwrap().check(4, 3).unwrap();
    }
}
