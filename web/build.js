// Builds dist/tfredact.html. An argument names another Cargo profile than `release`.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

process.chdir(import.meta.dirname);
const PROFILE = process.argv[2] ?? "release";
const TARGET = "wasm32-unknown-unknown";
const SHARED = "../src/engine/report/review/page";

/** @param {string} path */
function read(path) {
  return readFileSync(path, "utf8").replaceAll("\r\n", "\n");
}

function buildEngine() {
  const home = process.env.CARGO_HOME ?? `${process.env.HOME}/.cargo`;
  // Panic messages name source files, and a path may name whoever built the page.
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${home}=cargo`];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  const build = ["build", "--locked", "--target", TARGET, "--profile", PROFILE, "--target-dir", "target"];
  execFileSync("cargo", build, { stdio: "inherit", env });
  const bind = ["--target", "no-modules", "--remove-name-section", "--out-dir", "dist", "--out-name", "engine"];
  execFileSync("wasm-bindgen", [...bind, `target/${TARGET}/${PROFILE}/tfredact_web.wasm`], { stdio: "inherit" });
}

/** The modules as one script, in the way that the command joins them for its saved page. */
function script() {
  const shared = readdirSync(`${SHARED}/script`).filter((name) => name.endsWith(".js"));
  const modules = [
    ...shared.sort().map((name) => `${SHARED}/script/${name}`),
    "page/engine.js",
    "page/results.js",
    "page/app.js",
  ];
  const lines = modules.flatMap((path) => read(path).split("\n"));
  return lines.filter((line) => !line.startsWith("import ")).join("\n");
}

/** @param {string} text */
function asData(text) {
  return JSON.stringify(text).replaceAll("<", "\\u003c");
}

buildEngine();
/** @type {Record<string, string>} */
const slots = {
  hash: createHash("sha256").update(script()).digest("base64"),
  script: script(),
  style: read(`${SHARED}/review.css`) + read("page/app.css"),
  review: read(`${SHARED}/review.html`),
  worker: asData(read("dist/engine.js") + read("worker/worker.js")),
  engine: asData(gzipSync(readFileSync("dist/engine_bg.wasm"), { level: 9 }).toString("base64")),
  sample: asData(read("page/sample.log")),
  version: /^version = "(.*)"/m.exec(read("../Cargo.toml"))?.[1] ?? "",
  notices: [
    "LICENSE",
    ...readdirSync("../rules/vocabulary")
      .filter((name) => name.endsWith("-NOTICE"))
      .map((name) => `rules/vocabulary/${name}`),
  ]
    .map((path) => read(`../${path}`).replaceAll("&", "&amp;").replaceAll("<", "&lt;"))
    .join("\n"),
};
const page = read("page/index.html").replace(/\{\{(\w+)\}\}/g, (slot, name) => slots[name] ?? slot);
writeFileSync("dist/tfredact.html", page);
console.log(`web/dist/tfredact.html: ${(Buffer.byteLength(page) / 1e6).toFixed(1)} MB`);
