//! The files that a string of the configuration names.

use std::env;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use globset::GlobBuilder;
use hcl_edit::Span;
use hcl_edit::expr::{Expression, TraversalOperator};
use hcl_edit::template::Element;
use walkdir::WalkDir;

use super::leaves::inside_quotes;

const DEEPEST: usize = 16;

#[derive(Default)]
pub struct PathPattern {
    /// `module`, `root` or `cwd`, if it starts with `${path.…}`.
    anchor: Option<String>,
    /// The rest, with `*` for whatever is computed.
    text: String,
    pub is_glob: bool,
    /// Where its literal pieces are written.
    pub pieces: Vec<Range<usize>>,
}

impl PathPattern {
    pub fn of(expression: &Expression) -> Option<PathPattern> {
        let mut pattern = PathPattern::default();
        pattern.push(expression);
        let is_telling = pattern.text.contains(char::is_alphanumeric) && !pattern.text.contains('\n');
        is_telling.then_some(pattern)
    }

    /// Of the arguments of `fileset`.
    pub fn of_set(folder: &Expression, glob: &Expression) -> Option<PathPattern> {
        let mut pattern = PathPattern { is_glob: true, ..PathPattern::default() };
        pattern.push(folder);
        pattern.text.push('/');
        pattern.push(glob);
        (!pattern.text.starts_with('*')).then_some(pattern)
    }

    fn push(&mut self, expression: &Expression) {
        match (expression, reference(expression)) {
            (_, Some(("path", anchor))) if self.text.is_empty() => self.anchor = Some(anchor.to_owned()),
            (Expression::String(text), _) => {
                self.text.push_str(text);
                self.pieces.extend(text.span().map(inside_quotes));
            }
            (Expression::StringTemplate(template), _) => template.iter().for_each(|element| match element {
                Element::Literal(text) => {
                    self.text.push_str(text);
                    self.pieces.extend(text.span());
                }
                Element::Interpolation(inner) => self.push(&inner.expr),
                Element::Directive(_) => self.push_unknown(),
            }),
            _ => self.push_unknown(),
        }
    }

    fn push_unknown(&mut self) {
        self.is_glob = true;
        self.text.extend((!self.text.ends_with('*')).then_some('*'));
    }

    /// Whether it looks like a path even where no function reads it.
    pub fn is_plain_path(&self) -> bool {
        !self.is_glob && self.text.contains(['.', '/']) && !self.is_absolute()
    }

    /// Such a path leads nowhere on another machine.
    pub fn is_absolute(&self) -> bool {
        self.anchor.is_none() && (self.text.starts_with("~/") || Path::new(&self.text).has_root())
    }

    /// The files that exist. A glob is followed only inside the project.
    pub fn files(&self, module: &Path, root: &Path, project: &Path) -> Vec<PathBuf> {
        let (folders, text) = match (self.anchor.as_deref(), self.text.strip_prefix("~/")) {
            (Some("module"), _) => (vec![module.to_owned()], self.text.trim_start_matches('/')),
            (Some(_), _) => (vec![root.to_owned()], self.text.trim_start_matches('/')),
            (None, Some(text)) => (env::home_dir().into_iter().collect(), text),
            // A variable's value is often put behind `${path.module}/`.
            (None, None) => (vec![root.to_owned(), module.to_owned()], &self.text[..]),
        };
        let found = folders.iter().flat_map(|folder| match self.is_glob {
            true => matching(folder, text, project).unwrap_or_default(),
            false => vec![normal(&folder.join(text))],
        });
        found.filter(|path| path.is_file()).collect()
    }
}

fn matching(folder: &Path, glob: &str, project: &Path) -> Option<Vec<PathBuf>> {
    let fixed =
        glob[..glob.find(['*', '?', '[', '{']).unwrap_or(glob.len())].rfind('/').map_or(0, |at| at + 1);
    let (folder, glob) = (normal(&folder.join(&glob[..fixed])), &glob[fixed..]);
    let matcher = GlobBuilder::new(glob).literal_separator(true).build().ok()?.compile_matcher();
    let depth = if glob.contains("**") { DEEPEST } else { glob.split('/').count() };
    let walk =
        WalkDir::new(folder.starts_with(project).then_some(&folder)?).max_depth(depth).sort_by_file_name();
    let shown = walk
        .into_iter()
        .filter_entry(|it| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.'));
    let paths = shown.flatten().map(|entry| entry.into_path());
    Some(paths.filter(|path| path.strip_prefix(&folder).is_ok_and(|name| matcher.is_match(name))).collect())
}

/// The first two parts of `var.name`, `path.module` and the like.
pub fn reference(expression: &Expression) -> Option<(&str, &str)> {
    let traversal = expression.as_traversal()?;
    let TraversalOperator::GetAttr(name) = traversal.operators.first()?.value() else { return None };
    Some((traversal.expr.as_variable()?.as_str(), name.as_str()))
}

/// Without `.` and `..`. Links stay, since the report has a file where each one was.
pub fn normal(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut normal, part| {
        if part == Component::ParentDir {
            _ = normal.pop()
        } else {
            normal.push(part)
        }
        normal
    })
}

/// The way from a folder to a path, with `/` between its parts.
pub fn way(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| "..".into());
    let down = to.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    Some(up.chain(down).collect::<Vec<_>>().join("/")).filter(|way| !way.is_empty()).unwrap_or(".".to_owned())
}
