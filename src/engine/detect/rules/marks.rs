//! What Terraform marks as sensitive in configuration, state and `show -json`. The marks lie beside the
//! values, or megabytes after them.

use foldhash::HashMap;

use super::{Scan, objects};
use crate::engine::model::RuleId;
use crate::engine::read::{Body, FieldId, Fields, Reading};

/// Each field of marks, and the field whose shape it mirrors.
const MIRRORS: [(&str, &str); 3] =
    [("sensitive_values", "values"), ("before_sensitive", "before"), ("after_sensitive", "after")];
/// Modules inside modules are followed this far up.
const DEEPEST: usize = 256;

/// By key, and in order.
type Children<'a> = (HashMap<&'a [u8], FieldId>, Vec<FieldId>);

pub struct Marks<'a> {
    reading: &'a Reading<'a>,
    fields: &'a Fields,
    /// Of each object that was asked about.
    children: HashMap<FieldId, Children<'a>>,
    marked: Vec<FieldId>,
    rule: Option<RuleId>,
}

impl<'a> Marks<'a> {
    pub fn new(reading: &'a Reading<'a>) -> Self {
        Marks {
            reading,
            fields: reading.fields(),
            children: HashMap::default(),
            marked: Vec::new(),
            rule: None,
        }
    }

    /// Follows the mark, if any, whose key is at `at`.
    pub fn follow(&mut self, rule: RuleId, at: usize) {
        let Some((id, object)) =
            self.fields.with_key_at(at).and_then(|id| Some((id, self.fields[id].parent()?)))
        else {
            return;
        };
        self.rule = Some(rule);
        match self.key(id) {
            b"sensitive" if self.is_true(id) => self.declared(object),
            b"sensitive_attributes" => {
                let Some(attributes) = self.child(object, b"attributes") else { return };
                for path in self.fields.children(id) {
                    let attribute = self.attribute(path, attributes);
                    self.marked.extend(attribute);
                }
            }
            key => {
                let mirror = MIRRORS.iter().find(|(marks, _)| marks.as_bytes() == key);
                if let Some(values) = mirror.and_then(|(_, values)| self.child(object, values.as_bytes())) {
                    self.mirror(id, values);
                }
            }
        }
    }

    fn key(&self, id: FieldId) -> &'a [u8] {
        &self.reading.view.text()[self.fields[id].key()]
    }

    fn scalar(&self, id: FieldId) -> Option<&'a [u8]> {
        match self.fields[id].body {
            Body::Quoted => Some(&self.reading.view.text()[self.fields[id].value()]),
            Body::Bare => Some(&self.reading.view.text()[self.reading.bare(id).word(|_| true)]),
            _ => None,
        }
    }

    fn is_true(&self, id: FieldId) -> bool {
        self.fields[id].body == Body::Bare && self.scalar(id) == Some(b"true")
    }

    fn children_of(&mut self, object: FieldId) -> &Children<'a> {
        let (fields, text) = (self.fields, self.reading.view.text());
        self.children.entry(object).or_insert_with(|| {
            (
                fields.children(object).map(|child| (&text[fields[child].key()], child)).collect(),
                fields.children(object).collect(),
            )
        })
    }

    fn child(&mut self, object: FieldId, key: &[u8]) -> Option<FieldId> {
        let mut first = self.fields.children(object).take(8);
        first.find(|&child| self.key(child) == key).or_else(|| {
            self.fields.children(object).nth(8)?;
            self.children_of(object).0.get(key).copied()
        })
    }

    fn at_path(&mut self, object: FieldId, path: &[&[u8]]) -> Option<FieldId> {
        path.iter().try_fold(object, |parent, key| self.child(parent, key))
    }

    /// An output or a variable that says `sensitive`. A variable's value comes from the module that
    /// calls its own or, in the root module, from the plan's `variables`.
    fn declared(&mut self, declaration: FieldId) {
        for path in [&[&b"value"[..]][..], &[b"default"], &[b"expression", b"constant_value"]] {
            let value = self.at_path(declaration, path);
            self.marked.extend(value);
        }
        let up = |id: FieldId, levels: usize| (0..levels).try_fold(id, |id, _| self.fields[id].parent());
        let module =
            up(declaration, 1).filter(|&all| self.key(all) == b"variables").and_then(|all| up(all, 1));
        let mut pending: Vec<_> = module.map(|module| (module, self.key(declaration))).into_iter().collect();
        for _ in 0..DEEPEST {
            let Some((module, name)) = pending.pop() else { return };
            if self.key(module) == b"root_module" {
                let value = up(module, 2).and_then(|plan| self.at_path(plan, &[b"variables", name]));
                self.marked.extend(value);
            } else if let Some(argument) =
                up(module, 1).and_then(|call| self.at_path(call, &[b"expressions", name]))
            {
                let (constant, references) =
                    (self.child(argument, b"constant_value"), self.child(argument, b"references"));
                self.marked.extend(constant);
                let names = references
                    .into_iter()
                    .flat_map(|all| self.fields.children(all))
                    .filter_map(|it| self.scalar(it)?.strip_prefix(b"var."));
                pending.extend(names.filter_map(|name| Some((up(module, 3)?, name))));
            }
        }
    }

    /// `true` covers a whole subtree; objects omit what is unmarked, and arrays keep its place.
    fn mirror(&mut self, marks: FieldId, values: FieldId) {
        let (fields, mut pending) = (self.fields, vec![(marks, values)]);
        while let Some((marks, values)) = pending.pop() {
            match fields[marks].body {
                Body::List => pending.extend(fields.children(marks).zip(fields.children(values))),
                Body::Object | Body::Below => {
                    for mark in fields.children(marks) {
                        pending.extend(self.child(values, self.key(mark)).map(|value| (mark, value)));
                    }
                }
                _ if self.is_true(marks) => self.marked.push(values),
                _ => {}
            }
        }
    }

    /// The attribute at a path of `get_attr` and `index` steps. A step that cannot be followed marks
    /// all that it would have chosen from.
    fn attribute(&mut self, path: FieldId, attributes: FieldId) -> Option<FieldId> {
        let (fields, mut node) = (self.fields, attributes);
        for step in fields.children(path) {
            let name = self.child(step, b"value")?;
            let name = self.child(name, b"value").map_or(self.scalar(name), |inner| self.scalar(inner))?;
            let index = str::from_utf8(name)
                .ok()
                .and_then(|name| name.parse::<usize>().ok())
                .filter(|_| fields[node].body == Body::List);
            let child = match index {
                Some(index) => self.children_of(node).1.get(index).copied(),
                None => self.child(node, name),
            };
            let Some(child) = child else { break };
            // State wraps a dynamically typed attribute as `{"value": ..., "type": ...}`; paths skip that.
            let is_wrapper =
                fields.children(child).take(3).count() == 2 && self.child(child, b"type").is_some();
            node = self.child(child, b"value").filter(|_| is_wrapper).unwrap_or(child);
        }
        (node != attributes).then_some(node)
    }
}

pub fn offer(scan: &mut Scan) {
    let (Some(rule), mut marked) = (scan.marks.rule, std::mem::take(&mut scan.marks.marked)) else { return };
    marked.sort_unstable();
    marked.dedup();
    marked.into_iter().for_each(|id| objects::offer_all(scan, rule, id));
}
