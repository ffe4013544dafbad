//! Carries what was decided inside a blob out to the text that encodes it.

use super::plan;
use crate::engine::decode::{Blob, Layout, Piece};
use crate::engine::judge::Decision;
use crate::engine::model::{Form, Kind, Reason, RuleId, Ruling, Value, Verdict};
use crate::engine::text::Span;

fn encoded(span: Span, rule: RuleId, kind: Kind, text: &[u8]) -> Ruling {
    Ruling { span, rule, verdict: Verdict::Hide(Value { kind, form: Form::Encoded, text: text.into() }) }
}

/// A blob that lies past a limit goes whole.
pub fn unread(blob: &Blob, rule: RuleId) -> Vec<Ruling> {
    vec![encoded(blob.start()..blob.end(), rule, Kind::Secret, &blob.bytes)]
}

/// Spans are in the raw text of the blob's parent.
pub fn carried_out(blob: &Blob, inside: Vec<Decision>) -> Vec<Ruling> {
    let mut outer = Vec::new();
    if blob.layout == Layout::Wrapped {
        let concerns_outside = |ruling: &Ruling| !matches!(ruling.verdict, Verdict::Keep(Reason::Pseudonym));
        for ruling in inside.into_iter().map(|decision| decision.ruling).filter(concerns_outside) {
            for piece in pieces_of(blob, &ruling.span) {
                let place = |at: usize| {
                    piece.encoded.start + at.clamp(piece.decoded.start, piece.decoded.end)
                        - piece.decoded.start
                };
                outer.push(Ruling {
                    span: place(ruling.span.start)..place(ruling.span.end),
                    ..ruling.clone()
                });
            }
        }
        return outer;
    }
    let inside = plan(&blob.bytes, &(0..blob.bytes.len()), inside);
    if blob.layout == Layout::Rows {
        for it in &inside {
            let row = |piece: &Piece| {
                encoded(piece.encoded.clone(), it.rule, it.value.kind, &blob.bytes[piece.decoded.clone()])
            };
            outer.extend(pieces_of(blob, &it.span).map(row));
        }
    } else if let Some(chief) = inside.iter().min_by_key(|it| it.value.kind) {
        let kind = if inside.iter().any(|it| it.holds_secret && it.value.kind != Kind::Unknown) {
            Kind::Secret
        } else {
            chief.value.kind
        };
        let mut whole = encoded(blob.start()..blob.end(), chief.rule, kind, &blob.bytes);
        if chief.span.len() == blob.bytes.trim_ascii().len() && kind == chief.value.kind {
            whole.verdict = Verdict::Hide(chief.value.clone());
        }
        outer.push(whole);
    }
    outer
}

fn pieces_of<'a>(blob: &'a Blob, span: &Span) -> impl Iterator<Item = &'a Piece> + use<'a> {
    let (first, end) = (blob.pieces.partition_point(|piece| piece.decoded.end <= span.start), span.end);
    blob.pieces[first..].iter().take_while(move |piece| piece.decoded.start < end)
}
