//! The patterns kept during play, against those read off the board.

use plyworks_core::{Game, Rng, Turn};

use super::*;

const KEPT: [Threat; 5] = [Threat::Fork, Threat::Four, Threat::StrongFour, Threat::Winning, Threat::Five];

#[test]
fn the_patterns_kept_during_play_are_those_read_off_the_board() {
    let mut rng = Rng::new(1);
    for (size, rule) in [5, 11, 22].into_iter().flat_map(|size| Rule::ALL.map(|rule| (size, rule))) {
        let game = Gomoku::new(size, rule);
        let (mut state, mut patterns) = (game.start(), Patterns::new(&game));
        patterns.reset(&game, &state);
        let mut coarse = Patterns::new(&game);
        coarse.keep_only_threats();
        coarse.reset(&game, &state);
        while game.turn(&state) != Turn::Over {
            for (point, player) in
                game.empty(&state).iter().flat_map(|at| Player::all(2).map(move |p| (at, p)))
            {
                let digit = |other| match state.owner(other) {
                    Some(owner) if owner == player => OWN,
                    None if game.board.has(other) => 0,
                    _ => BLOCKED,
                };
                let cross = (0..4).fold(0, |cross, direction| {
                    let code: Code =
                        (0..=2 * REACH).map(|at| DIGITS[at] * digit(point.along(direction, at))).sum();
                    with_shape(cross, direction, shapes_under(rule, player)[usize::from(code)])
                });
                assert_eq!(patterns.pattern(player, point), TABLES.patterns[usize::from(cross)]);
                assert_eq!(coarse.whole_pattern(player, point), patterns.pattern(player, point));
            }
            for (player, threat) in Player::all(2).flat_map(|player| KEPT.map(|threat| (player, threat))) {
                assert_eq!(coarse.points(player, threat), patterns.points(player, threat));
                assert_eq!(coarse.count(player, threat), patterns.count(player, threat));
            }
            let point = game.random_move(&state, &mut rng, &mut Vec::new());
            game.play(&mut state, point);
            patterns.push(&game, &state, point, &());
            coarse.push(&game, &state, point, &());
        }
    }
}
