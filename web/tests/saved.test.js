// The page of `--review`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { SAMPLE, Sandbox, downloaded, open, press, select } from "./support.js";

/**
 * @param {import("./support.js").TestContext} t
 * @param {string} log
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function reviewed(t, log, options) {
  const sandbox = new Sandbox(t);
  sandbox.write("debug.log", log);
  sandbox.tfredact("debug.log", "-o", "safe.log", "--review", "review.html");
  return { sandbox, ...(await open(t, join(sandbox.folder, "review.html"), options)) };
}

test("the verdict follows the decisions, and a second round adds to the first", async (t) => {
  const { sandbox, page } = await reviewed(t, `${SAMPLE}the gate opens to green!table#lamp today\n`);
  assert.match(await page.innerText("#verdict-title"), /^Judge \d+ words?, then post$/);
  await page.click("#accept");
  assert.match(await page.innerText("#verdict-title"), /^Ready to post/);

  await press(page, "Keep quillmesh");
  await select(page, "table");
  await press(page, "Hide as a secret");
  assert.match(await page.innerText("#ending-title"), /^Not yet/);
  const first = await downloaded(page, page.locator("#save"));
  assert.ok((await page.innerText("#last-actions")).includes(`--config ${first.name}`));
  sandbox.write(first.name, first.bytes);
  sandbox.tfredact("debug.log", "-o", "safe.log", "--review", "review.html", "--config", first.name);

  await page.reload();
  assert.match(await page.innerText("#lines"), /the quillmesh plugin[^]*opens to secret-\w{8} today/);
  assert.doesNotMatch(await page.content(), /green!|#lamp/);
  await page.fill("#chosen", "second attempt");
  await press(page, "Hide as a name");
  const second = await downloaded(page, page.locator("#save"));
  assert.notEqual(second.name, first.name);
  sandbox.write(second.name, second.bytes);
  for (const words of [["debug.log", "--config", first.name], ["safe.log"]]) {
    assert.match(
      `${sandbox.tfredact(...words, "--config", second.name)}`,
      /-> "name-\w{8}"[^]*opens to secret-\w{8} today/,
    );
  }
});

test("a selected part of a secret hides its whole token, and not its key", async (t) => {
  const { page } = await reviewed(t, "gate=blue!table#door, then <a>red$stone</a> and left%anon-0a1b2c3d%right\n");
  for (const part of ["tabl", "ston", "lef"]) {
    await select(page, part);
    await press(page, "Hide as a secret");
  }
  assert.deepEqual(await page.locator("#decisions code").allInnerTexts(), [
    "blue!table#door",
    "red$stone",
    "left%",
    "%right",
  ]);
});

test("a log's text stays text", async (t) => {
  const line = "</script><img src=x onerror=alert(1)><!-- {{script}} $& <b>bold</b>";
  const { page } = await reviewed(t, `\x1b[31m${line}\x1b[0m tuulikello\r\n`);
  assert.match(
    (await page.textContent("#lines code")) ?? "",
    /^<\/script><img src=x onerror=alert\(1\)><!-- \{\{script\}\} \$& <b>bold<\/b> anon-\w{8}$/,
  );
  assert.equal(await page.locator("img, b").count(), 0);
});

test("lines have the original's numbers, and a search finds every place", async (t) => {
  const key = `-----BEGIN PRIVATE KEY-----\n${"TWFkZSB1cCBmb3IgYSB0ZXN0IGFuZCBubyBrZXkgYXQgYWxsIHJlYWxseSBub3Qh\n".repeat(5)}-----END PRIVATE KEY-----\n`;
  const { page } = await reviewed(t, `${key}${"waiting for tuulikello\n".repeat(400)}the end\n`);
  assert.match(await page.innerText("#words"), /line 8\b/);
  await press(page, "400 places");
  assert.equal(await page.innerText("#log-status"), "Found in 400 lines");
  await page.fill("#search", "THE END");
  await press(page, "408");
  assert.match(await page.innerText(".line.current"), /^408\s+the end$/);
});

test("it works by keyboard", async (t) => {
  const { page } = await reviewed(t, "waiting for tuulikello and quillmesh in the garden\n");
  const focused = () => page.evaluate(() => document.activeElement?.ariaLabel);
  for (let tabs = 0; tabs < 4; tabs++) await page.keyboard.press("Tab");
  assert.equal(await focused(), "Keep quillmesh");
  await page.keyboard.press("Enter");
  assert.equal(await focused(), "Keep tuulikello");
  await page.keyboard.press("h");
  await page.keyboard.type("garden\n");
  assert.match(await page.innerText("#decisions"), /quillmesh\s+keep[^]*garden\s+hide as a name/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("/");
  assert.equal(await focused(), "Search the redacted log");
});

test("nothing sticks out of a narrow screen", async (t) => {
  const { page } = await reviewed(t, SAMPLE, { viewport: { width: 320, height: 640 }, colorScheme: "dark" });
  await press(page, "Keep quillmesh");
  await page.locator("#kinds summary").first().click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("of a very large log it shows a part, and says so", async (t) => {
  const { page } = await reviewed(
    t,
    `${"Still creating the resource, please wait a little longer\n".repeat(160_000)}tuulikello\n`,
  );
  assert.match(await page.innerText("#partial"), /first 8.0 MB of 9.1 MB/);
  assert.match(await page.innerText("#words"), /tuulikello[^]*line 160001/);
});
