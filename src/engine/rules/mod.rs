//! The rules in `rules/` and the user's own: load, check, compile.

pub mod domains;
mod keeps;
pub mod lists;
pub mod pattern;
pub mod rule;
pub mod settings;
pub mod spec;

use std::ops::Index;

pub use keeps::Keeps;
pub use rule::{KeyName, Method, Rule};
use spec::Spec;

use crate::engine::model::{Kind, RuleId};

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

/// The rules of one run, and the user's exceptions to them.
pub struct Rules {
    all: Vec<Rule>,
    skipped_rules: Vec<bool>,
    skipped_kinds: Vec<Kind>,
    pub strict: bool,
    pub keeps: Keeps,
}

impl Rules {
    /// Also gives the positions, from 1, of the entries of `skip` that name nothing.
    pub fn new(specs: Vec<Spec>, skip: &[String], strict: bool, keeps: Keeps) -> (Rules, Vec<usize>) {
        let is_named = |name: &String, spec: &Spec| spec.id.eq_ignore_ascii_case(name);
        let is_skipped =
            |spec: &Spec| (spec.strict && !strict) || skip.iter().any(|name| is_named(name, spec));
        let names_nothing =
            |name: &String| Kind::named(name).is_none() && !specs.iter().any(|spec| is_named(name, spec));
        let idle =
            (1..).zip(skip).filter(|(_, name)| names_nothing(name)).map(|(position, _)| position).collect();
        let skipped_rules = specs.iter().map(is_skipped).collect();
        let skipped_kinds = skip.iter().filter_map(|name| Kind::named(name)).collect();
        (
            Rules {
                all: specs.into_iter().map(Rule::new).collect(),
                skipped_rules,
                skipped_kinds,
                strict,
                keeps,
            },
            idle,
        )
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Those that run. A skipped kind's do, so that what they find is kept from the net, too.
    pub fn active(&self) -> impl Iterator<Item = (RuleId, &Rule)> {
        let runs = |(index, rule): &(usize, &Rule)| {
            !(self.skipped_rules[*index] || (rule.spec.kind == Kind::Unknown && self.skips(Kind::Unknown)))
        };
        self.all.iter().enumerate().filter(runs).map(|(index, rule)| (RuleId::new(index), rule))
    }

    /// The built-in rule with this id.
    pub fn named(&self, id: &str) -> Option<RuleId> {
        self.all.iter().rposition(|rule| rule.spec.id == id).map(RuleId::new)
    }

    pub fn active_named(&self, id: &str) -> Option<RuleId> {
        self.named(id).filter(|&named| self.active().any(|(rule, _)| rule == named))
    }

    pub fn skips(&self, kind: Kind) -> bool {
        self.skipped_kinds.contains(&kind)
    }
}

impl Index<RuleId> for Rules {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.all[id.index()]
    }
}
