// The buttons that take the redacted files off the page.

import { button, byId, download, make } from "../../src/engine/report/review/page/script/dom.js";
import { sized } from "../../src/engine/report/review/page/script/text.js";

const RESULT_PLACES = ["first-actions", "last-actions"];

/** @param {File[]} files */
export function offerResults(files) {
  for (const id of RESULT_PLACES) byId(id).replaceChildren(...files.map(resultRow));
}

/** While a job runs, what is on offer lacks the latest decision. */
export function withdrawResults() {
  for (const id of RESULT_PLACES)
    byId(id)
      .querySelectorAll("button")
      .forEach((it) => (it.disabled = true));
}

/** @param {File} file */
function resultRow(file) {
  // What was packed comes out as text.
  const name = `redacted-${file.name.replace(/\.(gz|xz|zst)$/i, "")}`;
  const status = make("span", { className: "note", role: "status" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(await file.text());
      status.textContent = "Copied";
    } catch {
      status.textContent = "The browser would not copy it; download it instead";
    }
  };
  return make(
    "div",
    { className: "bar result" },
    button("Download", () => download(name, file), { className: "primary", ariaLabel: `Download ${name}` }),
    button("Copy", copy, { ariaLabel: `Copy ${name}` }),
    make("code", {}, name),
    make("small", {}, sized(file.size)),
    status,
  );
}
