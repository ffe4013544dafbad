// The page with the engine inside: takes logs and options, and redacts again after each change.

import { byId, make } from "../../src/engine/report/review/page/script/dom.js";
import { counted } from "../../src/engine/report/review/page/script/text.js";
import { ReviewView } from "../../src/engine/report/review/page/script/view.js";
import { EngineRunner, embedded } from "./engine.js";
import { offerResults, withdrawResults } from "./results.js";

const runner = new EngineRunner();
const view = new ReviewView({ appliesAtOnce: true, onDecision: () => refresh() });
const freshKey = [...crypto.getRandomValues(new Uint8Array(32))]
  .map((byte) => byte.toString(16).padStart(2, "0"))
  .join("");
const [picker, keyField, strictBox, configurationPicker] = [
  input("picker"),
  input("key"),
  input("strict"),
  input("configurations"),
];
const pasteBox = byId("paste", HTMLTextAreaElement);
/** @type {File[]} */
let logs = [];
/**
 * Those of `logs` that have been redacted before. They stay if a later one is refused.
 * @type {File[]}
 */
let provenLogs = [];
/** @type {File | null} */
let sampleLog = null;

/** @param {string} id */
function input(id) {
  return byId(id, HTMLInputElement);
}

/** @param {File[]} files */
function addLogs(files) {
  if (files.length === 0) return;
  logs = [...logs.filter((log) => log !== sampleLog), ...files];
  refresh();
}

/** @param {string} text */
function addText(text) {
  if (text.trim() !== "") addLogs([new File([text], "text.log")]);
}

/** @param {string} [failure] Of the job before, to be left on show. */
function refresh(failure = "") {
  const [cause = "", ...advice] = failure.split("\n");
  byId("failure").replaceChildren(...(failure ? [make("strong", {}, cause), make("p", {}, ...advice)] : []));
  withdrawResults();
  showProgress(logs.length > 0 ? 0 : null);
  if (logs.length === 0) return runner.stop();
  const options = new File([`strict = ${strictBox.checked}\n${view.decisions.toml}`], "Your decisions");
  const configurations = [...(configurationPicker.files ?? []), options];
  runner.run({ logs, configurations, key: keyField.value || freshKey }, hear);
}

/** @param {WorkerNews} news */
function hear(news) {
  if ("percent" in news) return showProgress(news.percent);
  if ("failure" in news) return giveUp(news.failure);
  const isFirst = byId("outcome").hidden;
  provenLogs = logs;
  byId("outcome").hidden = false;
  document.body.classList.add("has-logs");
  byId("loaded").textContent = `${counted(logs.length, "file")} in this review.`;
  view.show(news.result.report);
  offerResults(news.result.files);
  showProgress(null);
  if (isFirst) byId("verdict-title").focus();
}

/** @param {string} failure */
function giveUp(failure) {
  const [hasNewLogs, kept] = [logs !== provenLogs, provenLogs];
  // If the fault is in the options, the logs wait for better ones, and no result is on offer.
  logs = hasNewLogs ? kept : [];
  refresh(failure);
  logs = kept;
  byId("failure").scrollIntoView({ block: "nearest" });
}

/** @param {number | null} percent */
function showProgress(percent) {
  Object.assign(byId("progress"), { hidden: percent === null, value: percent ?? 0 });
  document.body.ariaBusy = `${percent !== null}`;
}

byId("choose").onclick = () => picker.click();
picker.onchange = () => {
  addLogs([...(picker.files ?? [])]);
  picker.value = "";
};
byId("try").onclick = () => addLogs([(sampleLog = new File([embedded("sample")], "sample.log"))]);
byId("restart").onclick = () => location.reload();
for (const option of [keyField, strictBox, configurationPicker]) option.onchange = () => refresh();

document.addEventListener("paste", (event) => {
  if (event.target instanceof HTMLInputElement || !event.clipboardData) return;
  event.preventDefault();
  const files = [...event.clipboardData.files];
  if (files.length > 0) addLogs(files);
  else addText(event.clipboardData.getData("text/plain"));
});
// Some keyboards on phones put the clipboard in with no paste event.
pasteBox.oninput = () => (byId("typed").hidden = pasteBox.value === "");
byId("typed").onclick = () => {
  addText(pasteBox.value);
  pasteBox.value = "";
  byId("typed").hidden = true;
};

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dragging");
  addLogs([...(event.dataTransfer?.files ?? [])]);
});
