//! Hand-made trees, and the questions on them.

use serde_json::json;

use crate::run::{Program, each, pick};

const TEXTBOOK: &str = "[[3,12,8],[2,4,6],[14,5,2]]";

#[test]
fn a_hand_made_tree_is_searched_and_drawn_whole() {
    let program = Program::new();
    let report = program.json(&format!("search given alphabeta --position {TEXTBOOK}"));
    assert_eq!(pick(&report, "move value nodes"), json!(["1", 3, 11]));
    for (file, mark) in [("t.svg", "class=\"node\" "), ("t.tex", "fill=white] (")] {
        program.json(&format!("tree given --position {TEXTBOOK} --out {file}"));
        assert_eq!(program.read(file).matches(mark).count(), 13, "{file}");
    }
    let longer = "[safe:_4,_bet:_chance_[1/4:_20,_3/4:_max_[0,-2]]]";
    assert_eq!(
        pick(&program.json(&format!("search given minimax --position {longer}")), "move value"),
        json!(["bet", 5])
    );
    let vectors =
        program.run("tree given:players=3 minimax:multi=maxn --position [[(1,2,6),(4,3,3)],(2,9,9)]").out;
    assert!(vectors.contains("1: P2 (4,3,3)"), "{vectors}");
    program.refuses("search given --position [[1,2],[3", "expected ',' or ']', at the end");
    program.refuses("show given --position [<b>:1]", "a label is one word");
}

#[test]
fn questions_come_as_sheets_and_keys_in_every_format() {
    let program = Program::new();
    let set =
        program.json("questions --count 3 --deep --no-ties --cutoffs 3 --seed 1 --title <i>50% --out q");
    assert_eq!(each(&set["questions"], "cutoffs"), json!([3, 3, 3]));
    for name in ["sheet", "key"] {
        let (page, document) =
            (program.read(&format!("q/{name}s.html")), program.read(&format!("q/{name}s.tex")));
        assert!(page.matches("<svg").count() == 3 && !page.contains("<i>"));
        assert!(document.matches("\\begin{tikzpicture}").count() == 3 && document.contains("50\\%"));
        assert_eq!(program.read(&format!("q/figures/{name}-3.svg")).matches("class=\"node\"").count(), 31);
    }
    let own = program.json(&format!("questions --position {TEXTBOOK} --cut gt"));
    assert_eq!(pick(&own["questions"][0], "value leaves"), json!([3, 7]));
    program.refuses("questions --shape 2,2 --cutoffs 5 --out q", "no such tree");
}
