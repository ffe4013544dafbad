//! Knows words: which are public and where, and which strings are no words at all.

mod packing;
mod parts;
mod passwords;
mod random;
mod sentence;
mod split;
mod standing;
mod vocabulary;

pub use parts::Parts;
pub use passwords::password_in;
pub use sentence::{is_capitalised, is_in_sentence};
pub use split::{is_run_byte, run_spans, word_spans};
pub use standing::Usage;
pub use vocabulary::{
    SHORTEST_NAME, Tier, could_name_a_person, glued_parts, is_abbreviation, is_all_common, is_common,
    is_descriptive, is_everyday, is_in_most_tools, is_initials, is_listed, is_made_up, is_obscure,
    is_only_a_name, is_plain_word, is_verb_form, only_english, tier,
};
