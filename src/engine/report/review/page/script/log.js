// The redacted log, a screenful of lines at a time. A search shows the lines that match, in all files.

import { button, byId, make } from "./dom.js";
import { anyOf, counted, legible, marked, sized } from "./text.js";

const PAGE_LINES = 300;
/** A longer line is shown in pieces, each with the line's number. */
const PIECE = /[^]{1,2000}[^\s",]{0,2000}/gu;

export class LogView {
  #search = byId("search", HTMLInputElement);
  #file = byId("file", HTMLSelectElement);
  /** @type {LogFile[]} */
  #files = [];
  /** @type {LogLine[]} */
  #lines = [];
  /** @type {Record<string, string>} */
  #marks = {};
  /** Of the lines that the search or the file selects, the first that is drawn. */
  #first = 0;

  constructor() {
    this.#search.oninput = () => this.#turnTo(0);
    this.#file.onchange = () => this.#turnTo(0);
    byId("earlier").onclick = () => this.#turnTo(this.#first - PAGE_LINES);
    byId("later").onclick = () => this.#turnTo(this.#first + PAGE_LINES);
  }

  /**
   * @param {LogFile[]} files
   * @param {Record<string, string>} marks
   */
  show(files, marks) {
    this.#marks = marks;
    if (files !== this.#files) {
      const chosen = this.#file.value;
      const options = files.flatMap((file, index) =>
        file.size > 0 ? [new Option(file.name, `${index}`, false, `${index}` === chosen)] : [],
      );
      this.#files = files;
      this.#lines = files.flatMap(linesOf);
      this.#file.replaceChildren(...options);
      const [shown, size] = [
        files.reduce((sum, it) => sum + it.shownSize, 0),
        files.reduce((sum, it) => sum + it.size, 0),
      ];
      byId("partial").hidden = shown === size;
      byId("partial").textContent =
        `Only the first ${sized(shown)} of ${sized(size)} can be read and searched here. The lists cover all of it.`;
    }
    this.#draw();
  }

  /** @param {string} text */
  search(text) {
    this.#search.value = text;
    this.#turnTo(0);
    this.#reveal();
  }

  /**
   * @param {number} file
   * @param {number} number
   */
  goTo(file, number) {
    this.#search.value = "";
    this.#file.value = `${file}`;
    const selected = this.#selected();
    // A line that went into a pseudonym is found where that stands.
    const position = selected.findLastIndex((line) => line.number <= number);
    const first = selected.findIndex((line) => line.number === selected[position]?.number);
    this.#first = Math.max(0, first - PAGE_LINES / 2);
    this.#draw(number);
    const current = byId("lines").querySelector(".current");
    byId("lines").scrollTop = current instanceof HTMLElement ? current.offsetTop - 120 : 0;
    if (!current) byId("log-status").textContent = `Line ${number} lies past the part that is shown`;
    this.#reveal();
  }

  #reveal() {
    byId("log").scrollIntoView();
    byId("lines").focus({ preventScroll: true });
  }

  #selected() {
    const wanted = this.#search.value.trim();
    const pattern = new RegExp(anyOf([wanted]), "i");
    const file = Number(this.#file.value);
    return this.#lines.filter((line) => (wanted ? pattern.test(line.text) : line.file === file));
  }

  /** @param {number} first */
  #turnTo(first) {
    this.#first = Math.max(0, first);
    this.#draw();
    byId("lines").scrollTop = 0;
  }

  /** @param {number} [current] */
  #draw(current) {
    const wanted = this.#search.value.trim();
    const selected = this.#selected();
    if (this.#first >= selected.length) this.#first = 0;
    const page = selected.slice(this.#first, this.#first + PAGE_LINES);
    const marks = { found: anyOf([wanted]), ...this.#marks };
    const rows = page.flatMap(({ file, number, text }, index) => {
      const label = wanted
        ? button(`${number}`, () => this.goTo(file, number), { className: "link", title: "Show the lines round it" })
        : make("span", {}, `${number}`);
      const row = make(
        "div",
        { className: number === current ? "line current" : "line" },
        label,
        make("code", {}, marked(text, marks)),
      );
      const startsFile = wanted && this.#file.length > 1 && page[index - 1]?.file !== file;
      return startsFile ? [make("h3", {}, this.#files[file]?.name ?? ""), row] : [row];
    });
    byId("lines").replaceChildren(...rows);

    const found = new Set(wanted ? selected.map((line) => `${line.file}:${line.number}`) : []).size;
    const range =
      page.length > 0 ? `Lines ${page[0]?.number} to ${page.at(-1)?.number} of ${selected.at(-1)?.number}` : "No lines";
    byId("log-status").textContent = wanted ? `Found in ${counted(found, "line")}` : range;
    this.#file.hidden = this.#file.length < 2 || wanted !== "";
    for (const [id, isPossible] of Object.entries({
      earlier: this.#first > 0,
      later: this.#first + PAGE_LINES < selected.length,
    })) {
      Object.assign(byId(id), { hidden: selected.length <= PAGE_LINES, disabled: !isPossible });
    }
  }
}

/**
 * @param {LogFile} log
 * @param {number} file
 * @returns {LogLine[]}
 */
function linesOf({ text, folds }, file) {
  let [next, passed] = [1, 0];
  const lines = text === "" ? [] : legible(text).replace(/\n$/, "").split("\n");
  return lines.flatMap((line) => {
    const number = next++;
    for (let fold; (fold = folds[passed]) && fold[0] < next; passed++) next += fold[1];
    return (line.length > 4000 ? (line.match(PIECE) ?? []) : [line]).map((text) => ({ file, number, text }));
  });
}
