//! A text laid out anew, whose verdicts can be compared with the original's.

use proptest::prelude::*;
use proptest::sample::select;

use crate::engine::drive::promises::{ENGINE, whole};

const HIDDEN: char = '*';

/// What runners put before each line. `#` is the line's number, and `%` its last two digits.
const RUNNERS: [&str; 11] = [
    "tf-1  | ",
    "Mar 09 10:59:% runner terraform[812]: ",
    "deploy\tRun terraform apply\t2026-03-02T09:14:%.41%907Z ",
    "09:14:%.1% STDOUT [network] terraform: ",
    "2026-03-02T09:14:%.7712%Z 01O ",
    "[2026-03-02T09:14:%.1%Z] ",
    "09:14:%  ",
    "[pod/web-0/app] ",
    "#:",
    "logs/apply.log:#:",
    "module.app.null_resource.setup (local-exec): ",
];

#[derive(Clone, Debug)]
pub enum Frame {
    Prefix(String),
    DockerJson,
}

pub fn frame() -> impl Strategy<Value = Frame> {
    // Not `job` or `node`: before a colon they are keys, and would make a name of each line's first word.
    let word = "(web|step|out|err)(-[1-9]|\\.#)?|%:%|#";
    let part =
        (word, select(&["_", "[_]", "(_)", "<_>"][..])).prop_map(|(word, form)| form.replace('_', &word));
    let made_up =
        (prop::collection::vec(part, 1..4), select(&[" ", ": ", " | ", "> ", "\t", " :: ", " → "][..]))
            .prop_map(|(parts, end)| Frame::Prefix(parts.join(" ") + end));
    prop_oneof![
        5 => select(&RUNNERS[..]).prop_map(|prefix| Frame::Prefix(prefix.to_owned())),
        4 => made_up,
        1 => Just(Frame::DockerJson),
    ]
}

#[derive(Default)]
pub struct LaidOut {
    pub text: String,
    original: String,
    /// Where each character of the original starts in the text.
    places: Vec<usize>,
}

impl LaidOut {
    pub fn plain(text: &str) -> LaidOut {
        let mut laid = LaidOut::default();
        laid.copy(text);
        laid
    }

    pub fn framed(text: &str, frame: &Frame) -> LaidOut {
        let mut laid = LaidOut::default();
        for (number, line) in (7..).zip(text.split_inclusive('\n')) {
            let filled = |form: &str| {
                form.replace('#', &number.to_string()).replace('%', &format!("{:02}", number % 60))
            };
            match frame {
                Frame::Prefix(prefix) => {
                    laid.insert(&filled(prefix));
                    laid.copy(line);
                }
                Frame::DockerJson => {
                    laid.insert("{\"log\":\"");
                    for character in line.chars() {
                        let quoted = serde_json::json!(character).to_string();
                        laid.respell(character, &quoted[1..quoted.len() - 1]);
                    }
                    laid.insert(&filled("\",\"stream\":\"stdout\",\"time\":\"2026-03-02T09:14:%.5Z\"}\n"));
                }
            }
        }
        laid
    }

    pub fn insert(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn copy(&mut self, text: &str) {
        text.chars().for_each(|character| self.respell(character, character.encode_utf8(&mut [0; 4])));
    }

    pub fn respell(&mut self, character: char, spelling: &str) {
        self.original.push(character);
        self.places.push(self.text.len());
        self.text.push_str(spelling);
    }

    /// The original, with a star for each letter or digit that is hidden in this layout.
    pub fn verdicts(&self) -> String {
        let (_, spans) = whole(&ENGINE, self.text.as_bytes()).unwrap();
        let is_hidden = |at: usize| {
            spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.start <= at)
        };
        let starred = |(it, &at): (char, _)| if it.is_alphanumeric() && is_hidden(at) { HIDDEN } else { it };
        self.original.chars().zip(&self.places).map(starred).collect()
    }
}

pub fn unmarked(marked: &str) -> String {
    marked.replace(['«', '»'], "")
}

/// The verdicts that the marks ask for.
pub fn starred(marked: &str) -> String {
    let star = |it: char| if it.is_alphanumeric() { HIDDEN } else { it };
    let parts = marked.split(['«', '»']).enumerate();
    parts
        .map(
            |(number, part)| if number % 2 == 1 { part.chars().map(star).collect() } else { part.to_owned() },
        )
        .collect()
}
