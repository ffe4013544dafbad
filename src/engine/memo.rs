//! Remembers answers, since a log shows the same keys, hosts and values over and over.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::RandomState;

const MOST_ANSWERS: usize = 1 << 14;
/// A longer text seldom comes again, and its answer may be large.
const LONGEST_TEXT: usize = 512;

/// It may forget, which costs time and changes no result.
pub struct Memo<Answer> {
    answers: RefCell<HashMap<u64, Answer>>,
    hasher: RandomState,
}

impl<Answer> Default for Memo<Answer> {
    fn default() -> Self {
        Memo { answers: RefCell::default(), hasher: RandomState::default() }
    }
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
