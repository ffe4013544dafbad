//! Tells the worker how much of the input has been read.

use std::io::{self, Read};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(percent: u8);
}

pub struct Progress {
    done: u64,
    total: u64,
}

impl Progress {
    pub fn of(total: usize) -> Progress {
        Progress { done: 0, total: total.max(1) as u64 }
    }

    pub fn follow<'a>(&'a mut self, bytes: &'a [u8]) -> impl Read + 'a {
        Followed { bytes, progress: self }
    }

    fn percent(&self) -> u8 {
        (100 * self.done / self.total) as u8
    }
}

struct Followed<'a> {
    bytes: &'a [u8],
    progress: &'a mut Progress,
}

impl Read for Followed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, before) = (self.bytes.read(buffer)?, self.progress.percent());
        self.progress.done += count as u64;
        if self.progress.percent() > before {
            report_progress(self.progress.percent());
        }
        Ok(count)
    }
}
