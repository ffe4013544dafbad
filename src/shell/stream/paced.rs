//! Says by the clock when a live batch is due.

use std::time::{Duration, Instant};

use crate::engine::{LiveStream, Moment, Redacted, Refusal, Rewriter};

/// A batch ends when the input pauses for this long, or has gathered for too long or too much.
const PAUSE: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const LARGEST_BATCH: usize = 16 << 20;

#[derive(Default)]
pub struct PacedStream {
    live: LiveStream,
    /// When the first and the latest bytes of this batch came, and how many it has.
    batch: Option<(Instant, Instant, usize)>,
}

impl PacedStream {
    pub fn push(&mut self, text: &[u8]) {
        let now = Instant::now();
        let (first, _, size) = self.batch.unwrap_or((now, now, 0));
        self.batch = Some((first, now, size + text.len()));
        self.live.push(text);
    }

    /// Why the batch should end now, if it should.
    pub fn due(&self) -> Option<Moment> {
        let (first, latest, size) = self.batch?;
        // Held text is read again with each batch, so batches grow with it.
        let is_large = size >= LARGEST_BATCH.max(self.live.held() / 2);
        if latest.elapsed() >= PAUSE {
            Some(Moment::Paused)
        } else {
            (first.elapsed() >= LONGEST_WAIT || is_large).then_some(Moment::Flowing)
        }
    }

    pub fn flush(&mut self, rewriter: &mut Rewriter, moment: Moment) -> Result<Redacted, Refusal> {
        // After a batch that ends in mid-flow, a pause has more to write.
        self.batch = (moment == Moment::Flowing).then(|| (Instant::now(), Instant::now(), 0));
        self.live.flush(rewriter, moment)
    }
}
