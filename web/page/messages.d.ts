/** What the page asks of its worker. */
interface JobOrder {
  logs: File[];
  /** Each is a `tfredact.toml`. */
  configurations: File[];
  key: string;
}

interface JobResult {
  report: ReviewReport;
  /** Redacted, and so are their names. */
  files: File[];
}

/** A failure's first line is its cause, and a second says what to try. */
type WorkerNews = { percent: number } | { result: JobResult } | { failure: string };
