//! A set of bytes of a text.

use crate::engine::text::Span;

/// Spans in order, with overlaps merged.
pub struct Cover(pub Vec<Span>);

impl Cover {
    pub fn new(spans: impl Iterator<Item = Span>) -> Cover {
        let mut spans: Vec<Span> = spans.collect();
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|later, earlier| {
            let overlaps = later.start < earlier.end;
            earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
            overlaps
        });
        Cover(spans)
    }

    pub fn holds(&self, span: &Span) -> bool {
        let first = self.0.partition_point(|it| it.end <= span.start);
        self.0.get(first).is_some_and(|it| it.start <= span.start && span.end <= it.end)
    }

    /// Those that share a byte with `span`.
    pub fn touching(&self, span: &Span) -> impl Iterator<Item = Span> {
        let first = self.0.partition_point(|it| it.end <= span.start);
        self.0[first..].iter().take_while(|it| it.start < span.end).cloned()
    }

    /// The parts of `span` that are not covered.
    pub fn gaps(&self, span: &Span) -> Vec<Span> {
        let (mut gaps, mut at) = (Vec::new(), span.start);
        for covered in self.touching(span) {
            gaps.extend((covered.start > at).then_some(at..covered.start));
            at = covered.end;
        }
        gaps.extend((at < span.end).then_some(at..span.end));
        gaps
    }
}
