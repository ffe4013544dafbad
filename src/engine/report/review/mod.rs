//! The page of `--review`. It is made from the redacted text alone.

mod excerpt;
mod suspects;

use std::collections::HashMap;

use askama::Template;
use bstr::ByteSlice;
use excerpt::{Excerpt, Place};
use suspects::{Suspect, Suspects};

use super::Summary;
use crate::engine::drive::Engine;
use crate::engine::model::Kind;
use crate::engine::rewrite::Redacted;
use crate::engine::text::printable;

/// These keep the page quick, whatever the size of the log.
const MOST_ROWS_OF_A_KIND: usize = 300;
const EXCERPTS: usize = 3;

#[derive(Default)]
pub struct Review {
    place: Place,
    rows: HashMap<Vec<u8>, Row>,
    rows_of_kind: HashMap<Kind, usize>,
    /// Replacements whose pseudonym found no room.
    unlisted: usize,
    suspects: Suspects,
}

struct Row {
    pseudonym: String,
    kind: Kind,
    rule: String,
    count: usize,
    excerpts: Vec<Excerpt>,
}

#[derive(Template)]
#[template(path = "review.html", config = "src/engine/report/review/askama.toml")]
struct Page<'a> {
    summary: &'a Summary,
    rows: Vec<&'a Row>,
    kinds: Vec<Kind>,
    unlisted: usize,
    suspects: Vec<&'a Suspect>,
}

impl Review {
    pub fn start(&mut self, path: &[u8]) {
        self.place = Place::at_start_of(printable(path));
    }

    pub fn add(&mut self, engine: &Engine, redacted: &Redacted) {
        let mut place = self.place.clone();
        for (change, span) in &redacted.changes {
            let (pseudonym, kind) = (&redacted.text[span.clone()], change.value.kind);
            let of_kind = self.rows_of_kind.entry(kind).or_default();
            if !self.rows.contains_key(pseudonym) && *of_kind < MOST_ROWS_OF_A_KIND {
                *of_kind += 1;
                let (name, rule) = (pseudonym.to_str_lossy().into_owned(), engine.rule_id(change).to_owned());
                self.rows.insert(
                    pseudonym.to_vec(),
                    Row { pseudonym: name, kind, rule, count: 0, excerpts: Vec::new() },
                );
            }
            let Some(row) = self.rows.get_mut(pseudonym) else {
                self.unlisted += 1;
                continue;
            };
            row.count += 1;
            if row.excerpts.len() < EXCERPTS {
                row.excerpts.push(place.excerpt(&redacted.text, span.clone()));
            }
        }
        self.suspects.add(engine.rules(), self.place.clone(), &redacted.text);
        self.place = place.after(&redacted.text);
    }

    pub fn suspects(&self) -> usize {
        self.suspects.ranked().len()
    }

    pub fn page(&self, summary: &Summary) -> String {
        let mut rows: Vec<_> = self.rows.values().collect();
        rows.sort_by_key(|row| (row.kind, std::cmp::Reverse(row.count), &row.pseudonym));
        let kinds = Kind::ALL.into_iter().filter(|&kind| summary.count(kind) > 0).collect();
        Page { summary, rows, kinds, unlisted: self.unlisted, suspects: self.suspects.ranked() }.to_string()
    }
}
