// Runs the engine. Each job gets a worker of its own, which takes its memory along when it ends.

import { byId } from "../../src/engine/report/review/page/script/dom.js";

/**
 * A text that the build has put into the page.
 * @param {string} id
 * @returns {string}
 */
export function embedded(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

async function compile() {
  const binary = atob(embedded("engine"));
  const packed = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

export class EngineRunner {
  #engine = compile();
  #source = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
  /** @type {Worker | undefined} */
  #worker;

  /**
   * A job that is still running is dropped, and no more is heard of it.
   * @param {JobOrder} order
   * @param {(news: WorkerNews) => void} hear
   */
  run(order, hear) {
    this.stop();
    const worker = new Worker(this.#source);
    const tell = (/** @type {WorkerNews} */ news) => {
      if (worker !== this.#worker) return;
      if (!("percent" in news)) this.stop();
      hear(news);
    };
    const fail = () =>
      tell({
        failure: "This browser cannot run the engine\nUse a newer one, or the command: tfredact FILE -o safe.log",
      });
    this.#worker = Object.assign(worker, {
      onerror: fail,
      onmessage: (/** @type {MessageEvent} */ { data }) => tell(data),
    });
    this.#engine.then((engine) => worker.postMessage({ engine, order }), fail);
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
