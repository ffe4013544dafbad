//! Scores the logs in `fixtures/labelled`, whose README explains the marks and the figures.

#![cfg(feature = "shell")]

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;
use std::{fmt, fs};

use tfredact::{Key, Redactor};

/// In percent, just under what is measured. Raise them when the figures rise.
const LEAST_VALUES_HIDDEN: f64 = 99.0;
const LEAST_LOGS_WITH_NO_LEAK: f64 = 93.0;
const LEAST_WORDS_KEPT: f64 = 99.4;

/// A log without its marks, and where they were.
#[derive(Default)]
struct Labelled {
    text: String,
    values: Vec<Range<usize>>,
    optional: Vec<Range<usize>>,
}

impl Labelled {
    fn new(marked: &str) -> Labelled {
        let (mut log, mut start) = (Labelled::default(), None);
        for character in marked.chars() {
            let at = log.text.len();
            match (character, start.take_if(|_| "»›\n".contains(character))) {
                ('«' | '‹', _) if start.is_none() => start = Some((character, at)),
                ('»', Some(('«', from))) => log.values.push(from..at),
                ('›', Some(('‹', from))) => log.optional.push(from..at),
                ('«' | '‹' | '»' | '›', _) | ('\n', Some(_)) => {
                    panic!("an unpaired mark after {:?}", log.text.lines().last())
                }
                _ => log.text.push(character),
            }
        }
        log
    }

    /// Each run of letters and digits that lies outside the marks.
    fn harmless_words(&self) -> Vec<Range<usize>> {
        let is_marked = covered(self.text.len(), self.values.iter().chain(&self.optional).cloned());
        let mut words: Vec<Range<usize>> = Vec::new();
        for (at, character) in
            self.text.char_indices().filter(|&(at, it)| it.is_alphanumeric() && !is_marked[at])
        {
            let start = words.pop_if(|word| word.end == at).map_or(at, |word| word.start);
            words.push(start..at + character.len_utf8());
        }
        words
    }

    /// Counts distinct texts, and gives the first line on which each of them fails.
    fn score(
        &self,
        spans: &[Range<usize>],
        fails: impl Fn(Range<usize>) -> bool,
    ) -> (Share, BTreeMap<&str, usize>) {
        let distinct: BTreeSet<&str> = spans.iter().map(|span| &self.text[span.clone()]).collect();
        let line = |span: &Range<usize>| 1 + self.text[..span.start].matches('\n').count();
        let failed = spans.iter().rev().filter(|&span| fails(span.clone()));
        let misses: BTreeMap<_, _> = failed.map(|span| (&self.text[span.clone()], line(span))).collect();
        (Share { good: distinct.len() - misses.len(), all: distinct.len() }, misses)
    }
}

fn covered(length: usize, spans: impl Iterator<Item = Range<usize>>) -> Vec<bool> {
    let mut bytes = vec![false; length];
    spans.for_each(|span| bytes[span].fill(true));
    bytes
}

#[derive(Default)]
struct Share {
    good: usize,
    all: usize,
}

impl Share {
    fn add(&mut self, other: Share) {
        (self.good, self.all) = (self.good + other.good, self.all + other.all);
    }

    fn percent(&self) -> f64 {
        100.0 * self.good as f64 / self.all as f64
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} of {} ({:.1}%)", self.good, self.all, self.percent())
    }
}

#[test]
fn the_labelled_logs_score_above_the_floor() {
    let redactor = Redactor::builder(Key::new("5c".repeat(32)).unwrap()).build().unwrap();
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/labelled")).unwrap();
    let paths: BTreeSet<_> = folder.map(|entry| entry.unwrap().path()).collect();
    let [mut hidden, mut sound, mut kept] = <[Share; 3]>::default();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|ending| ending == "log")) {
        let log = Labelled::new(&fs::read_to_string(path).unwrap());
        let findings = redactor.findings(log.text.as_bytes()).unwrap();
        let is_replaced = covered(log.text.len(), findings.iter().map(|finding| finding.range()));
        let is_left = |span: Range<usize>| {
            let mut characters = log.text[span.clone()].char_indices();
            characters.any(|(at, it)| it.is_alphanumeric() && !is_replaced[span.start + at])
        };
        let (values, left) = log.score(&log.values, is_left);
        let (words, lost) = log.score(&log.harmless_words(), |span| is_replaced[span].contains(&true));
        hidden.add(values);
        sound.add(Share { good: usize::from(left.is_empty()), all: 1 });
        kept.add(words);
        for (miss, texts) in [("left", left), ("lost", lost)] {
            let name = path.file_name().unwrap().display();
            texts.iter().for_each(|(text, line)| println!("{miss}  {name}:{line}  {text}"));
        }
    }
    println!("\nvalues hidden        {hidden}\nlogs with no leak    {sound}\nharmless words kept  {kept}");
    assert!(hidden.percent() >= LEAST_VALUES_HIDDEN, "too few values are hidden: {hidden}");
    assert!(sound.percent() >= LEAST_LOGS_WITH_NO_LEAK, "too few logs have no leak: {sound}");
    assert!(kept.percent() >= LEAST_WORDS_KEPT, "too few harmless words are kept: {kept}");
}
