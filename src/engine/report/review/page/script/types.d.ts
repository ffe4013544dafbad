/** What `Review::report` writes. */
interface ReviewReport {
  /** The first halves of pseudonyms. */
  labels: string[];
  files: LogFile[];
  hidden: { words: EntryList; kinds: { kind: string; list: EntryList }[] };
  left: EntryList;
  /** In how many places the log shows a value that it hides elsewhere. */
  exposed: number;
  isLate: boolean;
  warnings: string[];
}

interface LogFile {
  name: string;
  /** The first `shownSize` of its `size` bytes. */
  text: string;
  size: number;
  shownSize: number;
  /** A line of the original, and how many after it went into one pseudonym. */
  folds: [number, number][];
}

interface EntryList {
  entries: Entry[];
  /** Places whose entry found no room. */
  unlisted: number;
}

interface Entry {
  /** As it stands in the redacted log. */
  text: string;
  /** What an `anon-` pseudonym stands for. */
  word?: string | null;
  why: string;
  places: number;
  /** It has no line if it is in a file's name. */
  excerpt: { file: number; line: number | null; before: string; after: string };
}

/** A list of `tfredact.toml`. */
type Action = "hide" | "hide_secrets" | "keep";

interface Decision {
  action: Action;
  text: string;
}

interface LogLine {
  file: number;
  number: number;
  text: string;
}
