//! `plyworks questions`.

use std::path::PathBuf;

use plyworks::Registry;
use plyworks_files::{create_folder, shown, write_file};
use plyworks_workbench::{Cut, Questions, Recipe, open_game};

use crate::args::{Chance, Format};
use crate::output::{Failure, field, say};
use crate::progress::watching;

#[derive(clap::Args)]
pub struct Write {
    /// The folder for the sheets and the keys, as HTML, LaTeX, SVG and TikZ
    #[arg(long, value_name = "DIR", required_unless_present = "json")]
    out: Option<PathBuf>,
    /// The number of different trees
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    count: usize,
    /// The branches at each level from the root; 2..3 is either [default: 3,2,2, or 2,2,2,2 with --deep]
    #[arg(long, value_name = "LIST")]
    shape: Option<String>,
    /// The range of the leaves [default: 0..20]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    values: Option<String>,
    /// The number of cut-offs, or a range [default: at least one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    cutoffs: Option<String>,
    /// Have a deep cut-off: one that rests on a bound from above the node's parent
    #[arg(long)]
    deep: bool,
    /// Make all leaves differ
    #[arg(long)]
    no_ties: bool,
    /// Cut off when alpha >= beta (ge), or only when alpha > beta (gt)
    #[arg(long, value_name = "RULE", default_value = "ge")]
    cut: Cut,
    /// Ask about this tree of your own instead
    #[arg(long, value_name = "TREE", conflicts_with_all = ["count", "shape", "values", "cutoffs", "deep", "no_ties", "seed"])]
    position: Option<String>,
    /// The players of that tree
    #[arg(long, value_name = "N", default_value_t = 2, requires = "position")]
    players: usize,
    /// The heading of each sheet, before its number
    #[arg(long, value_name = "TEXT", default_value = "Question")]
    title: String,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    format: Format,
}

impl Write {
    fn questions(&self, registry: &Registry) -> Result<Questions, plyworks::Error> {
        if let Some(tree) = &self.position {
            let game = open_game(registry, &format!("given:players={}", self.players), Some(tree), "")?;
            return Questions::on(&game, self.cut);
        }
        let [shape, values, cutoffs] = [&self.shape, &self.values, &self.cutoffs].map(Clone::clone);
        let recipe = Recipe { shape, values, cutoffs, deep: self.deep, no_ties: self.no_ties, cut: self.cut };
        let seed = self.chance.seed()?;
        watching(|signal, _| recipe.draw(self.count, seed, signal))
    }

    pub fn run(&self, registry: &Registry) -> Result<(), Failure> {
        let mut questions = self.questions(registry)?;
        questions.title.clone_from(&self.title);
        let summary = questions.json();
        if let Some(folder) = &self.out {
            create_folder(&folder.join("figures"))?;
            for (name, with_key) in [("sheet", false), ("key", true)] {
                write_file(&folder.join(format!("{name}s.html")), questions.html(with_key))?;
                write_file(&folder.join(format!("{name}s.tex")), questions.tex(with_key))?;
                for (number, [svg, tikz]) in (1..).zip(questions.figures(with_key)) {
                    write_file(&folder.join(format!("figures/{name}-{number}.svg")), svg)?;
                    write_file(&folder.join(format!("figures/{name}-{number}.tex")), tikz)?;
                }
            }
            write_file(&folder.join("keys.json"), format!("{summary:#}\n"))?;
        }
        let Some(folder) = self.out.as_ref().filter(|_| !self.format.json) else {
            return Ok(say!("{summary}")?);
        };
        field("questions", self.count)?;
        summary["seed"].as_u64().map_or(Ok(()), |seed| field("seed", seed))?;
        field("sheets", shown(&folder.join("sheets.html")))?;
        Ok(field("keys", shown(&folder.join("keys.html")))?)
    }
}
