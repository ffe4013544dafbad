//! The rules in `rules/` and the user's own: load, check, compile.

pub mod domains;
pub mod layout;
pub mod lists;
pub mod pattern;
pub mod rule;
pub mod settings;
pub mod spec;

use std::ops::Index;

pub use rule::{Method, Rule};
use spec::Spec;

use crate::engine::model::Kind;

/// The rules that a run needs: no descriptions and no examples.
pub fn built_in() -> Vec<Spec> {
    parse(include_bytes!(concat!(env!("OUT_DIR"), "/rules-brief.json")))
}

pub fn built_in_with_examples() -> Vec<Spec> {
    parse(include_bytes!(concat!(env!("OUT_DIR"), "/rules-full.json")))
}

fn parse(json: &[u8]) -> Vec<Spec> {
    serde_json::from_slice(json).expect("the built-in rules are tested")
}

/// A rule's place in [`Rules`]. Of two rules that find one value, the earlier names it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(u32);

impl RuleId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The rules of one run, and the user's exceptions to them.
pub struct Rules {
    all: Vec<Rule>,
    skipped_rules: Vec<bool>,
    skipped_kinds: Vec<Kind>,
    pub strict: bool,
    /// Lower-case values that are never hidden.
    pub keep: Vec<Vec<u8>>,
}

impl Rules {
    /// Fails with the number of an entry of `skip` that names nothing.
    pub fn new(specs: Vec<Spec>, skip: &[String], strict: bool, keep: Vec<Vec<u8>>) -> Result<Rules, usize> {
        let mut skipped_rules: Vec<bool> = specs.iter().map(|spec| spec.strict && !strict).collect();
        let mut skipped_kinds = Vec::new();
        for (position, name) in skip.iter().enumerate() {
            match (Kind::named(name), specs.iter().position(|spec| spec.id.eq_ignore_ascii_case(name))) {
                (Some(kind), _) => skipped_kinds.push(kind),
                (_, Some(rule)) => skipped_rules[rule] = true,
                _ => return Err(position + 1),
            }
        }
        let all = specs.into_iter().map(Rule::new).collect();
        Ok(Rules { all, skipped_rules, skipped_kinds, strict, keep })
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn active(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        let all = self.all.iter().enumerate();
        all.filter(|(index, _)| !self.skipped_rules[*index]).map(|(index, rule)| (RuleId(index as u32), rule))
    }

    /// The built-in rule with this id.
    pub fn named(&self, id: &str) -> Option<RuleId> {
        self.all.iter().rposition(|rule| rule.spec.id == id).map(|index| RuleId(index as u32))
    }

    pub fn active_named(&self, id: &str) -> Option<RuleId> {
        self.named(id).filter(|rule| !self.skipped_rules[rule.index()])
    }

    pub fn skips(&self, kind: Kind) -> bool {
        self.skipped_kinds.contains(&kind)
    }

    /// Whether the user asked to keep this value or, for a host, a domain above it.
    pub fn keeps(&self, kind: Kind, value: &[u8]) -> bool {
        if self.keep.is_empty() {
            return false;
        }
        let value = crate::engine::text::lower(value);
        let mut names = domains::suffixes(&value).take(if kind == Kind::Host { usize::MAX } else { 1 });
        names.any(|name| self.keep.iter().any(|kept| kept == name))
    }
}

impl Index<RuleId> for Rules {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.all[id.index()]
    }
}
