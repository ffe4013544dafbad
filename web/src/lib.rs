//! What the page's worker calls: one [`Job`] redacts some files under one dictionary.

mod progress;

use std::io::{self, Read};

use progress::Progress;
use tfredact::engine::{Engine, OneThread, Refusal, Review, Rewriter, Settings, Summary, as_text, printable};
use wasm_bindgen::prelude::*;

/// In bytes of text, for all files together.
const MOST_TEXT: u64 = 100_000_000;
const SHORTEST_KEY: usize = 32;

#[wasm_bindgen]
#[derive(Default)]
pub struct Job {
    settings: Settings,
    logs: Vec<Log>,
    /// Bytes of text in `logs`.
    size: u64,
}

struct Log {
    name: String,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
pub struct Redaction {
    report: String,
    logs: Vec<Log>,
}

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Job {
        Job::default()
    }

    /// Adds a `tfredact.toml`.
    pub fn configure(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsError> {
        let text = as_text(bytes)
            .and_then(|text| io::read_to_string(text.take(MOST_TEXT)))
            .map_err(|_| JsError::new(&format!("{name} is not UTF-8 text\nChoose a tfredact.toml.")))?;
        let settings = Settings::parse(text.trim_start_matches('\u{feff}'))
            .map_err(|it| JsError::new(&format!("{name}, line {}: {}", it.line, it.cause)))?;
        self.settings.merge(settings);
        Ok(())
    }

    /// Refuses a file by its size, before it is read.
    pub fn admit(&self, size: f64) -> Result<(), JsError> {
        if self.size as f64 + size <= MOST_TEXT as f64 {
            return Ok(());
        }
        Err(JsError::new(&format!(
            "This page takes {} MB of text at most\nUse the command for more: tfredact FILE -o safe.log",
            MOST_TEXT / 1_000_000
        )))
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) -> Result<(), JsError> {
        let size = as_text(&bytes[..])
            .and_then(|text| io::copy(&mut text.take(MOST_TEXT + 1), &mut io::sink()))
            .map_err(|error| refused(&name, Refusal::reading(error)))?;
        self.admit(size as f64)?;
        self.size += size;
        self.logs.push(Log { name, bytes });
        Ok(())
    }

    pub fn run(self, key: &str) -> Result<Redaction, JsError> {
        let key = key.trim_ascii();
        if key.len() < SHORTEST_KEY {
            let advice = "Give the key that the command uses, or none.";
            return Err(JsError::new(&format!("The key is shorter than {SHORTEST_KEY} bytes\n{advice}")));
        }
        let engine = Engine::new(key.as_bytes(), self.settings)?;
        let mut progress = Progress::of(2 * self.logs.iter().map(|log| log.bytes.len()).sum::<usize>());

        let (mut study, mut notes) = (engine.study(), Vec::new());
        for Log { name, bytes } in &self.logs {
            study.text(format!("/{name}").as_bytes());
            notes.push(study.read(progress.follow(bytes), &OneThread).map_err(|it| refused(name, it))?);
        }
        let rewriter = study.finish();

        let (mut review, mut summary, mut logs) = (Review::new(&engine), Summary::default(), Vec::new());
        for (log, notes) in self.logs.into_iter().zip(notes) {
            let (name, mut bytes) = (start(&mut review, &rewriter, &log.name), Vec::new());
            let written = rewriter.rewrite(progress.follow(&log.bytes), notes, &OneThread, |redacted| {
                review.add(&redacted);
                summary.add(&redacted);
                bytes.extend(redacted.text);
                Ok(())
            });
            written.map_err(|refusal| refused(&log.name, refusal))?;
            logs.push(Log { name, bytes });
        }
        engine.warnings().into_iter().chain(summary.warnings()).for_each(|warning| review.warn(warning));
        Ok(Redaction { report: review.report(), logs })
    }
}

#[wasm_bindgen]
impl Redaction {
    pub fn report(&self) -> String {
        self.report.clone()
    }

    pub fn name(&self, index: usize) -> Option<String> {
        Some(self.logs.get(index)?.name.clone())
    }

    pub fn take_text(&mut self, index: usize) -> Vec<u8> {
        self.logs.get_mut(index).map(|log| std::mem::take(&mut log.bytes)).unwrap_or_default()
    }
}

/// Starts a file in the review, and gives its redacted name.
fn start(review: &mut Review, rewriter: &Rewriter, name: &str) -> String {
    // As in the command, the `/` lets the rules see a path.
    let redacted = rewriter.text(format!("/{name}").as_bytes());
    let name = redacted.text.strip_prefix(b"/").unwrap_or(&redacted.text);
    review.start(name);
    review.add_label(&redacted);
    printable(name)
}

fn refused(name: &str, refusal: Refusal) -> JsError {
    JsError::new(&match refusal {
        Refusal::Archive(format) => format!(
            "{name} is a {format} archive, not text\nUnpack it and add its files, or use the command: tfredact FILE -o safe.{format}"
        ),
        refusal => format!("{name} {refusal}"),
    })
}
