//! Remembers answers, since a log shows the same keys, hosts and values over and over.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::RandomState;

use super::Value;
use crate::engine::model::Kind;
use crate::engine::text::Span;

const MOST_ANSWERS: usize = 1 << 12;
/// A longer text seldom comes again, and its answer may be large.
const LONGEST_TEXT: usize = 512;

/// What one thread remembers.
#[derive(Default)]
pub struct Memos {
    /// A bit for each of an anchor's rules that wants a key.
    pub keys: Memo<u64>,
    /// Whether a dotted name reads as a host.
    pub hosts: Memo<bool>,
    /// What a rule's pattern picks out of a word or a value.
    pub picks: Memo<Vec<(Kind, Span)>>,
    /// Whether a value meets a rule's conditions.
    pub conditions: Memo<bool>,
    pub verdicts: Memo<Option<(usize, Value)>>,
}

/// It may forget, which costs time and changes no result.
#[derive(Default)]
pub struct Memo<Answer> {
    answers: RefCell<HashMap<u64, Answer>>,
    hasher: RandomState,
}

impl<Answer: Clone> Memo<Answer> {
    /// What `work_out` says, which must depend on `text` and `context` alone.
    #[inline]
    pub fn recall(&self, text: &[u8], context: impl Hash, work_out: impl FnOnce() -> Answer) -> Answer {
        let question = self.hasher.hash_one((context, text));
        if let Some(answer) = self.answers.borrow().get(&question) {
            return answer.clone();
        }
        let answer = work_out();
        if text.len() <= LONGEST_TEXT {
            self.note(question, answer.clone());
        }
        answer
    }

    fn note(&self, question: u64, answer: Answer) {
        let mut answers = self.answers.borrow_mut();
        if answers.len() == MOST_ANSWERS {
            answers.clear();
        }
        answers.insert(question, answer);
    }
}
