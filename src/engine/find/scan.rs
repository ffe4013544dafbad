//! One run of the rules over one text: hands each place to look to the code that reads it.

use std::cell::Cell;

use super::memo::Memos;
use super::pairs::{self, Quotes};
use super::prefilter::Listeners;
use super::shapes::{self, Sighting};
use super::{Finder, Found, network, pem, structure, window};
use crate::engine::decode::{Blob, Encoding, Layout, MAX_NESTING, Plain};
use crate::engine::rules::spec::{Parser, Shape};
use crate::engine::rules::{Method, RuleId, Rules};
use crate::engine::text::{Span, is_digit, run_around};

/// Hits are gathered for this much text at a time, so a huge record needs no huge list.
const PART: usize = 512 << 10;
/// How many times its own size a blob may decode to, with all that lies inside it.
const MAX_YIELD: usize = 400;

/// Each goes over a part from its start, and a rule may listen to both.
#[derive(Clone, Copy)]
enum Pass {
    Anchors,
    Shapes,
}

pub struct Scan<'a> {
    finder: &'a Finder,
    pub rules: &'a Rules,
    pub memos: &'a Memos,
    pub view: &'a Plain<'a>,
    pub text: &'a [u8],
    pub found: Found,
    pub quotes: Quotes,
    /// Ascending: each `:password@` of a URL, whose `:` follows no key and whose `@` is no address's.
    pub url_passwords: Vec<Span>,
    pass: Pass,
    /// For each rule and pass, where its last reading ended. Skipping hits before that keeps time linear.
    read_up_to: Vec<[usize; 2]>,
    /// The same for each decoder. A chance sighting may be out of step with the real groups of digits,
    /// so each alignment has a mark of its own.
    decoded_up_to: [[usize; 4]; 4],
    /// Follows the quotes at a distance, for patterns that reach back from their anchor.
    pub trailing_quotes: Quotes,
    pub huge_secret_end: usize,
    /// Bytes that reading objects may still visit.
    pub fuel: usize,
    nesting: usize,
    /// Bytes that the outermost blob may still decode to.
    allowance: &'a Cell<usize>,
}

impl<'a> Scan<'a> {
    pub fn new(
        finder: &'a Finder,
        memos: &'a Memos,
        view: &'a Plain<'a>,
        nesting: usize,
        allowance: &'a Cell<usize>,
    ) -> Self {
        Scan {
            finder,
            rules: &finder.rules,
            memos,
            view,
            text: view.text(),
            found: Found::default(),
            quotes: Quotes::default(),
            url_passwords: Vec::new(),
            pass: Pass::Anchors,
            read_up_to: vec![[0; 2]; finder.rules.count()],
            decoded_up_to: [[0; 4]; 4],
            huge_secret_end: 0,
            trailing_quotes: Quotes::default(),
            fuel: structure::fuel_for(view.text()),
            nesting,
            allowance,
        }
    }

    pub fn run(mut self) -> Found {
        let (text, prefilter) = (self.text, &self.finder.prefilter);
        for start in (0..text.len()).step_by(PART) {
            let part = start..text.len().min(start + PART);
            let quotes = self.trailing_quotes.clone();
            self.pass = Pass::Anchors;
            prefilter.anchors(text, part.clone(), |hit, listeners| self.on_anchor(hit, listeners));
            self.trailing_quotes = quotes;
            self.pass = Pass::Shapes;
            shapes::sightings(text, part, |hit, sighting| self.on_sighting(hit, sighting));
        }
        for &rule in &prefilter.unanchored {
            self.trailing_quotes = Quotes::default();
            self.apply(rule, 0..text.len());
        }
        self.found
    }

    fn on_anchor(&mut self, hit: Span, listeners: &Listeners) {
        listeners.others.iter().for_each(|&rule| self.apply(rule, hit.clone()));
        listeners.keyed.chunks(pairs::MOST_LISTENERS).for_each(|rules| pairs::find(self, &hit, rules));
        if let Some(encoding) = listeners.opening {
            self.decode(encoding, hit.start);
        }
    }

    fn on_sighting(&mut self, hit: Span, sighting: Sighting) {
        match sighting {
            Sighting::Rule(Shape::Ipv4) if !has_three_dots(self.text, hit.start) => {}
            Sighting::Rule(shape) => {
                let finder = self.finder;
                finder.prefilter.rules_of(shape).for_each(|rule| self.apply(rule, hit.clone()));
            }
            Sighting::Encoded(encoding) => self.decode(encoding, hit.start),
        }
    }

    fn apply(&mut self, id: RuleId, hit: Span) {
        let rules = self.rules;
        match &rules[id].method {
            Method::Text(pattern) => window::find_values(self, id, pattern, &hit),
            Method::Fields(marker) => structure::find_fields(self, id, marker, &hit),
            Method::Parser(Parser::Host) => network::find_host(self, id, &hit),
            Method::Parser(Parser::Url) => network::find_in_url(self, id, &hit),
            Method::Parser(Parser::Email) => network::find_email(self, id, &hit),
            Method::Parser(Parser::Pem) => pem::find(self, id, &hit),
            Method::Parser(Parser::TerraformMarks) => structure::find_marked(self, id, &hit),
            Method::Pair { .. } | Method::Given => {}
        }
    }

    fn decode(&mut self, encoding: Encoding, at: usize) {
        let (marks, alignment) = (&mut self.decoded_up_to[encoding as usize], at % encoding.group());
        if at < marks[alignment] {
            return;
        }
        let (end, blob) = encoding.read(self.text, at);
        marks[alignment] = end;
        if blob.as_ref().is_some_and(|blob| blob.bytes.is_ascii()) {
            *marks = marks.map(|mark| mark.max(end));
        }
        self.descend(blob);
    }

    fn descend(&mut self, blob: Option<Blob>) {
        let Some(mut blob) = blob else { return };
        if self.nesting == 0 {
            self.allowance.set(blob.encoded_size().saturating_mul(MAX_YIELD));
        }
        let left = self.allowance.get().checked_sub(blob.bytes.len());
        self.allowance.set(left.unwrap_or(0));
        if left.is_none() || self.nesting == MAX_NESTING {
            blob.layout = Layout::Unread;
        }
        let found = match blob.layout {
            Layout::Unread => Found::default(),
            _ => {
                Scan::new(self.finder, self.memos, &Plain::new(&blob.bytes), self.nesting + 1, self.allowance)
                    .run()
            }
        };
        self.found.nested.push((blob, found));
    }

    pub fn is_in_url_password(&self, at: usize) -> bool {
        let before = &self.url_passwords[..self.url_passwords.partition_point(|span| span.start <= at)];
        before.last().is_some_and(|span| span.contains(&at))
    }

    pub fn read_up_to(&mut self, rule: RuleId) -> &mut usize {
        &mut self.read_up_to[rule.index()][self.pass as usize]
    }
}

/// Tells an address from the timestamps and versions that share its shape, without a regex.
fn has_three_dots(text: &[u8], at: usize) -> bool {
    let near = &text[at..text.len().min(at + 16)];
    near[run_around(near, 0, |byte| is_digit(byte) || byte == b'.')]
        .iter()
        .filter(|&&byte| byte == b'.')
        .count()
        >= 3
}
