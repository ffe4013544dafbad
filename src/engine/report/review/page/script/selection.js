// Turns selected or typed text into texts to hide.

import { byId } from "./dom.js";

/** What no text to hide can hold, since the page shows something else than the log has. */
const NOT_AS_IN_THE_LOG = "[\\n\\0-\\x08\\x0b-\\x1f\\x7f\\u2400-\\u241f\\ufffd█…]";
const WORD = /[\p{L}\p{M}\p{N}]/u;
const TOKEN = /[^\s"'`]/u;
/** A key, or the start of a URL's password, in front of the selected part of a secret. */
const KEY_BEFORE = /^.*(?:[\w\]][=:]|[>(])/;
const SYNTAX_AFTER = /<\/.*|[,;.)\]}]+$/;

export class Hider {
  /** The source of a pattern. */
  pseudonyms = "(?!)";
  #form = byId("hider", HTMLFormElement);
  #input = byId("chosen", HTMLInputElement);
  /**
   * What the selection stands for, until the user edits it.
   * @type {Record<string, string> | null}
   */
  #selected = null;

  /** @param {(action: Action, texts: string[]) => void} decide */
  constructor(decide) {
    document.addEventListener("selectionchange", () => this.#follow());
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.#clear());
    document.addEventListener("pointerdown", ({ target }) => {
      if (this.#selected && !(target instanceof Node && this.#form.contains(target))) this.#clear();
    });
    this.#input.oninput = () => {
      this.#selected = null;
      this.#input.setCustomValidity("");
    };
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      const action = event.submitter?.getAttribute("value") === "hide_secrets" ? "hide_secrets" : "hide";
      const texts = this.#pieces(this.#selected?.[action] ?? this.#input.value, action);
      if (texts.length === 0) {
        this.#input.setCustomValidity("Give text that is not hidden yet, of two characters or more.");
        this.#input.reportValidity();
        return;
      }
      this.#clear();
      getSelection()?.removeAllRanges();
      decide(action, texts);
    };
  }

  #clear() {
    this.#input.value = "";
    this.#input.setCustomValidity("");
    this.#selected = null;
    this.#form.classList.remove("floating");
  }

  #follow() {
    const selection = getSelection();
    if (!selection?.rangeCount || selection.isCollapsed) return;
    const range = selection.getRangeAt(0);
    const codes = [...document.querySelectorAll("#lines code, .entries code")].filter((code) =>
      range.intersectsNode(code),
    );
    const parts = codes.map((code) => split(code, range)).filter((part) => part.inside.trim() !== "");
    if (parts.length === 0) return;
    // Half a secret would leave the other half, so a secret is taken to the ends of its token.
    const secret = parts
      .map((part) => widened(part, TOKEN))
      .map(({ before, inside, after }) => before.replace(KEY_BEFORE, "") + inside + after.replace(SYNTAX_AFTER, ""));
    const hide = parts.map((part) => widened(part, WORD)).map(({ before, inside, after }) => before + inside + after);
    this.#selected = { hide: hide.join("\n"), hide_secrets: secret.join("\n") };
    this.#input.value = hide.join(" ").trim();
    this.#input.setCustomValidity("");
    this.#form.classList.add("floating");
  }

  /**
   * The original has no pseudonyms, so what lies between them is hidden piece by piece.
   * @param {string} text
   * @param {Action} action
   */
  #pieces(text, action) {
    const pieces = text.toWellFormed().split(new RegExp(`${this.pseudonyms}|${NOT_AS_IN_THE_LOG}`));
    const edges = action === "hide" ? /^[\s\p{P}]+|[\s\p{P}]+$/gu : /^\s+|\s+$/g;
    return pieces.map((piece) => piece.replace(edges, "")).filter((piece) => piece.length > 1 && WORD.test(piece));
  }
}

/**
 * An element's text before, inside and after a range.
 * @param {Element} element
 * @param {Range} range
 */
function split(element, range) {
  const [before, after] = [new Range(), new Range()];
  before.selectNodeContents(element);
  before.setEnd(range.startContainer, range.startOffset);
  after.selectNodeContents(element);
  after.setStart(range.endContainer, range.endOffset);
  const [text, start, rest] = [element.textContent ?? "", before.toString(), after.toString()];
  return { before: start, inside: text.slice(start.length, text.length - rest.length), after: rest };
}

/**
 * Leaves, before and after a selection, only what goes on from it in characters of one sort.
 * @param {ReturnType<typeof split>} part
 * @param {RegExp} sort
 */
function widened({ before, inside, after }, sort) {
  const isOther = (character = " ") => !sort.test(character);
  const [left, right] = [isOther(inside[0]) ? [] : [...before], isOther(inside.at(-1)) ? [] : [...after]];
  return {
    before: left.slice(left.findLastIndex(isOther) + 1).join(""),
    inside,
    after: right.slice(0, [...right, " "].findIndex(isOther)).join(""),
  };
}
