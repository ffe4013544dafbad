//! Regular expressions that are compiled on first use, since most runs need few of them.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use regex_automata::PatternID;
use regex_automata::meta::{BuildError, Regex};
use regex_automata::util::syntax;
use regex_syntax::hir::{Hir, HirKind, Look};

/// Patterns with a name: rules include one as `{{name}}`, and the engine asks for a few.
static NAMED: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/patterns.json")))
        .expect("patterns.toml is tested")
});

pub struct Pattern {
    source: String,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    /// For a key, a value or a few bytes beside one.
    pub fn new(source: &str) -> Pattern {
        Pattern { source: source.to_owned(), compiled: OnceLock::new() }
    }

    /// For running text, where `^` and `$` are a line's ends.
    pub fn in_lines(source: &str) -> Pattern {
        Pattern::new(&format!("(?mR){source}"))
    }

    pub fn named(name: &str) -> Pattern {
        Pattern::new(&NAMED[name])
    }

    pub fn regex(&self) -> &Regex {
        // The tests compile every built-in pattern, and loading checks every other.
        self.compiled.get_or_init(|| build(&expand(&self.source)).expect("a checked pattern"))
    }

    /// For each group, in order.
    pub fn group_names(&self) -> impl Iterator<Item = Option<&str>> {
        self.regex().group_info().pattern_names(PatternID::ZERO)
    }

    pub fn is_match(&self, text: &[u8]) -> bool {
        self.regex().is_match(text)
    }
}

/// What is wrong with a pattern, in words that do not quote it: it may spell a secret.
pub fn fault(source: &str) -> Option<String> {
    let expanded = expand(source);
    let mut parser = regex_syntax::ParserBuilder::new().unicode(false).utf8(false).build();
    match parser
        .parse(&expanded)
        .map(|parsed| parsed.properties().minimum_len().filter(|_| !has_misplaced_edge(&parsed)))
    {
        Err(regex_syntax::Error::Parse(error)) => Some(format!("is not a valid regex: {}", error.kind())),
        Err(regex_syntax::Error::Translate(error)) => Some(format!("is not a valid regex: {}", error.kind())),
        Err(_) => Some("is not a valid regex".to_owned()),
        Ok(None) => Some("can match nothing at all".to_owned()),
        Ok(Some(0)) => Some("matches the empty string; use + where it has * or ?".to_owned()),
        Ok(Some(_)) => build(&expanded).err().map(|_| "is too large; use smaller repeat counts".to_owned()),
    }
}

/// `a^` and `$a`: a line cannot start or end there.
fn has_misplaced_edge(pattern: &Hir) -> bool {
    let HirKind::Concat(parts) = pattern.kind() else { return false };
    parts.windows(2).any(|two| match (two[0].kind(), two[1].kind()) {
        (HirKind::Literal(text), HirKind::Look(Look::Start)) => !text.0.ends_with(b"\n"),
        (HirKind::Look(Look::End), HirKind::Literal(text)) => {
            !text.0.starts_with(b"\n") && !text.0.starts_with(b"\r")
        }
        _ => false,
    })
}

fn build(expanded: &str) -> Result<Regex, Box<BuildError>> {
    // A pattern runs only near its anchors, which is too little text to repay a search for its literals.
    let engines = Regex::config().utf8_empty(false).onepass(false).auto_prefilter(false);
    let syntax = syntax::Config::new().unicode(false).utf8(false);
    Ok(Regex::builder().configure(engines).syntax(syntax).build(expanded)?)
}

fn expand(source: &str) -> String {
    let mut pieces = source.split("{{");
    let mut expanded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once("}}").and_then(|(name, rest)| Some((NAMED.get(name)?, rest)));
        expanded += &match known {
            Some((pattern, rest)) => format!("(?-x:{}){rest}", expand(pattern)),
            None => format!("{{{{{piece}"),
        };
    }
    expanded
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_named_pattern_compiles() {
        for (name, source) in super::NAMED.iter() {
            assert!(super::build(&super::expand(source)).is_ok(), "{name}");
        }
    }
}
