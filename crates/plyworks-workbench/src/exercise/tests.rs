use plyworks::{AgentSetup, Signal, registry};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::case::Case;
use super::mistakes::{Slip, suspects};
use super::{Brief, Exercise, Exercises, Feedback, Marker, example};

fn set_of(
    game: &str,
    agent: &str,
    conventions: Value,
    (count, after): (usize, Option<usize>),
    seed: u64,
) -> Exercises {
    let brief = Brief {
        agent: agent.into(),
        conventions: serde_json::from_value(conventions).unwrap(),
        count,
        after,
    };
    let start = registry().open(game).unwrap();
    Exercises::new(&registry(), &start, (&brief, &AgentSetup::new(seed)), &Signal::default()).unwrap()
}

fn exercises(game: &str, agent: &str, seed: u64) -> Exercises {
    set_of(game, agent, json!({}), (2, Some(4)), seed)
}

/// The last is followed node by node, and the others are marked by the model.
fn any_exercises() -> impl Strategy<Value = Exercises> {
    let sets = select(&[
        ("given", "alphabeta"),
        ("kalah:pits=3", "minimax:depth=1"),
        ("kalah", "alphabeta:depth=3,order=sort"),
    ]);
    (sets, any::<u64>()).prop_map(|((game, agent), seed)| exercises(game, agent, seed))
}

fn mark(set: &Exercises, answers: &str) -> Result<Feedback, plyworks::Error> {
    Marker::new(set, &registry())?.mark(answers, None)
}

/// The number of wrong answers.
fn faults(set: &Exercises, answers: &str) -> Result<usize, plyworks::Error> {
    mark(set, answers).map(|feedback| feedback.marks.len() - feedback.right())
}

impl std::fmt::Debug for Exercises {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} by {}, seed {}", self.game, self.agent, self.seed)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, ..crate::seeded() })]

    #[test]
    fn a_stored_set_passes_its_model_answers_however_they_are_spaced_and_whatever_is_said_between(
        set in any_exercises(),
        (gap, end) in ("[ \t]{1,3}", r" ?(# a note)?\n(|\n|alpha = 3\n|value of this node is 7\n|\[4, 4\]\n|move 2 looks good\n)"),
    ) {
        let read = Exercises::parse("f", &set.json())?;
        prop_assert_eq!(read.json(), set.json());
        let answers = set.model_answers().to_uppercase().replace(' ', &gap).replace('\n', &end);
        prop_assert_eq!(faults(&read, &answers)?, 0);
        let bare = set.without_answers().to_string();
        prop_assert!(!bare.contains("value") && !bare.contains("seed"));
        prop_assert_eq!(faults(&Exercises::parse("f", &bare)?, &answers)?, 0);
    }

    #[test]
    fn a_leaf_left_out_or_a_root_of_another_value_is_noticed(set in any_exercises(), place: Index, left_out: bool) {
        let (visits, model) = (&set.exercises[0].visits, set.model_answers());
        let mut lines: Vec<String> = model.lines().map(String::from).collect();
        let leaves: Vec<usize> = (0..visits.len()).filter(|&node| !visits[node].kind.starts_with('m')).collect();
        let line = 1 + if left_out { *place.get(&leaves) } else { 0 };
        lines[line] = if left_out { String::new() } else { "- = 12.345".into() };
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
        let of_set = Exercises::parse("f", &damaged(set.json())).and_then(|read| mark(&read, &set.model_answers()));
        for feedback in [of_set, mark(&set, &damaged(set.model_answers()))] {
            let shown: String = match feedback {
                Ok(Feedback { marks, .. }) => marks.into_iter().flat_map(|mark| [mark.fault, mark.node, mark.reference]).flatten().collect(),
                Err(error) => error.to_string(),
            };
            prop_assert!(!shown.contains(char::is_control), "{}", shown);
        }
    }
}

#[test]
fn the_model_without_a_slip_is_the_textbook_search() {
    for (game, agent) in [
        ("kalah", "alphabeta:depth=3"),
        ("cross-mancala", "minimax:depth=2"),
        ("tic-tac-toe", "alphabeta:depth=4"),
        ("given", "alphabeta:depth=2"),
    ] {
        let (set, mut game) = (set_of(game, agent, json!({}), (4, None), 1), registry().open(game).unwrap());
        for exercise in &set.exercises {
            game.set_position(&exercise.position).unwrap();
            let (setup, signal) = (AgentSetup::new(0), Signal::default());
            let textbook =
                Exercise::by_agent((exercise.number, &game), (agent, &setup), &mut 10_000, &signal).unwrap();
            assert_eq!(json!(exercise), json!(textbook), "{agent}");
        }
    }
}

#[test]
fn a_set_catches_every_mistake_that_its_game_allows_and_each_is_named_and_drawn() {
    let set = set_of("kalah", "alphabeta:depth=4,eval=store", json!({}), (10, None), 1);
    assert_eq!(set.untold, [""; 0]);
    let (start, mut marker) = (registry().open("kalah").unwrap(), Marker::new(&set, &registry()).unwrap());
    let course = set.course(&registry(), &start).unwrap().unwrap();
    let mut cases = Vec::from_iter(
        set.exercises.iter().map(|exercise| Case::new(&course, &start, &exercise.position).unwrap()),
    );
    // Here a finished game's estimate is its margin, which is sound, and one version of the capture is the game's own.
    // A search in rounds is too large to follow.
    let is_wrong = |slip| ![Slip::IgnoresResult, Slip::DepthInRounds, Slip::Rules(7)].contains(&slip);
    for suspect in suspects(&course).into_iter().filter(|suspect| is_wrong(suspect.slip)) {
        let answer = |(number, case): (usize, &mut Case)| {
            let run = case.run(&course, course.reference(), suspect.slip, None).unwrap();
            let (value, mv) = (course.scales[0].shown(run.value), case.field(suspect.slip).mv(run.best));
            format!("position {number}\nmove {mv}\nvalue {value}\nnodes {}\n", run.nodes)
        };
        let feedback = marker.mark(&(1..).zip(&mut cases).map(answer).collect::<String>(), None).unwrap();
        assert_eq!(feedback.names().first(), Some(&suspect.name), "{:?}", suspect.slip);
        assert!(
            feedback.causes[0].example.is_some() || suspect.slip == Slip::ReportsForFirst,
            "{:?}",
            suspect.slip
        );
    }
}

#[test]
fn an_example_is_as_small_as_its_mistake_allows() {
    let set = set_of("given", "alphabeta", json!({}), (1, None), 1);
    let course = set.course(&registry(), &registry().open("given").unwrap()).unwrap().unwrap();
    // A cut-off needs a bound from one leaf, a second to close the window and a third to skip.
    for (name, leaves) in [("never-prunes", 3), ("min-maximises", 2), ("bound-not-passed-down", 3)] {
        let suspect = suspects(&course).into_iter().find(|suspect| suspect.name == name).unwrap();
        let caption = example::on_tree(&course, &suspect).unwrap().caption;
        assert_eq!(caption.matches(',').count() + 1, leaves, "{caption}");
    }
}

#[test]
fn a_convention_binds_only_where_it_is_stated() {
    for (key, stated, other, name) in [
        ("cut", ">", ">=", "wrong-comparison"),
        ("ties", "last", "first", "wrong-tie"),
        ("order", "reversed", "listed", "wrong-order"),
        ("win", "1000", "margin", "wrong-win-value"),
    ] {
        let mut set =
            set_of("kalah:pits=4", "alphabeta:depth=3,eval=store", json!({ key: stated }), (6, None), 1);
        let (answers, start) = (set.model_answers(), registry().open(&set.game).unwrap());
        assert_eq!(faults(&set, &answers), Ok(0), "{key}");
        let stated =
            std::mem::replace(&mut set.conventions, serde_json::from_value(json!({ key: other })).unwrap());
        let course = set.course(&registry(), &start).unwrap().unwrap();
        for exercise in &mut set.exercises {
            let mut case = Case::new(&course, &start, &exercise.position).unwrap();
            *exercise = Exercise::by_model(exercise.number, &course, &mut case);
        }
        set.conventions = stated;
        assert_eq!(mark(&set, &set.model_answers()).unwrap().names().first(), Some(&name));
        set.conventions = Default::default();
        assert_eq!(
            [&answers, &set.model_answers()].map(|answers| faults(&set, answers)),
            [Ok(0), Ok(0)],
            "{key}"
        );
    }
}

#[test]
fn pruning_must_be_shown_and_silence_is_told_from_a_crash() {
    let kept = |set: &Exercises, words: &[&str]| {
        let answers = set.model_answers();
        Vec::from_iter(answers.lines().filter(|line| words.iter().any(|word| line.starts_with(word))))
            .join("\n")
    };
    let (set, traced) = (
        exercises("given", "alphabeta", 1),
        set_of("given", "alphabeta", json!({ "trace": true }), (2, None), 1),
    );
    let first = kept(&set, &[""]).split("position 2").next().unwrap().to_owned();
    for (set, answers, names) in [
        (&set, kept(&set, &["position", "move", "nodes"]), vec![]),
        (&set, kept(&set, &["position", "move", "value"]), vec!["pruning-not-shown"]),
        (&traced, kept(&traced, &["position", "move", "value", "nodes"]), vec!["no-trace"]),
        (&set, "hello".into(), vec!["no-answer"]),
        (&set, first.clone(), vec!["unfinished"]),
        (&set, first + "Traceback (most recent call last):", vec!["crash"]),
    ] {
        assert_eq!(mark(set, &answers).unwrap().names(), names);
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
