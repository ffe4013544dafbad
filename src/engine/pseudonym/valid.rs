//! The stand-ins of `--valid`: a value that programs parse gets one of its own type.

use bstr::ByteSlice;

use super::Part;
use crate::engine::model::address::Address;
use crate::engine::model::label::{DOMAIN_ENDING, Label, MACS, NUMBER_LENGTHS, UUID};
use crate::engine::model::{Form, Kind, Value};
use crate::engine::rules::domains::registrable;
use crate::engine::text::{is_digit, lower};

/// `after` is the text that follows the value, where a network has its width.
pub fn parts(value: &Value, after: &[u8]) -> Vec<Part> {
    let text = &value.text[..];
    match (value.form, value.kind) {
        (Form::Encoded, _) => super::parts(value),
        _ if let Some(parts) = by_shape(text, after) => parts,
        (Form::Opaque, _) => vec![Part::Joined(Label::Opaque, text.to_vec())],
        (_, Kind::Secret) => super::parts(value),
        (Form::Address, Kind::Host) => host(text),
        (Form::Address, Kind::Email) if let Some((login, domain)) = text.rsplit_once_str("@") => {
            [name(login), Part::Literal(b"@".to_vec())].into_iter().chain(host(domain)).collect()
        }
        _ => vec![name(text)],
    }
}

/// Neither its kind nor its spelling counts, so that every mention of a name agrees.
pub fn name(text: &[u8]) -> Part {
    Part::Joined(Label::Anon, text.to_vec())
}

/// What all spellings of a name have in common.
pub fn essence(name: &[u8]) -> Vec<u8> {
    lower(name).into_iter().filter(|byte| !b" ._-:".contains(byte)).collect()
}

/// Label by label, so that a record still lies in its zone.
fn host(host: &[u8]) -> Vec<Part> {
    let domain = registrable(host);
    let labels = host[..host.len() - domain.len()].split_str(".").filter(|label| !label.is_empty());
    let ending = [Part::Tagged(Label::Domain, domain.to_vec()), Part::Literal(DOMAIN_ENDING.to_vec())];
    labels.flat_map(|label| [name(label), Part::Literal(b".".to_vec())]).chain(ending).collect()
}

fn by_shape(text: &[u8], after: &[u8]) -> Option<Vec<Part>> {
    let (start, width) = text.split_at(text.find_byte(b'/').unwrap_or(text.len()));
    if let Some(address) = Address::parse(start) {
        let is_width = matches!(width.len(), 0 | 2..=4) && width.iter().skip(1).all(|&byte| is_digit(byte));
        let network = Part::Moved(address, address.width_in(if width.is_empty() { after } else { width }));
        return is_width.then(|| vec![network, Part::Literal(width.to_vec())]);
    }
    if NUMBER_LENGTHS.contains(&text.len()) && text.iter().all(|&byte| is_digit(byte)) {
        return Some(vec![Part::Number(text.to_vec())]);
    }
    let fits = |form: &&[u8]| {
        let is_alike = |(form, byte): (&u8, &u8)| {
            if b"-:".contains(form) { form == byte } else { byte.is_ascii_hexdigit() }
        };
        form.len() == text.len() && form.iter().zip(text).all(is_alike)
    };
    [UUID].into_iter().chain(MACS).find(fits).map(|form| vec![Part::Shaped(form, text.to_vec())])
}
