//! One Aho-Corasick automaton over the anchors of all rules.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::nfa::noncontiguous::NFA;

use super::table::Table;
use crate::engine::decode::Encoding;
use crate::engine::model::RuleId;
use crate::engine::rules::spec::Shape;
use crate::engine::rules::{Method, Rules};
use crate::engine::text::Span;

/// Below this, building the table takes longer than it saves.
const WORTH_A_TABLE: usize = 128 << 10;

/// The fixed text that shows an encoding: gzip in base64, a list in hex, a dump's first offset.
const OPENINGS: [(&str, Encoding); 5] = [
    ("h4si", Encoding::Base64),
    (", 0x", Encoding::List),
    ("0000: ", Encoding::Dump),
    ("0000000 ", Encoding::Dump),
    ("0x0000:", Encoding::Dump),
];

/// Who wants to hear of one anchor.
#[derive(Clone, Default)]
pub struct Listeners {
    length: usize,
    pub rules: Vec<RuleId>,
    pub opening: Option<Encoding>,
    /// The rules for which this text is an exception to the anchors that it ends in.
    excepted: Vec<RuleId>,
}

pub struct Prefilter {
    /// By the automaton's pattern id.
    listeners: Vec<Listeners>,
    shaped: Vec<(Shape, RuleId)>,
    pub unanchored: Vec<RuleId>,
    pub keyed: Vec<RuleId>,
    /// Of the anchors in lower case.
    automaton: NFA,
    alphabet: Vec<u8>,
    table: OnceLock<Option<Table<Listeners>>>,
}

impl Prefilter {
    pub fn new(rules: &Rules) -> Prefilter {
        let mut anchors: BTreeMap<String, Listeners> = BTreeMap::new();
        let mut keyed = Vec::new();
        for (id, rule) in rules.active() {
            if matches!(rule.method, Method::Pair { .. }) {
                keyed.push(id);
                continue;
            }
            for anchor in &rule.spec.anchors {
                anchors.entry(anchor.to_ascii_lowercase()).or_default().rules.push(id);
            }
            for text in &rule.spec.not_anchors {
                anchors.entry(text.to_ascii_lowercase()).or_default().excepted.push(id);
            }
        }
        for (anchor, opening) in OPENINGS {
            anchors.entry(anchor.to_owned()).or_default().opening = Some(opening);
        }
        let mut used = [false; 256];
        anchors.keys().flat_map(|anchor| anchor.bytes()).for_each(|byte| used[usize::from(byte)] = true);
        let automaton = NFA::builder().prefilter(false).build(anchors.keys());
        Prefilter {
            alphabet: (0..=u8::MAX).filter(|&byte| used[usize::from(byte)]).collect(),
            automaton: automaton.expect("anchors fit: configuration files are limited in size"),
            table: OnceLock::new(),
            keyed,
            listeners: anchors.into_iter().map(|(text, it)| Listeners { length: text.len(), ..it }).collect(),
            shaped: rules.active().filter_map(|(id, rule)| Some((rule.spec.shape?, id))).collect(),
            unanchored: rules
                .active()
                .filter(|(_, rule)| {
                    rule.is_unanchored() && matches!(rule.method, Method::Text(_) | Method::Fields(_))
                })
                .map(|(id, _)| id)
                .collect(),
        }
    }

    pub fn rules_of(&self, shape: Shape) -> impl Iterator<Item = RuleId> {
        self.shaped.iter().filter(move |(wanted, _)| *wanted == shape).map(|(_, id)| *id)
    }

    /// Visits each anchor that ends in `part`, in order.
    pub fn anchors(&self, text: &[u8], part: Span, mut visit: impl FnMut(Span, &Listeners)) {
        let automaton = &self.automaton;
        let build = || Table::new(automaton, &self.alphabet, |state| self.listeners_at(state));
        let table =
            if part.len() >= WORTH_A_TABLE { Some(self.table.get_or_init(build)) } else { self.table.get() };
        let mut report = |end: usize, listeners: &Listeners| visit(end - listeners.length..end, listeners);
        if let Some(Some(table)) = table {
            return table.matches(text, part, report);
        }
        let Ok(mut state) = automaton.start_state(Anchored::No) else { return };
        for end in part.start.saturating_sub(automaton.max_pattern_len()) + 1..=part.end {
            state = automaton.next_state(Anchored::No, state, text[end - 1].to_ascii_lowercase());
            if automaton.is_match(state) && end > part.start {
                self.listeners_at(state).iter().for_each(|listeners| report(end, listeners));
            }
        }
    }

    /// For each anchor that ends in this state, and that someone wants to hear of.
    fn listeners_at(&self, state: StateID) -> Vec<Listeners> {
        let anchors =
            (0..self.automaton.match_len(state)).map(|index| self.automaton.match_pattern(state, index));
        let all = anchors.map(|anchor| &self.listeners[anchor.as_usize()]);
        let hearing = |rules: &[RuleId]| -> Vec<RuleId> {
            rules.iter().copied().filter(|rule| !all.clone().any(|it| it.excepted.contains(rule))).collect()
        };
        all.clone()
            .map(|it| Listeners { rules: hearing(&it.rules), excepted: Vec::new(), ..*it })
            .filter(|it| !it.rules.is_empty() || it.opening.is_some())
            .collect()
    }
}
