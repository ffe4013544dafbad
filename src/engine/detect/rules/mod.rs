//! Runs the rules over one text. Anchors and shapes pick the places for patterns and parsers to look;
//! rules that go by a key are asked about each field.

mod keys;
mod marks;
mod network;
mod objects;
mod prefilter;
mod shapes;
mod table;
mod values;
mod window;

use foldhash::HashSet;
pub use objects::first_markable;
use prefilter::Listeners;
pub use prefilter::Prefilter;
use shapes::Sighting;

use crate::engine::decode::{Blob, Encoding, Plain};
use crate::engine::judge::Judge;
use crate::engine::memo::Memo;
use crate::engine::model::{Fact, Kind, RuleId, Value};
use crate::engine::read::{FieldId, Reading};
use crate::engine::rules::spec::{Parser, Shape};
use crate::engine::rules::{Method, Rules};
use crate::engine::text::{Span, ahead, is_digit, skip};

/// Hits are gathered for this much text at a time, so a huge record needs no huge list.
const PART: usize = 512 << 10;

#[derive(Default)]
pub struct Memos {
    keys: Memo<keys::KeyUse>,
    /// Whether a dotted name reads as a host.
    hosts: Memo<bool>,
    /// What a rule's pattern picks out of a word or a value.
    picks: Memo<Vec<(Kind, Span)>>,
}

/// Each goes over the text from its start, and a rule may listen to several.
#[derive(Clone, Copy)]
enum Pass {
    Anchors,
    Shapes,
    Fields,
}

pub struct Scan<'a> {
    rules: &'a Rules,
    prefilter: &'a Prefilter,
    memos: &'a Memos,
    reading: &'a Reading<'a>,
    view: &'a Plain<'a>,
    text: &'a [u8],
    /// What lies outside it is another chunk's.
    own: Span,
    judge: Judge<'a>,
    blobs: Vec<Blob>,
    tied: Vec<Span>,
    /// Ascending: each `:password@` of a URL, whose `:` follows no key and whose `@` is no address's.
    url_passwords: Vec<Span>,
    pass: Pass,
    /// For each rule and pass, where its last reading ended. Skipping hits before that keeps time linear.
    read_up_to: Vec<[usize; 3]>,
    /// The same for each decoder. A chance sighting may be out of step with the real groups of digits,
    /// so each alignment has a mark of its own.
    decoded_up_to: [[usize; 4]; 4],
    /// The objects that each rule has been through.
    visited: HashSet<(RuleId, FieldId)>,
    marks: marks::Marks<'a>,
}

impl<'a> Scan<'a> {
    pub fn new(
        rules: &'a Rules,
        prefilter: &'a Prefilter,
        memos: &'a Memos,
        reading: &'a Reading<'a>,
        own: Span,
        judge: Judge<'a>,
    ) -> Self {
        Scan {
            rules,
            prefilter,
            memos,
            reading,
            view: reading.view,
            text: reading.view.text(),
            own,
            judge,
            blobs: Vec::new(),
            tied: Vec::new(),
            url_passwords: Vec::new(),
            pass: Pass::Anchors,
            read_up_to: vec![[0; 3]; rules.count()],
            decoded_up_to: [[0; 4]; 4],
            visited: HashSet::default(),
            marks: marks::Marks::new(reading),
        }
    }

    /// Gives back the judge, with the encoded text and the spans that must not be cut.
    pub fn run(mut self) -> (Judge<'a>, Vec<Blob>, Vec<Span>) {
        let (text, prefilter) = (self.text, self.prefilter);
        for start in (0..text.len()).step_by(PART) {
            let part = start..text.len().min(start + PART);
            self.pass = Pass::Anchors;
            prefilter.anchors(text, part.clone(), |hit, listeners| self.on_anchor(hit, listeners));
            self.pass = Pass::Shapes;
            shapes::sightings(text, part, |hit, sighting| self.on_sighting(hit, sighting));
        }
        prefilter.unanchored.iter().for_each(|&rule| self.apply(rule, 0..text.len()));
        self.pass = Pass::Fields;
        keys::find(&mut self);
        marks::offer(&mut self);
        (self.judge, self.blobs, self.tied)
    }

    fn on_anchor(&mut self, hit: Span, listeners: &Listeners) {
        listeners.rules.iter().for_each(|&rule| self.apply(rule, hit.clone()));
        if let Some(encoding) = listeners.opening {
            self.decode(encoding, hit.start);
        }
    }

    fn on_sighting(&mut self, hit: Span, sighting: Sighting) {
        match sighting {
            Sighting::Rule(Shape::Ipv4) if !has_four_numbers(self.text, hit.start) => {}
            Sighting::Rule(shape) => {
                self.prefilter.rules_of(shape).for_each(|rule| self.apply(rule, hit.clone()))
            }
            Sighting::Encoded(encoding) => self.decode(encoding, hit.start),
        }
    }

    fn apply(&mut self, id: RuleId, hit: Span) {
        let rules = self.rules;
        match &rules[id].method {
            // A mark in the margin may be for a value inside.
            Method::Parser(Parser::TerraformMarks) => self.marks.follow(id, hit.start),
            _ if (hit.end <= self.own.start || hit.start >= self.own.end)
                && !rules[id].sees_other_lines() => {}
            Method::Text(pattern) => window::find_values(self, id, pattern, &hit),
            Method::Fields(marker) => objects::find(self, id, marker, &hit),
            Method::Parser(Parser::Host) => network::find_host(self, id, &hit),
            Method::Parser(Parser::Url) => network::find_in_url(self, id, &hit),
            Method::Parser(Parser::Email) => network::find_email(self, id, &hit),
            Method::Parser(Parser::Pem) => self.private_key(id, &hit),
            Method::Pair { .. } | Method::Explanation(_) | Method::Given => {}
        }
    }

    /// Each line of the body gets the pseudonym of the whole. Lines with only white space between
    /// them become one; a log's prefix is left in place.
    fn private_key(&mut self, rule: RuleId, hit: &Span) {
        let (text, pems) = (self.text, &self.reading.pems);
        let titled = pems[..pems.partition_point(|pem| pem.span.start <= hit.start)].last();
        let Some(pem) = titled.filter(|pem| pem.body.first().is_some_and(|line| hit.end <= line.start))
        else {
            return;
        };
        let body: Vec<u8> = pem.body.iter().flat_map(|line| &text[line.clone()]).copied().collect();
        let value = Value::word(self.rules[rule].spec.kind, &body);
        let groups: Vec<_> = pem.body.chunk_by(|a, b| text[a.end..b.start].trim_ascii().is_empty()).collect();
        for lines in &groups {
            let span = lines[0].start..lines[lines.len() - 1].end;
            let is_too_long = groups.len() > 256;
            self.judge.hide(
                rule,
                span.clone(),
                if is_too_long { Value::word(value.kind, &text[span]) } else { value.clone() },
            );
        }
        self.judge.note(hit.start, Fact::Value { rule, value, was_encoded: false });
    }

    fn decode(&mut self, encoding: Encoding, at: usize) {
        let (marks, alignment) = (&mut self.decoded_up_to[encoding as usize], at % encoding.group());
        if at < marks[alignment] {
            return;
        }
        let (end, blob) = encoding.read(self.text, at);
        marks[alignment] = end;
        let Some(blob) = blob else { return };
        if blob.bytes.is_ascii() {
            *marks = marks.map(|mark| mark.max(end));
        }
        self.tied.push(blob.start()..blob.end());
        self.blobs.push(blob);
    }

    fn is_in_url_password(&self, at: usize) -> bool {
        let before = &self.url_passwords[..self.url_passwords.partition_point(|span| span.start <= at)];
        before.last().is_some_and(|span| span.contains(&at))
    }

    fn read_up_to(&mut self, rule: RuleId) -> &mut usize {
        &mut self.read_up_to[rule.index()][self.pass as usize]
    }
}

/// Tells an address from the timestamps and versions that share its shape, without a regex.
fn has_four_numbers(text: &[u8], at: usize) -> bool {
    let near = ahead(text, at, 16);
    let run = &near[..skip(near, 0, |byte| is_digit(byte) || byte == b'.')];
    run.split(|&byte| byte == b'.').nth(3).is_some_and(|fourth| !fourth.is_empty())
}
