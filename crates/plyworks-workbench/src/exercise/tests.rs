use plyworks::{AgentSetup, Signal, registry};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::Exercises;
use crate::Positions;

fn exercises(game: &str, agent: &str, seed: u64) -> Exercises {
    let (start, positions) =
        (registry().open(game).unwrap(), Positions { moves: (0, 4), played_by: "random".into() });
    Exercises::new(&start, (agent, &AgentSetup::new(seed)), (&positions, 2), &Signal::default()).unwrap()
}

fn any_exercises() -> impl Strategy<Value = Exercises> {
    let sets = select(&[
        ("kalah", "alphabeta:depth=3"),
        ("cross-mancala", "minimax:depth=1"),
        ("gomoku:size=5", "alphabeta:depth=1"),
    ]);
    (sets, any::<u64>()).prop_map(|((game, agent), seed)| exercises(game, agent, seed))
}

/// The number of wrong answers.
fn faults(set: &Exercises, answers: &str) -> Result<usize, plyworks::Error> {
    Ok(set.mark("f", answers, &registry())?.iter().filter(|mark| mark.fault.is_some()).count())
}

impl std::fmt::Debug for Exercises {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} by {}, seed {}", self.game, self.agent, self.seed)
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_stored_set_passes_its_model_answers_however_they_are_spaced(
        set in any_exercises(),
        (gap, end) in ("[ \t]{1,3}", " ?(# a note)?\n{1,2}"),
    ) {
        let read = Exercises::parse("f", &set.json())?;
        prop_assert_eq!(read.json(), set.json());
        let answers = set.model_answers().to_uppercase().replace(' ', &gap).replace('\n', &end);
        prop_assert_eq!(faults(&read, &answers)?, 0);
    }

    #[test]
    fn a_node_left_out_or_of_another_value_is_noticed(set in any_exercises(), place: Index, left_out: bool) {
        let model = set.model_answers();
        let mut lines: Vec<String> = model.lines().map(String::from).collect();
        let nodes: Vec<usize> = (0..lines.len()).filter(|&line| lines[line].contains(" = ")).collect();
        let line = if left_out { *place.get(&nodes) } else { nodes[0] };
        lines[line] = if left_out { String::new() } else { "- = 1234.5".into() };
        prop_assert_eq!(faults(&set, &lines.join("\n"))?, 1);
    }

    #[test]
    fn damage_to_a_set_or_to_answers_is_refused_or_marked_safely(
        set in any_exercises(),
        (place, scrap) in (any::<Index>(), r#"([0-9a =#"{}\[\],.\n\x1bé-]|\\u001b|position|value){0,3}"#),
    ) {
        let damaged = |mut text: String| {
            let start = place.index(text.len());
            text.replace_range(start..=start, &scrap);
            text
        };
        let read = Exercises::parse("f", &damaged(set.json()));
        let of_set = read.and_then(|read| read.mark("f", &set.model_answers(), &registry()));
        for marks in [of_set, set.mark("f", &damaged(set.model_answers()), &registry())] {
            let shown: String = match marks {
                Ok(marks) => marks.into_iter().flat_map(|mark| [mark.fault, mark.node, mark.reference]).flatten().collect(),
                Err(error) => error.to_string(),
            };
            prop_assert!(!shown.contains(char::is_control), "{}", shown);
        }
    }
}

#[test]
fn huge_answers_are_refused_by_a_limit() {
    let set = exercises("kalah", "minimax:depth=1", 1);
    for (answers, cause) in
        [("1\n".repeat(4_000_001), "more than 4000000 lines"), ("1 ".repeat(1 << 20), "line 1 is longer")]
    {
        assert!(faults(&set, &answers).unwrap_err().to_string().contains(cause));
    }
}
