//! Packs what is written, as gzip, xz or zstd.

use std::io::{self, BufWriter, Write};

use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::Fill;
use crate::engine::Compression;
use crate::shell::error::Error;

/// Higher ones take several times as long.
const XZ_PRESET: u32 = 2;
const ZSTD_FRAME: usize = 4 << 20;

/// Packs as the name's ending says, if it does.
pub fn compressed_if_named<'a>(name: &[u8], fill: Fill<'a>) -> Fill<'a> {
    compressed(Compression::named(name), fill)
}

pub fn compressed(compression: Option<Compression>, fill: Fill) -> Fill {
    let Some(compression) = compression else { return fill };
    Box::new(move |output| {
        match compression {
            Compression::Gzip => {
                let mut encoder = GzEncoder::new(output, flate2::Compression::default());
                fill(&mut encoder)?;
                encoder.try_finish()
            }
            Compression::Xz => {
                let options = XzOptions::with_preset(XZ_PRESET);
                let mut encoder = XzWriter::new(output, options).map_err(Error::writing)?;
                fill(&mut encoder)?;
                encoder.finish().map(drop)
            }
            Compression::Zstd => {
                let mut encoder = BufWriter::with_capacity(ZSTD_FRAME, ZstdFrames(output));
                fill(&mut encoder)?;
                // An empty text needs a frame too.
                encoder.flush().and_then(|()| encoder.get_mut().write(b"")).map(drop)
            }
        }
        .map_err(Error::writing)
    })
}

/// Each write is a frame. The library's own way of writing a stream panics on a full disk.
struct ZstdFrames<'a>(&'a mut dyn Write);

impl Write for ZstdFrames<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.write_all(&compress_to_vec(text, CompressionLevel::Fastest)).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
