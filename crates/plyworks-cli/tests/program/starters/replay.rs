// Replays games on a starter's rules; see `Replay` in games.rs. This follows the bot in its file, so that one build
// serves both.

fn describe(position: &Position, players: usize) -> String {
    let turn = if position.is_over() {
        let outcome = |player| format!("{}:{:.1}", position.rank(player), position.score(player));
        (0..players).map(outcome).collect::<Vec<_>>().join(" ")
    } else if position.is_chance() {
        "chance".into()
    } else {
        position.turn.to_string()
    };
    let moves: Vec<String> = position.legal_moves().iter().map(Move::to_string).collect();
    format!("{position} | {turn} | {}", moves.join(" "))
}

fn main() {
    if std::env::args().len() == 1 {
        return bot_main();
    }
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let [spec, players, setup, moves] = line.split('|').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let mut positions =
            vec![if setup.is_empty() { Position::start(spec) } else { Position::parse(spec, setup) }];
        for text in moves.split_whitespace() {
            let last = positions.last().unwrap();
            positions
                .push(last.play(last.legal_moves().into_iter().find(|mv| mv.to_string() == text).unwrap()));
        }
        for position in positions {
            println!("{}", describe(&position, players.parse().unwrap()));
            println!("{}", describe(&Position::parse(spec, &position.to_string()), players.parse().unwrap()));
        }
    }
}
