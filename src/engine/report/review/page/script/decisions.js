// What the user has decided, and the `tfredact.toml` that says so.

/** @type {Record<Action, string>} */
export const ACTION_NAMES = { hide: "hide as a name", hide_secrets: "hide as a secret", keep: "keep" };

export class Decisions {
  /** @type {Decision[]} */
  all = [];
  /** Each review's file has a name of its own, so that a second round does not overwrite the first. */
  fileName = `tfredact-decisions-${new Date().toISOString().replace(/[-:Z]/g, "").replace(/\D/g, "-")}.toml`;

  /**
   * It replaces an earlier decision on the same text.
   * @param {Action} action
   * @param {string} text
   */
  add(action, text) {
    this.remove(text);
    this.all.push({ action, text });
  }

  /** @param {string} text */
  remove(text) {
    this.all = this.all.filter((it) => it.text.toLowerCase() !== text.toLowerCase());
  }

  /** @param {string} text */
  has(text) {
    return this.all.some((it) => it.text.toLowerCase() === text.toLowerCase());
  }

  get hides() {
    return this.all.filter((it) => it.action !== "keep").map((it) => it.text);
  }

  get toml() {
    const lists = Object.keys(ACTION_NAMES).map((action) => {
      // A string of JSON is one of TOML, too.
      const entries = this.all.filter((it) => it.action === action).map((it) => `  ${JSON.stringify(it.text)},\n`);
      return entries.length > 0 ? `${action} = [\n${entries.join("")}]\n` : "";
    });
    return `# Decisions from a tfredact review, for --config. Private: do not share or commit this file.\n${lists.join("")}`;
  }
}
