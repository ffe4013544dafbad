//! Follows values through variables, locals and module calls, to learn which are sensitive and which
//! name a file. It is run over all documents until nothing new is marked.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use hcl_edit::Span;
use hcl_edit::expr::{Expression, FuncCall, ObjectKey, ObjectValue};
use hcl_edit::template::Element;
use hcl_edit::visit::{self, Visit};

use super::document::{ConfigFile, FileRole, LeafClass, SyntaxLeaf, Tree, key_text};
use super::leaves::inside_quotes;
use super::paths::{PathPattern, normal, reference};
use crate::engine::Engine;
use crate::shell::terraform::MARKS;

/// Parts of the types of resources that store a secret under an argument such as `value` or `data`.
const SECRET_STORES: [&str; 3] = ["secret", "sensitive", "ssm_parameter"];

/// Stands for every variable of a module whose declarations cannot all be read.
const ANY_NAME: &str = "*";

/// What becomes of a value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Fate {
    pub is_sensitive: bool,
    /// What a file gives it ends up in a secret.
    pub feeds_secret: bool,
    /// A function reads the file that it names.
    pub is_path: bool,
    pub is_template: bool,
}

const SENSITIVE: Fate = Fate { is_sensitive: true, feeds_secret: true, is_path: false, is_template: false };

impl Fate {
    pub fn or(self, other: Fate) -> Fate {
        Fate {
            is_sensitive: self.is_sensitive || other.is_sensitive,
            feeds_secret: self.feeds_secret || other.feeds_secret,
            is_path: self.is_path || other.is_path,
            is_template: self.is_template || other.is_template,
        }
    }
}

/// By a module's folder, `var` or `local`, and a name.
pub type Fates = BTreeMap<(PathBuf, String, String), Fate>;

/// A string that may name files.
pub struct Mention {
    pub span: Range<usize>,
    pub pattern: PathPattern,
    pub fate: Fate,
}

#[derive(Default)]
pub struct Uses {
    pub special: Vec<SyntaxLeaf>,
    pub mentions: Vec<Mention>,
    /// The folders of the local modules that it calls.
    pub modules: Vec<PathBuf>,
    pub sources: Vec<Range<usize>>,
}

pub fn follow(engine: &Engine, document: &ConfigFile, fates: &mut Fates) -> Uses {
    let (module, arguments) = (document.module.as_path(), document.arguments());
    let mut flow =
        Flow { engine, module, fates, fate: Fate::default(), is_part: false, uses: Uses::default() };
    let argument = |wanted: [&str; 3]| arguments.iter().find(|(path, _)| *path == wanted).map(|it| it.1);
    let is_marked = |block, name| {
        let marks = MARKS.into_iter().filter_map(|mark| argument([block, name, mark]));
        marks.into_iter().any(|value| value.as_bool() != Some(false))
    };
    let called = |name| {
        let source = argument(["module", name, "source"])?.as_str()?.replace('\\', "/");
        (source.starts_with("./") || source.starts_with("../")).then(|| normal(&module.join(source)))
    };
    let is_unread = matches!((&document.tree, document.purpose), (Tree::Unparsed, FileRole::Code));
    if is_unread && MARKS.iter().any(|mark| document.text.contains(mark)) {
        flow.mark("var", ANY_NAME, SENSITIVE);
    }
    for (path, value) in &arguments {
        let is_secret = path.last().is_some_and(|key| engine.is_secret_key(key));
        let mut fate = Fate { feeds_secret: is_secret, ..Fate::default() };
        match (document.purpose, &path[..]) {
            (FileRole::Data, _) => continue,
            (FileRole::SecretData, _) => fate = SENSITIVE,
            (FileRole::Variables, [name]) | (_, ["variable", name, "default"]) => {
                fate = flow.fate_of(module, "var", name)
            }
            (_, ["variable", name, mark]) if MARKS.contains(mark) && is_marked("variable", name) => {
                flow.mark("var", name, SENSITIVE)
            }
            (_, ["locals", name]) => fate = flow.fate_of(module, "local", name),
            (_, ["module", name, "source"]) if let Some(folder) = called(name) => {
                flow.add(value.span().map(inside_quotes), LeafClass::Path);
                flow.uses.modules.push(folder);
            }
            (_, ["module", _, "source"] | ["terraform", "required_providers", _]) => {
                flow.uses.sources.extend(value.span())
            }
            (_, ["module", name, key]) if let Some(folder) = called(name) => {
                fate = flow.fate_of(&folder, "var", key)
            }
            (_, ["output", name, "value"]) => fate.feeds_secret = is_marked("output", name),
            (_, ["resource", sort, ..]) => {
                fate.feeds_secret |= SECRET_STORES.iter().any(|it| sort.contains(it))
            }
            _ => {}
        }
        flow.within(fate, |flow| flow.visit_expr(value));
    }
    flow.uses
}

struct Flow<'a> {
    engine: &'a Engine,
    module: &'a Path,
    fates: &'a mut Fates,
    /// That of the expression at hand.
    fate: Fate,
    /// Inside an object, a reference may be to something that is public elsewhere, such as a region.
    is_part: bool,
    uses: Uses,
}

impl Flow<'_> {
    fn fate_of(&self, module: &Path, sort: &str, name: &str) -> Fate {
        let marked = |name: &str| self.fates.get(&(module.to_owned(), sort.to_owned(), name.to_owned()));
        let named = Fate { feeds_secret: self.engine.is_secret_key(name), ..Fate::default() };
        [name, ANY_NAME].into_iter().filter_map(marked).copied().fold(named, Fate::or)
    }

    fn mark(&mut self, sort: &str, name: &str, fate: Fate) {
        let known = self.fates.entry((self.module.to_owned(), sort.to_owned(), name.to_owned())).or_default();
        *known = known.or(fate);
    }

    fn add(&mut self, span: Option<Range<usize>>, class: LeafClass) {
        self.uses.special.extend(span.map(|span| SyntaxLeaf { span, class }));
    }

    fn within(&mut self, fate: Fate, work: impl FnOnce(&mut Self)) {
        let outer = (std::mem::replace(&mut self.fate, fate), self.is_part);
        work(self);
        (self.fate, self.is_part) = outer;
    }

    fn mention(&mut self, span: Option<Range<usize>>, pattern: Option<PathPattern>, fate: Fate) {
        self.uses.mentions.extend(span.zip(pattern).map(|(span, pattern)| Mention { span, pattern, fate }));
    }
}

impl Visit for Flow<'_> {
    fn visit_expr(&mut self, expression: &Expression) {
        let (fate, span) = (self.fate, expression.span());
        let computed = Fate { is_sensitive: false, ..fate };
        self.mention(span.clone(), PathPattern::of(expression), fate);
        match expression {
            _ if let Some(text) = literal(expression).filter(|_| fate.is_sensitive && !fate.is_path) => {
                self.add(span.filter(|_| !text.is_empty()), LeafClass::Secret(text))
            }
            Expression::Number(_) if fate.is_sensitive => self.add(span, LeafClass::SecretNumber),
            _ if let Some((sort @ ("var" | "local"), name)) = reference(expression) => {
                self.mark(sort, name, if self.is_part { computed } else { fate })
            }
            Expression::Array(_) | Expression::Object(_) | Expression::Parenthesis(_) => {
                visit::visit_expr(self, expression)
            }
            Expression::Conditional(it) => {
                self.within(Fate::default(), |flow| flow.visit_expr(&it.cond_expr));
                [&it.true_expr, &it.false_expr].into_iter().for_each(|branch| self.visit_expr(branch));
            }
            Expression::FuncCall(call) => self.visit_func_call(call),
            _ => self.within(computed, |flow| visit::visit_expr(flow, expression)),
        }
    }

    fn visit_object_item(&mut self, key: &ObjectKey, value: &ObjectValue) {
        let feeds_secret = key_text(key).is_some_and(|key| self.engine.is_secret_key(key));
        self.within(self.fate.or(Fate { feeds_secret, ..Fate::default() }), |flow| {
            flow.is_part = true;
            flow.visit_expr(value.expr());
        });
    }

    fn visit_func_call(&mut self, call: &FuncCall) {
        let (name, computed) = (call.name.name.as_str(), Fate { is_sensitive: false, ..self.fate });
        let read = Fate { is_path: true, is_template: name == "templatefile", ..computed };
        if let ("fileset", Some(folder), Some(glob)) = (name, call.args.get(0), call.args.get(1)) {
            self.mention(call.span(), PathPattern::of_set(folder, glob), read);
        }
        for (position, argument) in call.args.iter().enumerate() {
            let fate = match name {
                "sensitive" => SENSITIVE,
                "jsonencode" | "yamlencode" | "base64encode" | "tomap" | "tolist" | "toset" => self.fate,
                _ if position == 0 && (name.starts_with("file") || read.is_template) => read,
                _ => computed,
            };
            self.within(fate, |flow| flow.visit_expr(argument));
        }
    }
}

fn literal(expression: &Expression) -> Option<String> {
    let text = |element: &Element| Some(element.as_literal()?.to_string());
    match expression {
        Expression::HeredocTemplate(heredoc) => heredoc.template.iter().map(text).collect(),
        Expression::StringTemplate(template) => template.iter().map(text).collect(),
        other => other.as_str().map(str::to_owned),
    }
}
