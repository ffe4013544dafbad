// The whole review: draws a report, and takes the user's decisions.

import { ACTION_NAMES, Decisions } from "./decisions.js";
import { button, byId, download, keepingFocus, make } from "./dom.js";
import { Lists } from "./lists.js";
import { LogView } from "./log.js";
import { Hider } from "./selection.js";
import { anyOf, pseudonymPattern } from "./text.js";
import { KIND_NAMES, showVerdict } from "./verdict.js";

/** @type {Record<string, string>} */
const SHORTCUTS = { "/": "search", h: "chosen" };

export class ReviewView {
  decisions = new Decisions();
  #lists = new Lists();
  #log = new LogView();
  #hider = new Hider((action, texts) => this.#change(() => texts.forEach((text) => this.decisions.add(action, text))));
  /**
   * Words that the user has seen and left. They are no decision, since a `keep` would also hold where one is a name.
   * @type {Set<string>}
   */
  #accepted = new Set();
  /** @type {ReviewReport | null} */
  #report = null;
  #options;

  /** @param {{appliesAtOnce: boolean, onDecision: () => void}} options */
  constructor(options) {
    this.#options = options;
    byId("save").onclick = () =>
      download(this.decisions.fileName, new Blob([this.decisions.toml], { type: "application/toml" }));
    byId("accept").onclick = () => {
      const left = this.#report?.left.entries.map((entry) => entry.text) ?? [];
      this.#accepted = new Set(this.#waiting().length > 0 ? left : []);
      keepingFocus(() => this.#draw());
    };
    document.addEventListener("keydown", (event) => {
      const target = SHORTCUTS[event.key];
      const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
      if (!target || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      byId(target).focus();
    });
  }

  /** @param {ReviewReport} report */
  show(report) {
    this.#report = report;
    keepingFocus(() => this.#draw());
  }

  /** @param {() => void} change */
  #change(change) {
    change();
    keepingFocus(() => this.#draw());
    this.#options.onDecision();
  }

  #waiting() {
    return (
      this.#report?.left.entries.filter(({ text }) => !this.decisions.has(text) && !this.#accepted.has(text)) ?? []
    );
  }

  #draw() {
    if (!this.#report) return;
    const { labels, files, hidden, left } = this.#report;
    const pseudonyms = pseudonymPattern(labels);
    const pending = this.#options.appliesAtOnce ? [] : this.decisions.hides;
    const waiting = this.#waiting();
    const context = {
      pseudonyms,
      files,
      search: this.#log.search.bind(this.#log),
      goTo: this.#log.goTo.bind(this.#log),
    };
    /** @type {(label: string, action: Action) => {label: string, act: (text: string) => void}} */
    const choice = (label, action) => ({ label, act: (text) => this.#change(() => this.decisions.add(action, text)) });
    const unless = (/** @type {unknown[]} */ items, /** @type {string} */ text) =>
      items.length > 0 ? "" : make("p", {}, text);

    showVerdict(this.#report, waiting.length, pending.length);
    this.#hider.pseudonyms = pseudonyms;
    this.#log.show(files, { pseudonym: pseudonyms, pending: anyOf(pending) });

    const words = hidden.words.entries.filter(({ word }) => word && !this.decisions.has(word));
    const withheld = { entries: hidden.words.entries.filter(({ word }) => !word), unlisted: 0 };
    const random = hidden.kinds.filter(({ kind }) => kind === "unknown");
    const sure = hidden.kinds.filter(({ kind }) => kind !== "unknown");
    const folded = (/** @type {typeof sure} */ kinds) =>
      kinds.map(({ kind, list }) => this.#lists.folded(KIND_NAMES[kind] ?? kind, list, context));
    const wordList = this.#lists.list("words", { ...hidden.words, entries: words }, context, choice("Keep", "keep"));
    byId("words").replaceChildren(wordList, unless(words, "No words to look at."));
    byId("unshown").replaceChildren(
      this.#lists.folded("Words that are also part of a sure value", withheld, context),
      ...folded(random),
    );
    byId("kinds").replaceChildren(...folded(sure), unless(sure, "Nothing."));

    const doubtList = this.#lists.list("left", { ...left, entries: waiting }, context, choice("Hide", "hide"));
    byId("doubts").replaceChildren(doubtList, unless(waiting, "Nothing waits for you."));
    byId("accept").hidden = left.entries.every(({ text }) => this.decisions.has(text));
    byId("accept").textContent =
      waiting.length > 0 ? `${waiting.length === 1 ? "It" : `All ${waiting.length}`} can stay` : "Look at them again";
    this.#drawDecisions();
  }

  #drawDecisions() {
    const rows = this.decisions.all.map(({ action, text }) => {
      const undo = button("Undo", () => this.#change(() => this.decisions.remove(text)), {
        className: "link",
        ariaLabel: `Undo ${text}`,
      });
      return make("li", {}, make("code", {}, text), make("small", {}, ACTION_NAMES[action]), undo);
    });
    byId("decisions").replaceChildren(...rows);
    byId("decided").hidden = rows.length === 0;
  }
}
