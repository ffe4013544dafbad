//! Gives chunks to threads, and takes their results in order.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::engine::{OneThread, Workers};

/// How many chunks for each thread, and how many bytes in all, may be under way.
const QUEUED: usize = 4;
const QUEUED_BYTES: usize = 24 << 20;

/// More threads than this only wait for the one that reads and writes.
const DEFAULT_MOST_THREADS: usize = 8;
const MOST_THREADS: usize = 256;

/// The calling thread is one of them: it works whenever it would wait.
#[derive(Clone, Copy)]
pub struct Threads(usize);

impl Threads {
    pub fn new(wanted: Option<NonZero<usize>>) -> Threads {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get).min(DEFAULT_MOST_THREADS);
        Threads(wanted.map_or_else(cores, NonZero::get).min(MOST_THREADS))
    }
}

impl Workers for Threads {
    fn in_order<I: Send, O: Send, E>(
        &self,
        items: impl Iterator<Item = Result<(usize, I), E>>,
        work: impl Fn(I) -> O + Sync,
        mut take: impl FnMut(O) -> Result<(), E>,
    ) -> Result<(), E> {
        let threads = self.0;
        let mut items = items.peekable();
        let first = items.next();
        let is_alone = threads == 1 || items.peek().is_none();
        let items = first.into_iter().chain(items);
        if is_alone {
            return OneThread.in_order(items, work, take);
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
}
