use std::collections::HashSet;

use plyworks::{AgentSetup, Limits, Role, Signal};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Demands, Questions, Recipe};
use crate::Cut;

fn draw(recipe: Value, count: usize) -> Result<Vec<Value>, plyworks::Error> {
    let questions = serde_json::from_value::<Recipe>(recipe).unwrap().draw(count, 1, &Signal::default())?;
    Ok(questions.json()["questions"].as_array().unwrap().clone())
}

fn own(position: &str, cut: Cut) -> Questions {
    let mut game = plyworks::open("given").unwrap();
    game.set_position(position).unwrap();
    Questions::on(&game, cut).unwrap()
}

#[test]
fn every_tree_is_new_and_has_what_was_asked_by_the_textbook_search() {
    let questions =
        draw(json!({ "shape": "2,2..3,2,2", "cutoffs": "4", "deep": true, "no_ties": true }), 25).unwrap();
    let (mut game, mut seen) = (plyworks::open("given").unwrap(), HashSet::new());
    for question in &questions {
        let position = question["position"].as_str().unwrap();
        let leaves: Vec<_> = position.split(['[', ']', ',']).filter(|leaf| !leaf.is_empty()).collect();
        assert!(
            seen.insert(position) && HashSet::<_>::from_iter(&leaves).len() == leaves.len(),
            "{position}"
        );
        game.set_position(position).unwrap();
        let trace = game.trace("alphabeta", &AgentSetup::new(0), &Limits::default(), 1000).unwrap();
        let cuts: Vec<_> =
            (0..trace.visits.len()).filter(|&place| !trace.visits[place].pruned.is_empty()).collect();
        // Here a deep cut-off is at a MIN node whose alpha its parent already had on entry, and has not raised.
        let is_deep = |&place: &usize| {
            let node = &trace.visits[place];
            let parent = trace.visits[..place].iter().rfind(|above| above.level + 1 == node.level).unwrap();
            node.level == 3 && parent.window.unwrap()[0] == node.window.unwrap()[0]
        };
        assert!(cuts.len() == 4 && cuts.iter().any(is_deep), "{position}");
        let evaluated = trace.visits.iter().filter(|visit| visit.role == Role::End).count();
        assert_eq!(
            (question["value"].as_f64(), &question["move"]),
            (trace.report.value, &json!(trace.report.best))
        );
        assert_eq!(question["leaves"], evaluated);
    }
    assert_eq!(draw(json!({}), 3).unwrap(), draw(json!({}), 5).unwrap()[..3]);
}

#[test]
fn a_tie_is_cut_by_one_rule_and_not_by_the_other() {
    let leaves = |cut| own("[3,[3,9]]", cut).json()["questions"][0]["leaves"].clone();
    assert_eq!([Cut::OnTies, Cut::Strictly].map(leaves), [2, 3]);
}

#[test]
fn a_blank_sheet_shows_every_leaf_and_no_answer() {
    let questions = own("[[3,12,8],[2,4,6],[14,5,2]]", Cut::OnTies);
    let [blank, key] = [false, true].map(|with_key| questions.html(with_key));
    let values = |page: &str| page.matches(r#"font-size="15""#).count();
    assert_eq!((values(&blank), values(&key)), (9, 13));
    assert!(!blank.contains("dasharray") && !blank.contains("[[3") && key.contains("Leaves evaluated: 7"));
    assert_eq!(questions.tex(true).matches("dashed,fill").count(), 2);
}

#[test]
fn what_cannot_be_had_is_refused() {
    for (recipe, count, cause) in [
        (json!({ "shape": "2,2", "cutoffs": "2" }), 1, "no such tree"),
        (json!({ "shape": "2", "values": "0..1" }), 5, "only 4 such trees"),
        (json!({ "shape": "3,3,3", "deep": true }), 1, "four levels"),
        (json!({ "shape": "9,9" }), 1, "64 leaves"),
        (json!({ "values": "1..5", "no_ties": true }), 1, "cannot all differ"),
    ] {
        let error = draw(recipe, count).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_recipe_is_refused_or_can_be_tried(shape in "[0-3,x.-]{0,7}", values in "-?[0-9]{1,5}(\\.\\.-?[0-9]{0,5})?") {
        let recipe = Recipe { shape: Some(shape), values: Some(values), cutoffs: Some("0..64".into()), ..Recipe::default() };
        if let Ok(demands) = Demands::of(&recipe) {
            prop_assert!(demands.climb(1).is_some());
        }
    }
}
