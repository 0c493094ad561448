//! RenjuNet's `.rif`: XML with tables of rules, players and tournaments, and then games that refer to them by number.

use std::collections::HashMap;

use plyworks::Error;
use plyworks_core::{escape, quote};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Ending;
use super::points::{Board, name, split};
use super::sheet::{Sheet, Verdict, rule_named};
use super::variations::ROOT;

const SIZE: usize = 15;
/// The category of renju's opening rules. The others are Gomoku's, under which exactly five win.
const RENJU_CATEGORY: &str = "1";

type Attributes = HashMap<String, String>;

fn attributes(element: &BytesStart) -> Attributes {
    let read = element.attributes().flatten().map(|attribute| {
        // The database has had ampersands that stand for themselves.
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value.clone());
        (attribute.key.0.to_owned(), value.trim().to_owned())
    });
    read.collect()
}

fn value<'a>(attributes: Option<&'a Attributes>, key: &str) -> &'a str {
    attributes.and_then(|attributes| attributes.get(key)).map_or("", String::as_str)
}

/// The rows of all tables, by the name of their element and their number.
#[derive(Default)]
struct Tables(HashMap<(String, String), Attributes>);

impl Tables {
    fn row(&self, table: &str, id: &str) -> Option<&Attributes> {
        self.0.get(&(table.into(), id.into()))
    }

    fn sheet(&self, game: &Attributes, moves: &str, info: &str) -> Result<Sheet, Error> {
        let own = |key| value(Some(game), key);
        let (rule, tournament) = (self.row("rule", own("rule")), self.row("tournament", own("tournament")));
        let mut sheet = Sheet { size: Some((SIZE, SIZE)), ..Sheet::default() };
        sheet.names = ["black", "white"].map(|colour| {
            let player = self.row("player", own(colour));
            format!("{} {}", value(player, "name"), value(player, "surname")).trim().into()
        });
        sheet.rule = rule_named(value(rule, "name")).or(match value(rule, "category") {
            "" => None,
            RENJU_CATEGORY => Some("renju"),
            _ => Some("standard"),
        });
        sheet.verdict = match own("bresult") {
            "1" => Some(Verdict::Loss(1, Ending::Resign)),
            "0" => Some(Verdict::Loss(0, Ending::Resign)),
            "0.5" => Some(Verdict::Draw),
            _ => None,
        };
        sheet.tag("rules", value(rule, "name"));
        sheet.tag("event", value(tournament, "name"));
        sheet.tag("date", value(tournament, "start"));
        sheet.tag("site", value(self.row("city", value(tournament, "city")), "name"));
        sheet.tag("round", own("round"));
        let moves =
            split(moves).ok_or_else(|| Error::input(format!("{} is not a list of points", quote(moves))))?;
        sheet.extend(ROOT, moves)?;
        sheet.tree.annotate(ROOT, &quick_xml::escape::unescape(info).unwrap_or(info.into()));
        for (key, words) in [("swap", "Swaps"), ("alt", "Other fifth moves on offer")] {
            if !own(key).trim_matches('-').is_empty() {
                sheet.tree.annotate(ROOT, &format!("{words}: {}", own(key)));
            }
        }
        Ok(sheet)
    }
}

/// Gives `visit` each game. The tables come before the games, as RenjuNet writes them.
pub(super) fn read(text: &str, visit: &mut dyn FnMut(Result<Sheet, Error>)) -> Result<(), Error> {
    let (mut reader, mut tables) = (Reader::from_str(text), Tables::default());
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let invalid =
        |error: quick_xml::Error| Error::input(format!("it is not valid XML: {}", quote(&error.to_string())));
    let (mut game, mut moves, mut info, mut depth) =
        (Attributes::new(), String::new(), String::new(), 0_usize);
    loop {
        match reader.read_event().map_err(invalid)? {
            Event::Start(element) => match element.name().0 {
                "move" => moves = reader.read_text(element.name()).map_err(invalid)?.to_string(),
                "info" => info = reader.read_text(element.name()).map_err(invalid)?.to_string(),
                kind => {
                    depth += 1;
                    if kind == "game" {
                        (game, moves, info) = (attributes(&element), String::new(), String::new());
                    } else if ["rule", "player", "tournament", "city"].contains(&kind) {
                        let row = attributes(&element);
                        tables.0.insert((kind.into(), value(Some(&row), "id").into()), row);
                    }
                }
            },
            Event::End(element) => {
                depth = depth.saturating_sub(1);
                if element.name().0 == "game" {
                    visit(tables.sheet(&game, &moves, &info));
                }
            }
            Event::Eof if depth > 0 => return Err(Error::input("it is not valid XML: it is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The number of the row that has `attributes`, which is added to `table` if it is new.
fn number(table: &mut Vec<String>, attributes: String) -> usize {
    1 + table.iter().position(|row| *row == attributes).unwrap_or_else(|| {
        table.push(attributes);
        table.len() - 1
    })
}

pub(super) fn write(sheets: &[(Sheet, Board)]) -> Result<String, Error> {
    let ([mut rules, mut players, mut tournaments], mut games) =
        (<[Vec<String>; 3]>::default(), String::new());
    for (id, (sheet, board)) in (1..).zip(sheets) {
        if (board.columns, board.rows) != (SIZE, SIZE) {
            return Err(Error::input("a .rif file holds only a board of 15 by 15; SGF holds any"));
        }
        let tag = |key| escape(sheet.tags.get(key).map_or("", String::as_str));
        let words = sheet.tags.get("rules").filter(|words| rule_named(words) == Some(board.rule));
        let (words, category) =
            (escape(words.map_or(board.rule, String::as_str)), 1 + u8::from(board.rule != "renju"));
        let rule = number(&mut rules, format!(r#"name="{words}" category="{category}""#));
        let [black, white] = sheet
            .names
            .each_ref()
            .map(|name| number(&mut players, format!(r#"name="" surname="{}""#, escape(name))));
        let tournament =
            number(&mut tournaments, format!(r#"name="{}" start="{}""#, tag("event"), tag("date")));
        let result = match sheet.verdict {
            Some(Verdict::Loss(loser, _)) => ["0", "1"][loser],
            Some(Verdict::Draw) => "0.5",
            None => "",
        };
        let moves = sheet.by_turns()?.into_iter().map(name).collect::<Vec<_>>().join(" ");
        games += &format!(
            "<game id=\"{id}\" tournament=\"{tournament}\" round=\"{}\" rule=\"{rule}\" black=\"{black}\" \
             white=\"{white}\" bresult=\"{result}\">\n<move>{moves}</move>\n</game>\n",
            tag("round")
        );
    }
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<database version=\"1.0\">\n");
    for (kind, rows) in [("rule", rules), ("player", players), ("tournament", tournaments)] {
        let rows: String =
            (1..).zip(rows).map(|(id, row): (usize, _)| format!("<{kind} id=\"{id}\" {row} />\n")).collect();
        text += &format!("<{kind}s>\n{rows}</{kind}s>\n");
    }
    Ok(text + &format!("<games>\n{games}</games>\n</database>\n"))
}
