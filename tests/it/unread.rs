//! What was not read does not pass, and what users really bring is read.

use std::io::Write;

use bstr::ByteSlice;

use crate::support::*;

const LINE: &str = "password=Vb7wq2Lr9Tz4\n";

fn zlib(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn utf32(text: &str, to_bytes: fn(u32) -> [u8; 4]) -> Vec<u8> {
    text.chars().flat_map(|character| to_bytes(character.into())).collect()
}

#[test]
fn what_cannot_be_read_is_refused_by_the_filter_and_by_check() {
    let (line, marked) = (LINE.as_bytes(), format!("\u{feff}{LINE}"));
    let capture = b"\x0a\x0d\x0d\x0a\x40\0\0\0\x4d\x3c\x2b\x1a\x01\0\0\0";
    let cases: [(Vec<u8>, &str); 16] = [
        (zip(&[("a.log", line), ("b.log", b"fine")]).replace("b.log", "a.log"), "two of one name"),
        ([zip(&[("a.log", line)]), zip(&[("b.log", b"fine")])].concat(), "two archives joined"),
        ([b"PK\x07\x08".to_vec(), zip(&[("a.log", line)])].concat(), "split zip"),
        ([capture, SAMPLE.as_bytes()].concat(), "packet capture"),
        (zlib(LINE), "zlib data"),
        (zlib(SAMPLE)[2..].to_vec(), "binary data"),
        ([b"\x5d\0\0\x80\0", &zlib(LINE)[..]].concat(), "lzma data"),
        (utf32(LINE, u32::to_le_bytes), "UTF-32"),
        (utf32(&marked, u32::to_le_bytes), "UTF-32"),
        (utf32(&marked, u32::to_be_bytes), "UTF-32"),
        ([&utf16("\u{feff}fine\r\n", u16::to_le_bytes), line].concat(), "8-bit text"),
        ([&utf16("\u{feff}fine\r\n", u16::to_be_bytes)[..], b"pass=Vb7wq"].concat(), "8-bit text"),
        (zip(&[("word/document.xml", b"<t>pass</t><t>word=Vb7wq2Lr9Tz4</t>")]), "a document (docx)"),
        (br"{\rtf1 pass\b word=Vb7wq2Lr9Tz4}".to_vec(), "a document (rtf)"),
        ([SAMPLE.as_bytes(), &gzip(line)].concat(), "a packed file joined"),
        ([&gzip(b"fine\n"), line].concat(), "broken"),
    ];
    let sandbox = Sandbox::new();
    for (content, cause) in cases {
        sandbox.write("input", content);
        sandbox.run("tfredact input -o safe").refuses(cause);
        sandbox.run("tfredact check input").refuses(cause);
        sandbox.run("cat input | tfredact").refuses("error");
        assert_eq!(sandbox.ok("ls -A"), "input\n");
    }
}

#[test]
fn a_log_with_stray_bytes_passes_unchanged() {
    let redactor = builder().build().unwrap();
    let stray: Vec<u8> = (0..0x20).chain(0x80..0xc0).collect();
    for log in [
        [&[0; 100_000][..], b"still creating\n"].concat(),
        b"BM is the first word\n".to_vec(),
        b"ok \xff\0\xfe\x01 done\n".to_vec(),
        b"saw %PDF-1.7 in the body\n".to_vec(),
        ["still creating\n".repeat(40).as_bytes(), &stray].concat(),
    ] {
        assert_eq!(redactor.redact(&log).unwrap().as_bstr(), log.as_bstr());
    }
}

#[test]
fn chinese_and_japanese_in_utf16_are_not_taken_for_8_bit_text() {
    let text = "\u{feff}正在创建资源，请稍候。以上操作已经完成\r\nしばらくおまちください。ただいまさくせいしています\r\n";
    builder().build().unwrap().redact(&utf16(text, u16::to_le_bytes)).unwrap();
}

#[test]
fn xz_zstd_and_padded_gzip_are_read_and_written() {
    let sandbox = Sandbox::with_sample();
    for (ending, magic) in [("gz", &b"\x1f\x8b"[..]), ("xz", b"\xfd7zXZ"), ("zst", b"\x28\xb5\x2f\xfd")] {
        let packed = format!("raw.log.{ending}");
        sandbox.ok(&format!("tfredact debug.log -o {packed}"));
        let bytes = std::fs::read(sandbox.path(&packed)).unwrap();
        assert!(bytes.starts_with(magic));
        sandbox.write("twice", [&bytes[..], &bytes, &[0; 1021]].concat());
        assert_eq!(sandbox.ok("tfredact twice; cat twice | tfredact"), redact(SAMPLE).repeat(4));
        sandbox.write("cut", &bytes[..bytes.len() / 2]);
        sandbox.run("tfredact cut").refuses("broken");

        sandbox.ok(&format!("tfredact debug.log -o a.tar.{ending}; tfredact a.tar.{ending} -o {ending}"));
        assert_eq!(sandbox.read(&format!("{ending}/debug.log")), redact(SAMPLE));
    }
}

#[test]
#[ignore = "needs xz and zstd"]
fn the_real_tools_and_tfredact_read_each_other() {
    let sandbox = Sandbox::with_sample();
    for (tool, ending) in [("xz", "xz"), ("zstd", "zst")] {
        let script = format!("{tool} -c debug.log | tfredact -o a.{ending}; {tool} -dc a.{ending}");
        assert_eq!(sandbox.ok(&script), redact(SAMPLE));
    }
}

#[test]
fn every_one_of_several_joined_tars_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("both.tar", [tar(&[("a.log", b"fine\n")]), tar(&[("b.log", LINE.as_bytes())])].concat());
    assert_has(&sandbox.run("tfredact check both.tar").exits(1).out, &["both.tar/b.log:1"]);
    assert_eq!(sandbox.ok("tfredact both.tar -o safe; cat safe/*"), format!("fine\n{}", redact(LINE)));
}

#[test]
fn a_sparse_member_that_cannot_be_put_together_is_named() {
    let sandbox = Sandbox::new();
    let mut builder = tar::Builder::new(Vec::new());
    builder.append_pax_extensions([("GNU.sparse.major", &b"1"[..])]).unwrap();
    let extensions = builder.get_ref().clone();
    sandbox.write("a.tar", [extensions, tar(&[("a.log", b"1\n4096\n5\nfine\n")])].concat());
    sandbox.run("tfredact check a.tar").refuses("sparse member");
}
