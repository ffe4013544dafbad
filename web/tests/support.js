// A folder for each test, the command, and pages in Chromium that may neither fail nor ask for anything.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("node:test").TestContext} TestContext */

export const PROJECT = join(import.meta.dirname, "../..");
export const WEB_PAGE = join(PROJECT, "web/dist/tfredact.html");
export const SAMPLE = readFileSync(join(PROJECT, "web/page/sample.log"), "utf8");
export const KEY = "5c".repeat(32);

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(() => browser.close());

export class Sandbox {
  folder = mkdtempSync(join(tmpdir(), "tfredact-"));

  /** @param {TestContext} test */
  constructor(test) {
    test.after(() => rmSync(this.folder, { recursive: true }));
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  write(name, content) {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  /**
   * What the command prints.
   * @param {string[]} words
   */
  tfredact(...words) {
    const env = { HOME: this.folder, TFREDACT_KEY: KEY };
    const ran = spawnSync(join(PROJECT, "target/debug/tfredact"), [...words, "--no-env"], {
      cwd: this.folder,
      env,
      maxBuffer: Infinity,
    });
    assert.equal(ran.status, 0, `${ran.stderr}`);
    return ran.stdout;
  }
}

/**
 * The test fails if the page throws, breaks its policy or makes a request.
 * @param {TestContext} test
 * @param {string} place A path, or an address.
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(test, place, options) {
  const url = place.startsWith("http:") ? place : pathToFileURL(place).href;
  const context = await browser.newContext(options);
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  context.on(
    "request",
    (request) => request.url() === url || /^(blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  return { page, faults };
}

/**
 * @param {Page} page
 * @param {import("playwright-core").Locator} button
 */
export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/**
 * Selects the first appearance of a text in the log.
 * @param {Page} page
 * @param {string} text
 */
export async function select(page, text) {
  await page.locator("#lines", { hasText: text }).evaluate((lines, text) => {
    const nodes = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode() && !nodes.currentNode.textContent?.includes(text));
    const start = nodes.currentNode.textContent?.indexOf(text) ?? 0;
    getSelection()?.setBaseAndExtent(nodes.currentNode, start, nodes.currentNode, start + text.length);
  }, text);
  await page.locator("#hider.floating").waitFor();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).first().click();
}
