//! Puts the saved page together. `web/build.js` does the same for the page with the engine inside.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

/// They become one script, so no two may use one name at their top level.
const MODULES: [&str; 9] = [
    include_str!("page/script/dom.js"),
    include_str!("page/script/text.js"),
    include_str!("page/script/decisions.js"),
    include_str!("page/script/lists.js"),
    include_str!("page/script/log.js"),
    include_str!("page/script/selection.js"),
    include_str!("page/script/verdict.js"),
    include_str!("page/script/view.js"),
    include_str!("page/saved.js"),
];

pub fn saved(report: &str) -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script = lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n");
    include_str!("page/saved.html")
        .replace("{{hash}}", &BASE64_STANDARD.encode(Sha256::digest(&script)))
        .replace("{{style}}", include_str!("page/review.css"))
        .replace("{{review}}", include_str!("page/review.html"))
        .replace("{{script}}", &script)
        // Last, and with no `<`, so that nothing in a log is read as a slot or as markup.
        .replace("{{report}}", &report.replace('<', "\\u003c"))
}
