//! A rule as it is written. `docs/rules.md` describes each field.

use serde::Deserialize;

use crate::engine::model::Kind;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    pub id: String,
    pub kind: Kind,
    #[serde(default)]
    pub about: String,
    pub source: Option<String>,

    // Where to look.
    #[serde(default)]
    pub anchors: Vec<String>,
    #[serde(default)]
    pub not_anchors: Vec<String>,
    pub shape: Option<Shape>,

    // What to read there.
    pub pattern: Option<String>,
    #[serde(default)]
    pub scope: Scope,
    pub reach: Option<u16>,
    #[serde(default)]
    pub lines_before: u8,
    #[serde(default)]
    pub lines_after: u8,
    pub key: Option<String>,
    pub not_key: Option<String>,
    #[serde(default)]
    pub spaces: bool,
    #[serde(default)]
    pub fields: Vec<String>,
    #[serde(default)]
    pub object: Object,
    pub parser: Option<Parser>,
    pub place: Option<NamePlace>,
    pub after: Option<String>,
    pub before: Option<String>,

    // What to turn down.
    pub check: Option<ValueTest>,
    pub unless: Option<String>,
    pub not_after: Option<String>,
    pub not_before: Option<String>,

    #[serde(default)]
    pub effect: Effect,
    #[serde(default)]
    pub strict: bool,

    #[serde(default)]
    pub examples: Vec<String>,
    #[serde(default)]
    pub near_misses: Vec<String>,
}

/// A run of character classes that stands in for an anchor where a value has no fixed text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Ipv4,
    Ipv6,
    Mac,
    AtSign,
    CountryDomain,
}

/// How much text around its anchor a pattern needs.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    #[default]
    Line,
    /// No match holds a space or a double quote. A word that comes again is not searched again.
    Word,
}

/// The object whose values a rule hides.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Object {
    /// The one that holds the match.
    #[default]
    Around,
    /// The first JSON object after the match: the body of a request.
    Next,
    /// The value of the rule's `key`, as a map.
    Value,
}

/// A reader for what a pattern cannot say.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Parser {
    Host,
    Url,
    Email,
    Pem,
    TerraformMarks,
}

/// A test that a value must pass.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ValueTest {
    /// It does not read like words.
    Random,
    /// One of its words is not a common one.
    Uncommon,
    /// None of its words is a common one.
    AllUncommon,
    /// It ends in the CRC-32 of what follows its prefix, in six base 62 digits.
    Crc32Base62,
    /// It ends in the CRC-32 of all before, in seven base 36 digits.
    Crc32Base36,
    /// It ends in `_` and the CRC-32 of all before, as little-endian hex.
    Crc32Hex,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Hide the value here and wherever else it appears.
    #[default]
    Learn,
    /// The same, and take a domain for the name of the user's organisation.
    Own,
    /// Hide the value here alone.
    Hide,
    /// Hide nothing, but count as a second sign for a name that is suspected elsewhere.
    Hint,
    /// Hide nothing, but keep a random string of this `pattern`, `after` and `before` these texts.
    Explain,
    /// Hide nothing, but keep this provider's `namespace/name` wherever it names the provider.
    Vouch,
}

/// What may stand where a rule of kind `unknown` looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NamePlace {
    /// Any compound name: only words that are English, and not among tools' commonest, go.
    Compound,
    /// A name that a tool or its user chose: descriptive and technical words stay.
    Name,
    /// Only a machine, a person or a company: descriptive words alone stay.
    Proper,
}
