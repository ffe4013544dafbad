//! The word lists of `rules/lists/`.

use std::sync::OnceLock;

use bstr::ByteSlice;
use foldhash::HashSet;

use crate::engine::model::Kind;

pub static PROSE_WORDS: List = List::new(include_str!("../../../rules/lists/prose-words.txt"));
pub static PLACEHOLDERS: List = List::new(include_str!("../../../rules/lists/placeholders.txt"));
pub static STANDARD_ACCOUNTS: List = List::new(include_str!("../../../rules/lists/standard-accounts.txt"));
pub static PUBLIC_OWNERS: List = List::new(include_str!("../../../rules/lists/public-owners.txt"));
pub static PUBLIC_IDS: List = List::new(include_str!("../../../rules/lists/public-ids.txt"));
pub static PUBLIC_HOSTS: List = List::new(include_str!("../../../rules/lists/public-hosts.txt"));
pub static CUSTOMER_SUFFIXES: List = List::new(include_str!("../../../rules/lists/customer-suffixes.txt"));
pub static SERVICE_LABELS: List = List::new(include_str!("../../../rules/lists/service-labels.txt"));
pub static INTERNAL_LABELS: List = List::new(include_str!("../../../rules/lists/internal-labels.txt"));
pub static FREE_MAIL: List = List::new(include_str!("../../../rules/lists/free-mail.txt"));
pub static SURE_ENDINGS: List = List::new(include_str!("../../../rules/lists/endings-sure.txt"));
pub static PRIVATE_ENDINGS: List = List::new(include_str!("../../../rules/lists/endings-private.txt"));
pub static AMBIGUOUS_ENDINGS: List = List::new(include_str!("../../../rules/lists/endings-ambiguous.txt"));

pub const PROVIDER_SPELLINGS: &str = include_str!("../../../rules/lists/provider-spellings.txt");

const LONGEST_ENTRY: usize = 96;

/// Lower-case entries between white space, with `#` comments. Read on first use.
pub struct List {
    source: &'static str,
    entries: OnceLock<Entries>,
    parents: OnceLock<HashSet<&'static [u8]>>,
}

struct Entries {
    exact: HashSet<&'static [u8]>,
    /// Entries written `*.name`, without the `*.`.
    starred: HashSet<&'static [u8]>,
}

impl List {
    const fn new(source: &'static str) -> List {
        List { source, entries: OnceLock::new(), parents: OnceLock::new() }
    }

    pub fn has(&self, word: &[u8]) -> bool {
        contains(&self.entries().exact, word)
    }

    pub fn has_starred(&self, word: &[u8]) -> bool {
        contains(&self.entries().starred, word)
    }

    /// Whether these are the last two labels of a dotted entry.
    pub fn has_beneath(&self, domain: &[u8]) -> bool {
        let parents = self.parents.get_or_init(|| {
            let last_two =
                |host: &&'static [u8]| host.rfind_iter(".").nth(1).map_or(*host, |dot| &host[dot + 1..]);
            self.entries().exact.iter().map(last_two).collect()
        });
        contains(parents, domain)
    }

    fn entries(&self) -> &Entries {
        self.entries.get_or_init(|| {
            let mut entries = Entries { exact: HashSet::default(), starred: HashSet::default() };
            entries.exact.reserve(self.source.len() / 8);
            let lines = self.source.lines().map(|line| line.split_once('#').map_or(line, |(kept, _)| kept));
            for entry in lines.flat_map(str::split_ascii_whitespace).map(str::as_bytes) {
                match entry.strip_prefix(b"*.") {
                    Some(name) => entries.starred.insert(name),
                    None => entries.exact.insert(entry),
                };
            }
            entries
        })
    }
}

fn contains(set: &HashSet<&'static [u8]>, word: &[u8]) -> bool {
    if !word.iter().any(u8::is_ascii_uppercase) {
        return set.contains(word);
    }
    let mut buffer = [0; LONGEST_ENTRY];
    buffer.get_mut(..word.len()).is_some_and(|lower| {
        lower.copy_from_slice(word);
        lower.make_ascii_lowercase();
        set.contains(&*lower)
    })
}

/// Whether a value that a rule found belongs to a vendor or to everyone.
pub fn is_anyones(kind: Kind, value: &[u8]) -> bool {
    match kind {
        Kind::User => {
            STANDARD_ACCOUNTS.has(value) || PROSE_WORDS.has(value) || value.iter().all(u8::is_ascii_digit)
        }
        Kind::Person => STANDARD_ACCOUNTS.has(value),
        Kind::Org => PUBLIC_OWNERS.has(value) || PROSE_WORDS.has(value),
        Kind::CloudId | Kind::Unknown => {
            PUBLIC_IDS.has(value) || PUBLIC_OWNERS.has(value) || PROSE_WORDS.has(value)
        }
        Kind::AwsAccount | Kind::Ip | Kind::Device | Kind::Host => PUBLIC_IDS.has(value),
        Kind::Secret | Kind::Email | Kind::Custom => false,
    }
}
