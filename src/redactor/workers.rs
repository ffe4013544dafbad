//! Gives chunks to threads, and takes their results in order.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::error::Error;

/// How many chunks for each thread, and how many bytes in all, may be under way.
const QUEUED: usize = 4;
const QUEUED_BYTES: usize = 24 << 20;

/// Reading and `take` stay on the calling thread, which is one of the `threads`: it works whenever
/// it would wait. Each item comes with its size in bytes.
pub fn in_order<I: Send, O: Send>(
    threads: usize,
    items: impl Iterator<Item = Result<(usize, I), Error>>,
    work: impl Fn(I) -> O + Sync,
    mut take: impl FnMut(O) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut items = items.peekable();
    let first = items.next();
    let is_alone = threads == 1 || items.peek().is_none();
    let mut items = first.into_iter().chain(items);
    if is_alone {
        return items.try_for_each(|item| take(work(item?.1)));
    }
    let (tasks, queue) = mpsc::channel();
    let queue = Mutex::new(queue);
    let run = |(item, result): (I, Sender<O>)| _ = result.send(work(item));
    let wait_for = |result: Receiver<O>| loop {
        if let Ok(done) = result.try_recv() {
            return done;
        }
        match queue.try_lock().ok().and_then(|queue| queue.try_recv().ok()) {
            Some(task) => run(task),
            None => return result.recv().expect("a worker does not panic"),
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|| std::iter::from_fn(|| queue.lock().ok()?.recv().ok()).for_each(run));
        }
        // Moved in here so that the workers stop however this closure ends.
        let tasks = tasks;
        let mut under_way: VecDeque<(usize, Receiver<O>)> = VecDeque::new();
        let mut take_oldest = |(_, result)| take(wait_for(result));
        for item in items {
            let (size, item) = item?;
            let (sender, result) = mpsc::channel();
            let _ = tasks.send((item, sender));
            under_way.push_back((size, result));
            while under_way.len() > QUEUED * threads
                || under_way.iter().map(|(size, _)| size).sum::<usize>() > QUEUED_BYTES
            {
                under_way.pop_front().map(&mut take_oldest).transpose()?;
            }
        }
        under_way.into_iter().try_for_each(take_oldest)
    })
}
