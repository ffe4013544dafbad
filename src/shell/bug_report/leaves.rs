//! Finds every stretch of a document that is not punctuation or a keyword.

use std::ops::Range;

use hcl_edit::expr::{Expression, ForIntro, FuncName, ObjectKey, Traversal, TraversalOperator};
use hcl_edit::structure::{Attribute, Block};
use hcl_edit::template::ForTemplateExpr;
use hcl_edit::visit::{self, Visit};
use hcl_edit::{Decorated, Formatted, Number, Span, Spanned};

use super::document::{ConfigFile, LeafClass, SyntaxLeaf, Tree};
use crate::engine::is_identifier_byte;

const KEYWORDS: [&str; 13] = [
    "for", "in", "if", "else", "endif", "endfor", "true", "false", "null", "string", "number", "bool", "any",
];
/// Blocks whose first label is a type, and those whose arguments the author names.
const TYPED: [&str; 7] = ["resource", "data", "ephemeral", "provider", "provisioner", "backend", "dynamic"];
const DECLARING: [&str; 2] = ["locals", "module"];

/// In order. What cannot be parsed is one stretch of text.
pub fn of(document: &ConfigFile) -> Vec<SyntaxLeaf> {
    let (text, special) = (document.text.as_bytes(), document.special.iter().cloned());
    let mut walk = LeafWalk { leaves: special.collect(), declares: true, is_lost: false };
    match &document.tree {
        Tree::Body(body) => walk.visit_body(body),
        Tree::Json(value) => walk.visit_expr(value),
        Tree::Template(template) => walk.visit_template(template),
        Tree::Unparsed => walk.is_lost = true,
    }
    if walk.is_lost {
        return vec![SyntaxLeaf { span: 0..text.len(), class: LeafClass::Text }];
    }
    // Of two that start together the special one came first, and stays.
    walk.leaves.sort_by_key(|leaf| leaf.span.start);
    walk.leaves.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    let (mut leaves, mut at) = (Vec::new(), 0);
    for leaf in walk.leaves {
        between(&text[..leaf.span.start], at, &mut leaves);
        at = leaf.span.end;
        leaves.push(leaf);
    }
    between(text, at, &mut leaves);
    leaves
}

/// The comments and the other identifiers, from `at` on. No string's text lies there.
fn between(text: &[u8], mut at: usize, leaves: &mut Vec<SyntaxLeaf>) {
    let until =
        |from: usize, end: &[u8]| memchr::memmem::find(&text[from..], end).map_or(text.len(), |it| from + it);
    while at < text.len() {
        let (span, class, closing) = match text[at..] {
            [b'#', ..] => (at + 1..until(at, b"\n"), Some(LeafClass::Text), 0),
            [b'/', b'/', ..] => (at + 2..until(at, b"\n"), Some(LeafClass::Text), 0),
            [b'/', b'*', ..] => (at + 2..until(at + 2, b"*/"), Some(LeafClass::Text), 2),
            [first, ..] if is_identifier_byte(first) && !matches!(first, b'-' | b'0'..=b'9') => {
                let end = at + text[at..].iter().take_while(|&&byte| is_identifier_byte(byte)).count();
                let is_keyword = KEYWORDS.iter().any(|keyword| *keyword.as_bytes() == text[at..end]);
                (at..end, (!is_keyword).then_some(LeafClass::Reference), 0)
            }
            _ => (at..at + 1, None, 0),
        };
        at = span.end + closing;
        leaves.extend(class.map(|class| SyntaxLeaf { span, class }));
    }
}

pub fn inside_quotes(span: Range<usize>) -> Range<usize> {
    span.start + 1..span.end - 1
}

struct LeafWalk {
    leaves: Vec<SyntaxLeaf>,
    /// Whether the author names the arguments of the current block.
    declares: bool,
    /// Whether the parser has given a leaf no place.
    is_lost: bool,
}

impl LeafWalk {
    fn add(&mut self, span: Option<Range<usize>>, class: LeafClass) {
        self.is_lost |= span.is_none();
        self.leaves.extend(span.map(|span| SyntaxLeaf { span, class }));
    }

    fn add_key(&mut self, key: &Expression) {
        match key {
            Expression::String(text) => self.add(text.span().map(inside_quotes), LeafClass::Key),
            other => self.visit_expr(other),
        }
    }
}

impl Visit for LeafWalk {
    fn visit_block(&mut self, block: &Block) {
        self.add(block.ident.span(), LeafClass::Schema);
        for (position, label) in block.labels.iter().enumerate() {
            let class = match position {
                _ if !label.as_str().bytes().all(is_identifier_byte) => LeafClass::Text,
                0 if TYPED.contains(&block.ident.as_str()) => LeafClass::Schema,
                _ => LeafClass::Declared,
            };
            self.add(
                label.span().map(|span| if label.is_string() { inside_quotes(span) } else { span }),
                class,
            );
        }
        let outer = std::mem::replace(&mut self.declares, DECLARING.contains(&block.ident.as_str()));
        self.visit_body(&block.body);
        self.declares = outer;
    }

    fn visit_attr(&mut self, attribute: &Attribute) {
        self.add(attribute.key.span(), if self.declares { LeafClass::Declared } else { LeafClass::Schema });
        self.visit_expr(&attribute.value);
    }

    fn visit_expr(&mut self, expression: &Expression) {
        match expression {
            Expression::Variable(name) if !KEYWORDS.contains(&name.as_str()) => {
                self.add(name.span(), LeafClass::Bare)
            }
            other => visit::visit_expr(self, other),
        }
    }

    fn visit_traversal(&mut self, traversal: &Traversal) {
        if !traversal.expr.is_variable() {
            self.visit_expr(&traversal.expr);
        }
        for operator in &traversal.operators {
            if let TraversalOperator::Index(index) = operator.value() {
                self.add_key(index);
            }
        }
    }

    fn visit_object_key(&mut self, key: &ObjectKey) {
        match key {
            ObjectKey::Ident(name) => self.add(name.span(), LeafClass::Declared),
            ObjectKey::Expression(key) => self.add_key(key),
        }
    }

    fn visit_for_intro(&mut self, intro: &ForIntro) {
        intro
            .key_var
            .iter()
            .chain([&intro.value_var])
            .for_each(|it| self.add(it.span(), LeafClass::Declared));
        self.visit_expr(&intro.collection_expr);
    }

    fn visit_for_template_expr(&mut self, each: &ForTemplateExpr) {
        each.key_var.iter().chain([&each.value_var]).for_each(|it| self.add(it.span(), LeafClass::Declared));
        visit::visit_for_template_expr(self, each);
    }

    fn visit_func_name(&mut self, function: &FuncName) {
        self.leaves.extend(function.name.span().map(|span| SyntaxLeaf { span, class: LeafClass::Schema }));
    }

    fn visit_string(&mut self, text: &Decorated<String>) {
        self.add(text.span().map(inside_quotes), LeafClass::Text);
    }

    fn visit_literal(&mut self, text: &Spanned<String>) {
        self.add(text.span(), LeafClass::Text);
    }

    fn visit_number(&mut self, number: &Formatted<Number>) {
        self.add(number.span(), LeafClass::Number);
    }
}
