//! Carries what must be hidden inside a blob out to the text that encodes it.

use super::{Replacement, plan};
use crate::engine::decode::{Blob, Layout, Piece, Plain};
use crate::engine::find::Found;
use crate::engine::learn::Dictionary;
use crate::engine::model::{Form, Kind, Value};
use crate::engine::rules::Rules;

/// Spans are in the plain text of the blob's parent.
pub fn replacements(rules: &Rules, dictionary: &Dictionary, blob: &Blob, found: &Found) -> Vec<Replacement> {
    let encoded = |piece: &Piece, kind, text: &[u8], rule| {
        Replacement::new(
            piece.encoded.clone(),
            rule,
            Value { kind, form: Form::Encoded, text: text.to_vec() },
        )
    };
    if blob.layout == Layout::Unread {
        let rule = rules.active_named("past-a-limit");
        let hidden = rule
            .map(|rule| blob.pieces.iter().map(move |piece| encoded(piece, Kind::Secret, &blob.bytes, rule)));
        return hidden.into_iter().flatten().collect();
    }
    let inner = plan(rules, dictionary, &Plain::new(&blob.bytes), found);
    if blob.layout == Layout::Opaque {
        let Some(chief) = inner.iter().min_by_key(|it| it.value.kind) else { return Vec::new() };
        let is_all = chief.span.len() == blob.bytes.trim_ascii().len();
        let whole = Piece { encoded: blob.pieces[0].encoded.start..blob.end(), decoded: 0..0 };
        let mut replacement = encoded(&whole, chief.value.kind, &blob.bytes, chief.rule);
        if is_all {
            replacement.value = chief.value.clone();
        }
        replacement.holds_secret = inner.iter().any(|it| it.holds_secret);
        return vec![replacement];
    }
    let mut outer = Vec::new();
    for it in inner {
        let first = blob.pieces.partition_point(|piece| piece.decoded.end <= it.span.start);
        for piece in blob.pieces[first..].iter().take_while(|piece| piece.decoded.start < it.span.end) {
            let place = |at: usize| {
                piece.encoded.start + at.clamp(piece.decoded.start, piece.decoded.end) - piece.decoded.start
            };
            outer.push(match blob.layout {
                Layout::Wrapped => Replacement {
                    span: place(it.span.start)..place(it.span.end),
                    value: it.value.clone(),
                    ..it
                },
                _ => encoded(piece, it.value.kind, &blob.bytes[piece.decoded.clone()], it.rule),
            });
        }
    }
    outer
}
