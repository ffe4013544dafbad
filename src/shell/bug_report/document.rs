//! A file of the configuration, as far as HCL's parser understands it.

use std::ops::Range;
use std::path::PathBuf;

use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::parser;
use hcl_edit::structure::{Body, Structure};
use hcl_edit::template::Template;

pub struct ConfigFile {
    /// Absolute, as it lies in the report. A value from the command line has none.
    pub path: Option<PathBuf>,
    /// The folder of the module that it belongs to.
    pub module: PathBuf,
    pub purpose: FileRole,
    pub text: String,
    pub tree: Tree,
    /// What its meaning says of some of its values, beyond their syntax.
    pub special: Vec<SyntaxLeaf>,
    /// The addresses of modules and providers that are fetched.
    pub sources: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileRole {
    Code,
    Variables,
    /// A file that the code names.
    Data,
    /// The same, where every value is sensitive.
    SecretData,
}

pub enum Tree {
    Body(Body),
    /// JSON, which reads as an expression of HCL.
    Json(Expression),
    Template(Template),
    Unparsed,
}

/// A stretch that may be replaced with no harm to the syntax round it.
#[derive(Clone)]
pub struct SyntaxLeaf {
    pub span: Range<usize>,
    pub class: LeafClass,
}

#[derive(Clone, PartialEq, Eq)]
pub enum LeafClass {
    /// An identifier that Terraform or a provider has chosen.
    Schema,
    /// One that the author has chosen.
    Declared,
    /// A mention of either.
    Reference,
    /// An identifier as a whole value, which may be a string that lacks its quotes.
    Bare,
    /// Part of a string, or a comment.
    Text,
    /// A string that something is looked up by.
    Key,
    /// Part of a string that names a file or a folder of the report.
    Path,
    Number,
    /// A whole literal with this sensitive value.
    Secret(String),
    SecretNumber,
    /// A whole expression that gives way to this path.
    Redirected(String),
}

impl ConfigFile {
    pub fn new(path: Option<PathBuf>, module: PathBuf, purpose: FileRole, text: String) -> ConfigFile {
        let is_json = path.as_ref().is_some_and(|path| path.extension().is_some_and(|it| it == "json"));
        let is_hcl = !is_json && matches!(purpose, FileRole::Code | FileRole::Variables);
        let json = || {
            let value =
                parser::parse_expr(text.trim_end()).or_else(|_| parser::parse_expr(&as_hcl(text.trim_end())));
            value.ok().filter(|it| it.is_object() || it.is_array())
        };
        let tree = match () {
            () if is_hcl => parser::parse_body(&text).ok().map(Tree::Body),
            () if is_json || purpose == FileRole::SecretData => json().map(Tree::Json),
            () => None,
        };
        let tree = tree.unwrap_or(Tree::Unparsed);
        ConfigFile { path, module, purpose, text, tree, special: Vec::new(), sources: Vec::new() }
    }

    /// Each argument, under the types and labels of its blocks and its own name.
    pub fn arguments(&self) -> Vec<(Vec<&str>, &Expression)> {
        let mut all = Vec::new();
        match &self.tree {
            Tree::Body(body) => in_body(body, &[], &mut all),
            Tree::Json(value) => in_json(value, &[], self.purpose, &mut all),
            Tree::Template(_) | Tree::Unparsed => {}
        }
        all
    }
}

/// JSON with the marks blanked out that HCL reads otherwise. Every offset stays.
fn as_hcl(json: &str) -> String {
    [r"\\", r"\/", r"\u", "${", "%{"].iter().fold(json.to_owned(), |text, mark| text.replace(mark, "__"))
}

pub fn key_text(key: &ObjectKey) -> Option<&str> {
    match key {
        ObjectKey::Ident(name) => Some(name.as_str()),
        ObjectKey::Expression(expression) => expression.as_str(),
    }
}

type FoundArguments<'a> = Vec<(Vec<&'a str>, &'a Expression)>;

fn in_body<'a>(body: &'a Body, outer: &[&'a str], all: &mut FoundArguments<'a>) {
    for structure in body {
        match structure {
            Structure::Attribute(it) => all.push(([outer, &[it.key.as_str()]].concat(), &it.value)),
            Structure::Block(block) => {
                let labels: Vec<_> = block.labels.iter().map(|label| label.as_str()).collect();
                in_body(&block.body, &[outer, &[block.ident.as_str()], &labels].concat(), all);
            }
        }
    }
}

/// In JSON, each type and label of a block is one more object, or a list of them.
fn in_json<'a>(value: &'a Expression, outer: &[&'a str], purpose: FileRole, all: &mut FoundArguments<'a>) {
    let depth = match (purpose, outer.first().copied()) {
        (FileRole::Data | FileRole::SecretData, _) => 0,
        (FileRole::Variables, _) => 1,
        (_, Some("locals")) => 2,
        (_, Some("resource" | "data" | "ephemeral")) => 4,
        _ => 3,
    };
    match value {
        Expression::Object(fields) if outer.len() < depth => fields.iter().for_each(|(key, field)| {
            in_json(field.expr(), &[outer, &[key_text(key).unwrap_or_default()]].concat(), purpose, all)
        }),
        Expression::Array(items) if outer.len() < depth => {
            items.iter().for_each(|item| in_json(item, outer, purpose, all))
        }
        _ => all.push((outer.to_vec(), value)),
    }
}
