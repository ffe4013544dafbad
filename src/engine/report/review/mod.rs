//! What a person needs to say whether a redacted log may be posted, as JSON for the script in `page/`.
//!
//! Of all that was hidden, it tells only the `anon-` words.

mod doubts;
mod excerpt;
mod grounds;
mod hidden;
mod page;
mod shown;
mod withheld;

use doubts::Doubts;
use excerpt::{Cursor, Folds};
use hidden::Hidden;
use serde_json::json;
use shown::ShownLog;
use withheld::Withheld;

use crate::engine::drive::Engine;
use crate::engine::model::Kind;
use crate::engine::model::label::LABELS;
use crate::engine::rewrite::Redacted;

pub struct Review<'a> {
    engine: &'a Engine,
    log: ShownLog,
    hidden: Hidden<'a>,
    doubts: Doubts,
    withheld: Withheld,
    warnings: Vec<String>,
    has_learned_late: bool,
}

impl<'a> Review<'a> {
    pub fn new(engine: &'a Engine) -> Review<'a> {
        let skipped = Kind::ALL.into_iter().filter(|&kind| engine.rules().skips(kind));
        Review {
            engine,
            log: ShownLog::default(),
            hidden: Hidden::default(),
            doubts: Doubts::default(),
            withheld: Withheld::default(),
            warnings: skipped
                .map(|kind| format!("the kind “{kind}” was skipped, so its values are still in the log"))
                .collect(),
            has_learned_late: false,
        }
    }

    /// What follows belongs to the file with this redacted path.
    pub fn start(&mut self, path: &[u8]) {
        self.log.start(path);
    }

    pub fn add(&mut self, redacted: &Redacted) {
        let (file, line) = self.log.position();
        let folds = Folds::of(redacted);
        let cursor = Cursor::new(&redacted.text, &folds, file, Some(line));
        self.examine(redacted, &cursor);
        self.log.add(&redacted.text, &folds, cursor);
    }

    /// The current file's name, owner or link target.
    pub fn add_label(&mut self, redacted: &Redacted) {
        let (file, _) = self.log.position();
        self.examine(redacted, &Cursor::new(&redacted.text, &Folds::default(), file, None));
    }

    fn examine(&mut self, redacted: &Redacted, cursor: &Cursor) {
        redacted.changes.iter().for_each(|(change, _)| self.withheld.note(&change.value));
        self.hidden.add(self.engine.rules(), redacted, cursor.clone());
        self.doubts.add(self.engine.rules(), &redacted.text, cursor.clone());
    }

    /// It must name no value.
    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// The log was written live, and its earlier lines may show what its later ones hide.
    pub fn learned_late(&mut self) {
        self.has_learned_late = true;
    }

    /// How many words were left though they could be names.
    pub fn doubts(&self) -> usize {
        self.doubts.count()
    }

    /// `page/script/types.d.ts` describes it.
    pub fn report(&self) -> String {
        let screen = self.withheld.screen(self.has_learned_late);
        let (files, exposed) = self.log.report(&screen);
        let report = json!({
            "labels": LABELS,
            "files": files,
            "hidden": self.hidden.report(&screen),
            "left": self.doubts.report(&screen),
            "exposed": exposed,
            "isLate": self.has_learned_late,
            "warnings": self.warnings,
        });
        report.to_string()
    }

    /// The page of `--review`.
    pub fn page(&self) -> String {
        page::saved(&self.report())
    }
}
