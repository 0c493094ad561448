//! Downloads and gradebooks as Canvas and Moodle make them, of work as students hand it in.

use std::io::{Cursor, Write};

/// Plays the first or the last legal move, by what stands in place of `PICK`.
const BOT: &str = "while read -r command moves; do case $command in
ugi) echo ugiok ;; isready) echo readyok ;; legal) move=PICK ;; go) echo \"bestmove $move\" ;; quit) exit ;;
esac; done\n";
pub const PYTHON: &str = "import sys
for line in sys.stdin:
    word, *rest = line.split()
    if word == 'legal':
        move = rest[0]
    elif word in ('ugi', 'isready', 'go'):
        print({'ugi': 'ugiok', 'isready': 'readyok'}.get(word) or 'bestmove ' + move, flush=True)
";

pub type Files = Vec<(String, Vec<u8>)>;

pub fn files<const N: usize>(entries: [(&str, &[u8]); N]) -> Files {
    entries.map(|(name, content)| (name.into(), content.into())).into()
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn bot(last: bool) -> String {
    BOT.replace("PICK", if last { "${moves##* }" } else { "${moves%% *}" })
}

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Canvas,
    Moodle,
}

pub struct Student {
    pub number: usize,
    pub files: Files,
    /// A part of the reason for which the work is rejected, if it is.
    pub reason: Option<&'static str>,
}

impl Student {
    /// Of each 30, three are broken and ten awkward.
    pub fn new(number: usize) -> Self {
        let bot = bot(number % 2 == 1);
        let (windows, bot) = (format!("\u{feff}#!/bin/sh\n{bot}").replace('\n', "\r\n"), bot.as_bytes());
        let zipped = |name: &str, within: Files| files([(name, &zip(&within))]);
        let (files, reason) = match (number % 30, number / 30) {
            (0, 0) => (files([("bot.zip", b"PK\x03\x04 cut short")]), Some("zip the files again")),
            (0, 1) => (files([("bot.rar", b"Rar!")]), Some("hand in a zip")),
            (0, _) => {
                (zipped("bot.zip", files([("../../escaped.sh", bot)])), Some("leads out of its folder"))
            }
            (1, 0 | 1) => (files([("report.pdf", b"%PDF")]), Some("no program")),
            (1, _) => (
                zipped("bot.zip", files([("v1/bot.toml", b"run = 'a'"), ("v2/bot.toml", b"run = 'b'")])),
                Some("several bots"),
            ),
            (2, 0 | 1) => (
                files([("bot.toml", "run = “sh bot.sh”".as_bytes()), ("bot.sh", bot)]),
                Some("straight quotes"),
            ),
            (2, _) => {
                (files([("minimax.py", b"print(1)"), ("mcts.py", b"print(2)")]), Some("several programs"))
            }
            (3, _) => (files([("bot.sh", bot), ("notes.txt", b"")]), None),
            (4, _) => (
                zipped(
                    "Final (2).ZIP",
                    files([
                        ("team/team/bot.sh", bot),
                        ("__MACOSX/team/._bot.sh", b""),
                        ("team/.DS_Store", b""),
                    ]),
                ),
                None,
            ),
            (5, _) => (zipped("bot.zip", files([("work\\src\\bot.sh", windows.as_bytes())])), None),
            (6, _) => (
                zipped(
                    "bot.zip",
                    files([("Bot.TOML.txt", b"Run = './play'\r\n"), ("play", windows.as_bytes())]),
                ),
                None,
            ),
            (7, _) => (zipped("outer.zip", zipped("inner.zip", files([("bot.sh", bot)]))), None),
            (8, _) => (
                zipped("bot.zip", files([("bot.sh", bot), ("venv/bin/bot.sh", b""), (".git/bot.toml", b"")])),
                None,
            ),
            (9 | 10, _) => {
                (files([("bot.toml", b"name = 'My bot'\nrun = 'sh bot.sh'"), ("bot.sh", bot)]), None)
            }
            (11, _) => (
                [zipped("code.zip", files([("ü 李/bot.sh", bot)])), files([("report.pdf", b"%PDF")])]
                    .concat(),
                None,
            ),
            (12, 0) => (files([("my_kalah_2_0.py", PYTHON.as_bytes())]), None),
            (12, _) => (files([("bot.sh", windows.as_bytes())]), None),
            _ => (zipped("bot.zip", files([("bot.sh", bot)])), None),
        };
        Self { number, files, reason }
    }

    pub fn id(&self) -> String {
        (4000 + self.number).to_string()
    }

    /// The first and the last. Every tenth student has a namesake.
    fn names(&self) -> (String, String) {
        let number = if self.number % 10 == 9 { self.number - 1 } else { self.number };
        let first = ["Zoë", "Ann", "明", "O'Neil", "Bo"][number % 5];
        (
            first.into(),
            format!(
                "Lee{}{}",
                char::from(b'a' + (number / 26) as u8),
                char::from(b'a' + (number % 26) as u8)
            ),
        )
    }

    pub fn is_late(&self) -> bool {
        self.number % 30 == 13
    }
}

impl System {
    /// In a later `week`, everyone has uploaded again.
    pub fn download(self, students: &[Student], week: usize) -> Vec<u8> {
        let entries = students.iter().flat_map(|student| {
            let ((first, last), id) = (student.names(), student.id());
            student.files.iter().enumerate().map(move |(place, (name, content))| {
                let slug = format!("{last}{first}")
                    .to_lowercase()
                    .replace(|sign: char| !sign.is_ascii_lowercase(), "");
                let (late, upload) = (
                    if student.is_late() { "LATE_" } else { "" },
                    100_000 * week + 10 * student.number + place,
                );
                let again = name
                    .rsplit_once('.')
                    .map(|(stem, ending)| format!("{stem}-1.{ending}"))
                    .filter(|_| week > 1);
                let name = match self {
                    Self::Canvas => format!("{slug}_{late}{id}_{upload}_{}", again.as_ref().unwrap_or(name)),
                    Self::Moodle if week == 1 => format!("{first} {last}_{id}_assignsubmission_file_/{name}"),
                    Self::Moodle => format!("{first} {last}_{id}_assignsubmission_file_{name}"),
                };
                (name, content.clone())
            })
        });
        zip(&entries.collect())
    }

    /// `cells` gives each student's grade and feedback.
    pub fn gradebook(self, students: &[Student], cells: &dyn Fn(&Student) -> [String; 2]) -> String {
        let row = |student: &Student| {
            let ((first, last), id, [grade, feedback]) = (student.names(), student.id(), cells(student));
            match self {
                Self::Canvas => format!(
                    "\"{last}, {first}\",{id},s{id},u{id}@example.org,AI 1,7.50,{grade},(read only)\n"
                ),
                Self::Moodle => format!(
                    "\"Participant {id}\",\"{first} {last}\",u{id}@example.org,Submitted,{grade},100.00,Yes,{feedback}\r\n"
                ),
            }
        };
        let rows: String = students.iter().map(row).collect();
        match self {
            Self::Canvas => format!(
                "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Kalah bot (12),Final Score\n    \
                 Points Possible,,,,,10.00,100.00,(read only)\n{rows}\"Student, Test\",99,,f00d,AI 1,,,\n"
            ),
            Self::Moodle => format!(
                "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\
                 \"Feedback comments\"\r\n{rows}"
            ),
        }
    }
}
