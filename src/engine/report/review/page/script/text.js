// Makes a log's text readable, and marks things in it.

import { make } from "./dom.js";

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function sized(bytes) {
  return bytes < 1e5 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/**
 * Drops colour codes. Other control characters, and those that reorder text, become visible.
 * @param {string} text
 */
export function legible(text) {
  return text
    .replace(/\x1b\[[0-9;]*[mK]|\r(?=\n|$)/g, "")
    .replace(/[\0-\x08\x0b-\x1f]/g, (control) => String.fromCharCode(0x2400 + control.charCodeAt(0)))
    .replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, "\ufffd");
}

/**
 * The source of a pattern that matches any of the texts.
 * @param {string[]} texts
 */
export function anyOf(texts) {
  const literals = texts.filter(Boolean).map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return literals.sort((a, b) => b.length - a.length).join("|") || "(?!)";
}

/** @param {string[]} labels */
export function pseudonymPattern(labels) {
  return `(?:${anyOf(labels)})-[0-9a-f]{8}(?:\\.example)?`;
}

/**
 * @param {string} text
 * @param {Record<string, string>} patterns By the class that a match gets. An earlier one wins.
 */
export function marked(text, patterns) {
  const classes = Object.keys(patterns);
  const pattern = new RegExp(
    Object.values(patterns)
      .map((source) => `(${source})`)
      .join("|"),
    "gi",
  );
  const fragment = document.createDocumentFragment();
  let copied = 0;
  for (const match of text.matchAll(pattern)) {
    const className = classes[match.slice(1).findIndex(Boolean)];
    fragment.append(text.slice(copied, match.index), make("mark", { className }, match[0]));
    copied = match.index + match[0].length;
  }
  fragment.append(text.slice(copied));
  return fragment;
}
