// The page with the engine inside.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { KEY, PROJECT, SAMPLE, Sandbox, WEB_PAGE, downloaded, open, press, select } from "./support.js";

/** @typedef {import("./support.js").Page} Page */

/** @param {Page} page */
function settled(page) {
  return page.locator('body[aria-busy="false"]').waitFor();
}

/**
 * @param {Page} page
 * @param {string[]} paths
 */
async function add(page, ...paths) {
  await page.setInputFiles("#picker", paths);
  await settled(page);
}

/**
 * @param {Page} page
 * @param {string} key
 */
async function giveKey(page, key) {
  await page.locator(".options").evaluate((options) => options.setAttribute("open", ""));
  await page.fill("#key", key);
  await page.keyboard.press("Enter");
}

/**
 * All the redacted files, one after another.
 * @param {Page} page
 */
async function result(page) {
  await settled(page);
  const files = [];
  for (const button of await page.locator("#first-actions .primary").all()) files.push(await downloaded(page, button));
  return Buffer.concat(files.map((file) => file.bytes));
}

test("each fixture gives the command's bytes", async (t) => {
  const [sandbox, { page }] = [new Sandbox(t), await open(t, WEB_PAGE)];
  const names = readdirSync(join(PROJECT, "fixtures"), { recursive: true, encoding: "utf8" }).filter((name) =>
    name.includes("."),
  );
  assert.ok(names.length > 30);
  for (const name of names) {
    const path = sandbox.write(
      basename(name),
      readFileSync(join(PROJECT, "fixtures", name), "utf8").replace(/[«»‹›]/g, ""),
    );
    await page.reload();
    await giveKey(page, KEY);
    await add(page, path);
    assert.deepEqual(await result(page), sandbox.tfredact(path), name);
  }
});

test("gzip, UTF-16 and Latin-1 share one dictionary, under the command's options", async (t) => {
  const [sandbox, { page }] = [new Sandbox(t), await open(t, WEB_PAGE)];
  const paths = [
    sandbox.write("one.log.gz", gzipSync(SAMPLE)),
    sandbox.write("mvirtanen.log", Buffer.from("\ufeffask mvirtanen about 10.4.2.9 in the garden\r\n", "utf16le")),
    sandbox.write("three.log", Buffer.from("25\xb0 and \xa35\n", "latin1")),
  ];
  const configuration = sandbox.write("own.toml", '\ufeffhide = ["garden"]\r\n');
  await giveKey(page, ` ${KEY} `);
  await page.check("#strict");
  await page.setInputFiles("#configurations", configuration);
  await add(page, ...paths);
  const bytes = await result(page);
  assert.deepEqual(bytes, sandbox.tfredact(...paths, "--strict", "--config", configuration));
  assert.match(`${bytes}`, /ask user-\w{8} about ip-\S+ in the name-\w{8}/);
  assert.match(await page.innerText("#first-actions"), /redacted-one\.log\s[^]*redacted-user-\w{8}\.log/);
});

test("each decision applies at once, can be undone, and means the same to the command", async (t) => {
  const [sandbox, { page }] = [new Sandbox(t), await open(t, WEB_PAGE)];
  await giveKey(page, KEY);
  await press(page, "Try a sample");
  await select(page, "cond attem");
  await press(page, "Hide as a name");
  await settled(page);
  await press(page, "Keep quillmesh");
  await press(page, "Keep tuulikello");
  await press(page, "Undo tuulikello");
  const bytes = await result(page);
  assert.match(`${bytes}`, /module\.anon-[^]*the quillmesh plugin[^]*-> "name-\w{8}"/);
  const decisions = await downloaded(page, page.locator("#save"));
  const [log, configuration] = [sandbox.write("sample.log", SAMPLE), sandbox.write(decisions.name, decisions.bytes)];
  assert.deepEqual(bytes, sandbox.tfredact(log, "--config", configuration));
});

test("from a static host it pastes and copies, has a fresh key each time, and can send nothing", async (t) => {
  /** @type {(string | undefined)[]} */
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(WEB_PAGE));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
  const { page, faults } = await open(t, url, { permissions: ["clipboard-read", "clipboard-write"] });
  const copies = new Set();
  for (let visit = 0; visit < 2; visit++) {
    await page.goto(url);
    await page.click("#paste");
    await page.evaluate(() => navigator.clipboard.writeText("reading /Users/mvirtanen/.kube/config\n"));
    await page.keyboard.press("ControlOrMeta+V");
    await press(page, "Copy redacted-text.log");
    await page.getByText("Copied").waitFor();
    const copy = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(copy, /^reading \/Users\/user-\w{8}\/\.kube\/config\n$/);
    copies.add(copy);
  }
  assert.equal(copies.size, 2);
  assert.deepEqual(faults, []);

  await assert.rejects(page.evaluate(() => fetch("/leak")));
  assert.match(faults.splice(0).join(), /Content Security Policy/);
  assert.deepEqual(asked, ["/", "/", "/"]);
});

test("dropped files are read", async (t) => {
  const { page } = await open(t, WEB_PAGE, { viewport: { width: 320, height: 640 } });
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["dial tcp 88.12.40.7:443\n"], "dropped.log"));
    return transfer;
  });
  await page.dispatchEvent("body", "drop", { dataTransfer });
  assert.match(`${await result(page)}`, /^dial tcp ip-\S+:443\n$/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("a refusal names its cause, and leaves the earlier files", async (t) => {
  const [sandbox, { page }] = [new Sandbox(t), await open(t, WEB_PAGE)];
  await add(page, sandbox.write("good.log", SAMPLE));
  const before = await result(page);
  const large = Buffer.alloc(100_000_001, "waiting\n");
  /** @type {[string, Buffer, RegExp][]} */
  const refused = [
    ["report.pdf", Buffer.from("%PDF-1.7\n"), /report\.pdf is a document/],
    ["wide.log", Buffer.from(SAMPLE, "utf16le"), /UTF-16 without a byte-order mark/],
    ["cut.gz", gzipSync(SAMPLE).subarray(0, 99), /broken or cut-off gzip/],
    ["large.log", large, /100 MB[^]*tfredact FILE/],
    ["large.gz", gzipSync(large, { level: 1 }), /100 MB[^]*tfredact FILE|expands to more/],
  ];
  for (const [name, bytes, cause] of refused) {
    await add(page, sandbox.write(name, bytes));
    assert.match(await page.innerText("#failure"), cause);
    assert.deepEqual(await result(page), before);
  }

  await giveKey(page, "short");
  await settled(page);
  assert.match(await page.innerText("#failure"), /shorter than 32 bytes/);
  assert.ok(await page.locator("#first-actions .primary").isDisabled());
  await giveKey(page, KEY);
  assert.deepEqual(await result(page), sandbox.tfredact("good.log"));
});

test("50 MB give the command's bytes, with progress", async (t) => {
  const [sandbox, { page }] = [new Sandbox(t), await open(t, WEB_PAGE)];
  const block =
    SAMPLE + "2026-03-02T09:14:09.015Z [TRACE] dag/walk: visiting the next vertex of the graph\n".repeat(200);
  const path = sandbox.write("large.log", block.repeat(Math.ceil(50e6 / block.length)));
  await giveKey(page, KEY);
  await page.setInputFiles("#picker", path);
  await page.locator('#progress:not([value="0"])').waitFor();
  assert.ok((await result(page)).equals(sandbox.tfredact(path)));
});
