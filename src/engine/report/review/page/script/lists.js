// Lists of words and pseudonyms, each entry in its context.

import { button, keepingFocus, make } from "./dom.js";
import { counted, legible, marked } from "./text.js";

const FIRST_ROWS = 12;
const MORE_ROWS = 200;

/**
 * @typedef {object} ListContext
 * @property {string} pseudonyms The source of a pattern.
 * @property {LogFile[]} files
 * @property {(text: string) => void} search
 * @property {(file: number, line: number) => void} goTo
 */

export class Lists {
  /**
   * How many rows each list shows, and which are open. That outlasts a new report.
   * @type {Map<string, number>}
   */
  #lengths = new Map();
  /** @type {Set<string>} */
  #open = new Set();

  /**
   * @param {string} name
   * @param {EntryList} list
   * @param {ListContext} context
   * @param {{label: string, act: (text: string) => void}} [choice]
   * @returns {HTMLElement}
   */
  list(name, list, context, choice) {
    const length = this.#lengths.get(name) ?? FIRST_ROWS;
    const rows = list.entries.slice(0, length).map((entry) => entryRow(entry, context, choice));
    const element = make("div", {}, make("ul", { className: "entries" }, ...rows));
    const rest = list.entries.length - length;
    if (rest > 0) {
      const label = rest > MORE_ROWS ? `Show ${MORE_ROWS} of the other ${rest}` : `Show the other ${rest}`;
      const more = () => {
        this.#lengths.set(name, length + MORE_ROWS);
        keepingFocus(() => element.replaceWith(this.list(name, list, context, choice)));
      };
      element.append(make("p", {}, button(label, more)));
    }
    if (list.unlisted > 0) {
      element.append(
        make(
          "p",
          { className: "caution" },
          `This list is full, and leaves out ${counted(list.unlisted, "more place")}.`,
        ),
      );
    }
    return element;
  }

  /**
   * A list that starts folded.
   * @param {string} title
   * @param {EntryList} list
   * @param {ListContext} context
   */
  folded(title, list, context) {
    const places = list.entries.reduce((sum, entry) => sum + entry.places, list.unlisted);
    const counts = `${list.unlisted > 0 ? "over " : ""}${counted(list.entries.length, "value")} in ${counted(places, "place")}`;
    const summary = make("summary", {}, `${title} `, make("small", {}, counts));
    const details = make(
      "details",
      { open: this.#open.has(title), hidden: places === 0 },
      summary,
      this.list(title, list, context),
    );
    details.ontoggle = () => (details.open ? this.#open.add(title) : this.#open.delete(title));
    return details;
  }
}

/**
 * @param {Entry} entry
 * @param {ListContext} context
 * @param {{label: string, act: (text: string) => void}} [choice]
 */
function entryRow({ text, word, why, places, excerpt }, { pseudonyms, files, search, goTo }, choice) {
  const term = word ?? text;
  const { file, line } = excerpt;
  const beside = (/** @type {string} */ side) => marked(legible(side), { pseudonym: pseudonyms });
  const where = `${files.length > 1 || line === null ? `${files[file]?.name}, ` : ""}${line === null ? "its name" : `line ${line}`}`;
  // The buttons that only look are skipped by Tab, so that it goes from one decision to the next.
  const look = { className: "link", tabIndex: choice ? -1 : 0 };
  return make(
    "li",
    {},
    make(
      "div",
      {},
      make("span", { className: "term" }, legible(term)),
      make(
        "small",
        {},
        button(counted(places, "place"), () => search(text), look),
      ),
    ),
    make(
      "div",
      { className: "context" },
      make("code", {}, beside(excerpt.before.trimStart()), make("mark", {}, legible(term)), beside(excerpt.after)),
      make("small", {}, line === null ? where : button(where, () => goTo(file, line), look), ` · ${why}`),
    ),
    choice ? button(choice.label, () => choice.act(term), { ariaLabel: `${choice.label} ${term}` }) : "",
  );
}
