//! What the judge says of a stretch of text, and what that teaches.

use std::sync::Arc;

use super::Value;
use crate::engine::text::Span;

/// A rule's place among the rules of a run. Of two rules that find one value, the earlier names it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RuleId(u32);

impl RuleId {
    pub fn new(index: usize) -> RuleId {
        RuleId(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub struct Ruling {
    pub span: Span,
    pub rule: RuleId,
    pub verdict: Verdict,
}

#[derive(Clone)]
pub enum Verdict {
    Hide(Value),
    Keep(Reason),
}

/// Why text stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Asked,
    SkippedKind,
    Pseudonym,
    Placeholder,
    Code,
    Prose,
    State,
    Public,
    PrivateAddress,
    /// The rule's own conditions turn it down.
    Unfit,
    /// The ruling's rule says what the random string is.
    Harmless,
    Vouched,
    HarmlessInside,
    Descriptive,
    Technical,
    English,
}

impl Reason {
    pub fn text(self) -> &'static str {
        match self {
            Reason::Asked => "you asked to keep it",
            Reason::SkippedKind => "its kind is skipped",
            Reason::Pseudonym => "a pseudonym already",
            Reason::Placeholder => "a placeholder or a mask",
            Reason::Code => "code, not a value",
            Reason::Prose => "prose, not a value",
            Reason::State => "a state or a measure in a table",
            Reason::Public => "public",
            Reason::PrivateAddress => "identifies nobody outside its own network",
            Reason::Unfit => "fails the rule's conditions",
            Reason::Harmless => "random, but harmless",
            Reason::Vouched => "a public provider's name",
            Reason::HarmlessInside => "encodes nothing to hide",
            Reason::Descriptive => "a public word: descriptive",
            Reason::Technical => "a public word: technical",
            Reason::English => "a public word: English",
        }
    }
}

/// What one place in a text says about all the others.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fact {
    /// A value that a rule is sure of.
    Value { rule: RuleId, value: Value, was_encoded: bool },
    /// What is not hidden by itself, but may confirm a name that is suspected elsewhere.
    Hint { rule: RuleId, value: Value },
    /// A made-up name or a word of one, in lower case. One that `stands_alone` counts even in prose.
    Name { rule: RuleId, text: Arc<[u8]>, stands_alone: bool },
    /// `namespace/name`, in lower case.
    Provider(Vec<u8>),
    /// The hash of a random string that was explained.
    Harmless(u64),
}
