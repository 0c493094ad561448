//! The names that Canvas and Moodle give to the entries of a download.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum System {
    Canvas,
    Moodle,
}

/// What the name of an entry tells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub system: System,
    pub id: String,
    /// Canvas runs the student's names together, and under anonymous marking there is none.
    pub name: String,
    pub late: bool,
    /// Greater for a later upload, where the system tells.
    pub upload: u64,
    /// What the student called it; empty for a folder that the system made.
    pub file: String,
}

fn number(word: &str) -> Option<u64> {
    word.parse().ok().filter(|_| !word.starts_with(['0', '+']))
}

/// Canvas renames a second upload of `bot.py` to `bot-1.py`.
fn first_name_of(file: &str) -> String {
    let (mut stem, ending) = file.split_at(file.rfind('.').unwrap_or(file.len()));
    while let Some((plain, _)) = stem
        .rsplit_once('-')
        .filter(|(plain, count)| !plain.is_empty() && number(count).is_some_and(|count| count < 100))
    {
        stem = plain;
    }
    format!("{stem}{ending}")
}

impl Label {
    pub fn read(entry: &str, is_folder: bool) -> Option<Self> {
        Self::moodle(entry).or_else(|| Self::canvas(entry, is_folder))
    }

    /// `Full Name_ID_assignsubmission_KIND_FILE`
    fn moodle(entry: &str) -> Option<Self> {
        let (student, rest) = entry.split_once("_assignsubmission_")?;
        let (name, id) = student.rsplit_once('_').filter(|(_, id)| number(id).is_some())?;
        let file = rest.split_once('_').map_or("", |(_, file)| file);
        let name = if name == "Participant" { "" } else { name };
        Some(Self {
            system: System::Moodle,
            id: id.into(),
            name: name.into(),
            late: false,
            upload: 0,
            file: file.into(),
        })
    }

    /// `lastfirst_[LATE_]ID_UPLOAD_FILE`, or `lastfirst_ID_text.html` for what was typed into the page.
    fn canvas(entry: &str, is_folder: bool) -> Option<Self> {
        let words: Vec<&str> = entry.split('_').collect();
        let (place, upload, file) = (1..words.len())
            .filter(|&place| number(words[place]).is_some())
            .find_map(|place| match words[place + 1..] {
                [typed @ ("text.html" | "link.html")] => Some((place, 0, typed.into())),
                [upload, _, ..] => {
                    Some((place, number(upload)?, first_name_of(&words[place + 2..].join("_"))))
                }
                _ => None,
            })?;
        let late = words[place - 1].eq_ignore_ascii_case("late") && (place > 1 || words[0] == "LATE");
        let name = words[..place - usize::from(late)].join("_");
        // A folder is a student's zip that the teacher has opened, unless it is only called something like team_1_2_new.
        (!is_folder || upload >= 1000).then(|| Self {
            system: System::Canvas,
            id: words[place].into(),
            name,
            late,
            upload,
            file,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn both_systems_names_are_read_and_others_are_not() {
        let read = |entry: &str| {
            let label = Label::read(entry.trim_end_matches('/'), entry.ends_with('/'))?;
            Some(format!("{}|{}|{}|{}", label.id, label.name, label.late, label.file))
        };
        for (entry, expected) in [
            ("studenttest_3143_207797_bot.zip", "3143|studenttest|false|bot.zip"),
            ("leeann_LATE_7_81_my_bot_2_3_a-1-2.py", "7|leeann|true|my_bot_2_3_a.py"),
            ("_52_900_bot-2026.py", "52||false|bot-2026.py"),
            ("late_52_text.html", "52|late|false|text.html"),
            ("leeann_3143_207797_bot/", "3143|leeann|false|bot"),
            ("李 明_41_assignsubmission_file_/", "41|李 明|false|"),
            ("Participant_41_assignsubmission_file/", "41||false|"),
            ("A_B_41_assignsubmission_file_my_1_2_bot.zip", "41|A_B|false|my_1_2_bot.zip"),
        ] {
            assert_eq!(read(entry).as_deref(), Some(expected), "{entry}");
        }
        for entry in ["ann.zip", "team_1_2_new/", "ann_2026_01_05.zip", "ann_1_2"] {
            assert_eq!(read(entry), None, "{entry}");
        }
    }

    proptest! {
        #![proptest_config(crate::properties::config(256))]

        #[test]
        fn the_id_survives_any_name_and_any_file(name in "[a-z]{0,9}", full in "\\PC{1,9}", id in 1..1_u64 << 40, file in "[a-z0-9_. -]{1,12}") {
            for entry in [format!("{name}_{id}_20779_{file}"), format!("{full}_{id}_assignsubmission_file_{file}")] {
                prop_assert_eq!(Label::read(&entry, false).map(|label| label.id), Some(id.to_string()));
            }
        }
    }
}
