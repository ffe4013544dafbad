//! Who does the work on chunks. The engine starts no thread of its own.

pub trait Workers {
    /// Does `work` on each item, and gives the results to `take` in the items' order. Reading and
    /// `take` stay on the calling thread. Each item comes with its size in bytes.
    fn in_order<I: Send, O: Send, E>(
        &self,
        items: impl Iterator<Item = Result<(usize, I), E>>,
        work: impl Fn(I) -> O + Sync,
        take: impl FnMut(O) -> Result<(), E>,
    ) -> Result<(), E>;
}

/// The calling thread does it all.
pub struct OneThread;

impl Workers for OneThread {
    fn in_order<I: Send, O: Send, E>(
        &self,
        mut items: impl Iterator<Item = Result<(usize, I), E>>,
        work: impl Fn(I) -> O + Sync,
        mut take: impl FnMut(O) -> Result<(), E>,
    ) -> Result<(), E> {
        items.try_for_each(|item| take(work(item?.1)))
    }
}
