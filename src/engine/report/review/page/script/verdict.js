// Answers "may I post this?".

import { byId, make } from "./dom.js";
import { counted } from "./text.js";

/** @type {Record<string, string>} */
export const KIND_NAMES = {
  secret: "Secrets",
  email: "Email addresses",
  "aws-account": "AWS accounts",
  ip: "IP addresses",
  user: "Logins",
  org: "Organisations",
  person: "People",
  "cloud-id": "Cloud names and ids",
  host: "Hosts and domains",
  device: "Devices",
  custom: "Texts that you named",
  unknown: "Random strings, which may be secrets",
};

/**
 * @param {ReviewReport} report
 * @param {number} open How many words still wait for a judgement.
 * @param {number} pending How many texts the user has hidden that the log still has.
 * @returns {[tone: string, title: string, text: string]}
 */
function verdictOn(report, open, pending) {
  if (report.exposed > 0) {
    const places = counted(report.exposed, "place");
    return [
      "bad",
      "Do not post this log",
      `In ${places} it shows a value that it hides elsewhere. This page covers them with ████; the log does not. Redact it again, whole, and name the value with --hide.`,
    ];
  }
  if (report.isLate) {
    return [
      "bad",
      "Do not post this log",
      "It was written live, and a name was recognised only after the first lines had gone out. Post a log that was read whole.",
    ];
  }
  if (pending > 0) {
    return [
      "bad",
      "Not yet: apply your decisions",
      `The log still has ${counted(pending, "text")} that you chose to hide.`,
    ];
  }
  if (open > 0) {
    return [
      "ask",
      `Judge ${counted(open, "word")}, then post`,
      "What is not known to be public is hidden. But a public word can be someone's name, and only you can tell.",
    ];
  }
  if (report.warnings.length > 0 || report.left.unlisted > 0) {
    return [
      "ask",
      "Read the warnings before you post",
      "No listed word waits for your judgement, but this review is not complete.",
    ];
  }
  return [
    "good",
    "Ready to post, as far as tfredact can tell",
    "It cannot know a name or a password that is made of everyday words. Search the log for yours.",
  ];
}

/**
 * @param {ReviewReport} report
 * @param {number} open
 * @param {number} pending
 */
export function showVerdict(report, open, pending) {
  const [tone, title, text] = verdictOn(report, open, pending);
  const { words, kinds } = report.hidden;
  const sure = kinds.filter(({ kind }) => kind !== "unknown");
  const random = kinds.filter(({ kind }) => kind === "unknown").map(({ list }) => list);
  const texts = {
    "verdict-title": title,
    "ending-title": title,
    "verdict-text": text,
    "sure-count": total(sure.map(({ list }) => list)),
    "sure-detail": sure
      .map(({ kind }) => (KIND_NAMES[kind] ?? kind).replace(/^.[a-z]/, (start) => start.toLowerCase()))
      .join(", "),
    "safe-count": total([words, ...random]),
    "safe-detail": `words: ${total([words])}, random strings: ${total(random)}`,
    "left-count": `${open}${report.left.unlisted > 0 ? "+" : ""}`,
  };
  for (const [id, content] of Object.entries(texts)) byId(id).textContent = content;
  byId("review").dataset.tone = tone;
  const warnings = [
    ...report.warnings,
    ...(report.left.unlisted > 0 ? ["more words were left than the page can list"] : []),
  ];
  byId("warnings").replaceChildren(...warnings.map((warning) => make("li", {}, warning)));
}

/** @param {EntryList[]} lists */
function total(lists) {
  const count = lists.reduce((sum, list) => sum + list.entries.length, 0);
  return `${count.toLocaleString("en")}${lists.some((list) => list.unlisted > 0) ? "+" : ""}`;
}
