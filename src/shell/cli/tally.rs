//! Follows a redaction, to give the summary and the review page at its end.

use std::path::PathBuf;

use super::console::Console;
use crate::engine::{Redacted, Review, Summary, counted};
use crate::shell::error::Error;
use crate::shell::files::access::OWNER_ONLY;
use crate::shell::files::output::OutputFile;
use crate::shell::files::tree::{FilePart, Observer};
use crate::shell::library::Redactor;
use crate::shell::report::formats::inert;

pub struct Tally<'a> {
    pub console: &'a Console,
    summary: Summary,
    review: Option<(Review<'a>, PathBuf)>,
    path: Vec<u8>,
    /// How many members could not be read, if any.
    pub left_out: Option<usize>,
    pub learned_late: bool,
}

impl<'a> Tally<'a> {
    /// The page may not be one of the `taken` paths, or inside one.
    pub fn new(
        redactor: &'a Redactor,
        console: &'a Console,
        page: Option<PathBuf>,
        taken: &[PathBuf],
    ) -> Result<Self, Error> {
        let open = |path: PathBuf| {
            let mut plan = console.plan();
            taken.iter().fold(&mut plan, |plan, path| plan.read(path)).write_private(&path).approve()?;
            OutputFile::probe(&path).map(|()| (Review::new(&redactor.engine), path))
        };
        let review = page.map(open).transpose()?;
        Ok(Tally {
            console,
            summary: Summary::default(),
            review,
            path: Vec::new(),
            left_out: None,
            learned_late: false,
        })
    }

    pub fn finish(self) -> Result<(), Error> {
        self.console.say(&self.summary);
        self.summary.warnings().iter().for_each(|warning| self.console.warn(warning));
        if self.learned_late {
            self.console.say("a name was learned after the first output, so earlier lines may show it; share a log that was read whole");
        }
        let Some((mut review, path)) = self.review else { return Ok(()) };
        self.summary.warnings().into_iter().for_each(|warning| review.warn(warning));
        if self.learned_late {
            review.learned_late();
        }
        OutputFile::named(&path, Some(OWNER_ONLY))?.fill(
            false,
            Box::new(|output| output.write_all(review.page().as_bytes()).map_err(Error::writing)),
        )?;
        self.console.say(match review.doubts() {
            0 => "open the review page before you post; do not share the page".to_owned(),
            count => format!(
                "the review page has {} for you to judge; do not share the page",
                counted(count, "word")
            ),
        });
        Ok(())
    }
}

impl Observer for Tally<'_> {
    fn start(&mut self, path: &[u8]) {
        self.path = path.to_vec();
        self.review.iter_mut().for_each(|(review, _)| review.start(path));
    }

    fn redacted(&mut self, part: FilePart, redacted: &Redacted) {
        self.summary.add(redacted);
        match (&mut self.review, part) {
            (Some((review, _)), FilePart::Content) => review.add(redacted),
            (Some((review, _)), FilePart::Label) => review.add_label(redacted),
            (None, _) => {}
        }
    }

    fn left_out(&mut self, reason: &str, _: bool) {
        *self.left_out.get_or_insert(0) += 1;
        let reason = reason.lines().next().unwrap_or_default();
        let warning = format!("left out {}, which {reason}", inert(&self.path));
        self.console.warn(&warning);
        self.review.iter_mut().for_each(|(review, _)| review.warn(warning.clone()));
    }

    fn passed_over(&mut self) {
        self.console.warn(format_args!("left out {}, which belongs to version control", inert(&self.path)));
    }
}
