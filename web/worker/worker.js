// Does one job, off the main thread. The build puts the bindings of the engine in front of it.

/**
 * @param {WorkerNews} news
 */
function tell(news) {
  postMessage(news);
}

Object.assign(globalThis, { reportProgress: (/** @type {number} */ percent) => tell({ percent }) });

/** @param {File} file */
function bytesOf(file) {
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
}

/**
 * @param {JobOrder} order
 * @returns {JobResult}
 */
function redact({ logs, configurations, key }) {
  const job = new wasm_bindgen.Job();
  job.admit([...logs, ...configurations].reduce((sum, file) => sum + file.size, 0));
  for (const file of configurations) job.configure(file.name, bytesOf(file));
  for (const file of logs) job.add(file.name, bytesOf(file));
  const redaction = job.run(key);
  const files = logs.map(
    (_, index) => new File([/** @type {BlobPart} */ (redaction.take_text(index))], redaction.name(index) ?? ""),
  );
  return { report: JSON.parse(redaction.report()), files };
}

onmessage = async (/** @type {MessageEvent<{engine: WebAssembly.Module, order: JobOrder}>} */ { data }) => {
  try {
    await wasm_bindgen({ module_or_path: data.engine });
    tell({ result: redact(data.order) });
  } catch (error) {
    if (error instanceof DOMException) {
      tell({
        failure:
          "A file cannot be read: it is a folder, or has changed since it was chosen\nStart again, and choose the files themselves.",
      });
    } else if (error instanceof WebAssembly.RuntimeError || !(error instanceof Error)) {
      tell({ failure: "The engine stopped, perhaps for lack of memory\nUse the command: tfredact FILE -o safe.log" });
    } else {
      tell({ failure: error.message });
    }
  }
};
