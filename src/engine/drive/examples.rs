//! Sends each rule's examples and near misses through the whole pipeline.

use bstr::ByteSlice;

use super::Engine;
use super::examine::Purpose;
use crate::engine::input::Refusal;
use crate::engine::learn::Facts;
use crate::engine::model::{Fact, Kind, Reason, Ruling, Verdict};
use crate::engine::rewrite::Redacted;
use crate::engine::rules::settings::Settings;
use crate::engine::rules::spec::{Effect, Spec};
use crate::engine::rules::{self, Method, Rule, rule};
use crate::engine::text::Span;

/// An example shows what must be hidden between these.
const MARKS: [char; 2] = ['«', '»'];

pub struct RulesTested {
    pub rules: usize,
    pub cases: usize,
    /// They quote no example, since a user's may hold a real value.
    pub faults: Vec<String>,
}

pub fn test_rules(key: &[u8], own_rules: Vec<Spec>) -> Result<RulesTested, Refusal> {
    // A rule of a sure kind must do its work without the net.
    let build = |strict, skip: &[&str]| {
        let skip = skip.iter().map(|&name| name.to_owned()).collect();
        Engine::new(key, Settings { strict, skip, rules: own_rules.clone(), ..Settings::default() })
    };
    let engines =
        [build(false, &["unknown"])?, build(true, &["unknown"])?, build(false, &[])?, build(true, &[])?];
    let mut outcome = RulesTested { rules: 0, cases: 0, faults: Vec::new() };
    let all = own_rules.iter().cloned().chain(rules::built_in_with_examples());
    for spec in all
        .filter(|spec| !matches!(Rule::new(spec.clone()).method, Method::Given) || !spec.examples.is_empty())
    {
        let engine = &engines[usize::from(spec.strict) + 2 * usize::from(spec.kind == Kind::Unknown)];
        let mut faults: Vec<String> = rule::fault(&spec)
            .filter(|_| spec.pattern.is_some() || spec.key.is_some())
            .map(|(field, cause)| format!("`{field}` {cause}"))
            .into_iter()
            .collect();
        if spec.examples.is_empty() {
            faults.push("has no examples".to_owned());
        }
        for (number, example) in (1..).zip(&spec.examples) {
            faults.extend(
                example_fault(engine, &spec, example).map(|fault| format!("example {number} {fault}")),
            );
        }
        let near_misses: Vec<String> = spec.near_misses.iter().cloned().chain(bare_anchors(&spec)).collect();
        for (number, text) in (1..).zip(&near_misses) {
            faults.extend(
                changed_by(engine, text.as_bytes(), &[])
                    .map(|rule| format!("near miss {number} is changed by {rule}")),
            );
        }
        if spec.effect == Effect::Explain
            && !spec.near_misses.iter().any(|text| fires(engine, &spec, text.as_bytes()))
        {
            faults.push("explains none of its near misses".to_owned());
        }
        outcome.rules += 1;
        outcome.cases += spec.examples.len() + near_misses.len();
        outcome.faults.extend(faults.iter().map(|fault| format!("{}: {fault}", spec.id)));
    }
    Ok(outcome)
}

fn example_fault(engine: &Engine, spec: &Spec, example: &str) -> Option<String> {
    let (mut text, mut marked) = (Vec::new(), Vec::new());
    for (number, part) in example.split(MARKS).enumerate() {
        marked.extend((number % 2 == 1).then_some(text.len()..text.len() + part.len()));
        text.extend_from_slice(part.as_bytes());
    }
    if marked.is_empty() {
        return Some(format!("marks nothing; put what must be hidden between {} and {}", MARKS[0], MARKS[1]));
    }
    if spec.effect != Effect::Explain && !fires(engine, spec, &text) {
        return Some("is not found by this rule".to_owned());
    }
    let redacted = redact(engine, &text);
    let is_hidden = |at: usize| redacted.changes.iter().any(|(change, _)| change.span.contains(&at));
    if !marked.iter().flat_map(Span::clone).all(is_hidden) {
        return Some("keeps some of what it marks".to_owned());
    }
    let loses = changed_by(engine, &text, &marked).map(|rule| format!("loses unmarked text to {rule}"));
    loses.or_else(|| {
        changed_by(engine, &redacted.text, &[]).map(|rule| format!("is changed a second time, by {rule}"))
    })
}

/// A vendor's prefix with no token after it is a near miss that nobody has to write.
fn bare_anchors(spec: &Spec) -> impl Iterator<Item = String> {
    let is_vendors =
        spec.source.is_some() && spec.kind == Kind::Secret && spec.key.is_none() && spec.fields.is_empty();
    spec.anchors
        .iter()
        .filter(move |_| is_vendors)
        .map(|anchor| format!("expected the prefix {anchor} but found none"))
}

fn fires(engine: &Engine, spec: &Spec, text: &[u8]) -> bool {
    let (mut findings, mut facts) = (engine.examine(text, 0..text.len(), Purpose::Explain), Facts::default());
    findings.take_facts(&mut facts);
    let is_own = |rule| engine.rules()[rule].spec.id == spec.id;
    let decides = |ruling: &Ruling| {
        is_own(ruling.rule) && matches!(ruling.verdict, Verdict::Hide(_) | Verdict::Keep(Reason::Harmless))
    };
    let teaches = |fact: &Fact| match fact {
        Fact::Value { rule, .. } | Fact::Hint { rule, .. } => is_own(*rule),
        Fact::Provider(_) => spec.effect == Effect::Vouch,
        _ => false,
    };
    let mut pending = vec![&findings];
    while let Some(findings) = pending.pop() {
        if findings.rulings.iter().any(decides) {
            return true;
        }
        pending.extend(findings.nested.iter().map(|(_, inner)| inner));
    }
    facts.iter().any(teaches)
}

fn redact(engine: &Engine, text: &[u8]) -> Redacted {
    let mut study = engine.study();
    study.text(text);
    study.finish().text(text)
}

/// The first rule that changes something outside the `allowed` spans.
fn changed_by(engine: &Engine, text: &[u8], allowed: &[Span]) -> Option<String> {
    let is_allowed =
        |span: &Span| allowed.iter().any(|allowed| allowed.start <= span.start && span.end <= allowed.end);
    let (change, _) =
        redact(engine, text).changes.into_iter().find(|(change, _)| !is_allowed(&change.span))?;
    let column = text[..change.span.start].chars().count() + 1;
    Some(format!("{} at character {column}", engine.rule_id(&change)))
}
