// What passes between the page and its worker. workbook/browser/replies.py makes the answers.

/** By path in the workbook. */
export type Files = Map<string, Uint8Array>;

/** One of the workbook's commands, as workbook/text/calls.py defines it. */
export interface Call {
  name: string;
  kata?: string | null;
  options?: Record<string, string | boolean>;
  test_first?: boolean | null;
}

/** With no old name, a file is added. With no new name, it is deleted. */
export interface FileChange {
  kata: string;
  old?: string;
  new?: string;
}

/** An upload is the path of a ZIP that is among the request's files. */
export type Task = { call: Call } | { upload: string } | { file: FileChange };

export interface Request {
  task: Task;
  /** Those that have changed since this worker last heard. */
  files: Files;
  /** Why earlier workers were ended, by the test that they were in. */
  stuck: Record<string, string>;
  isInARoom: boolean;
}

/** A line for the editor to mark. */
export interface Mark {
  path: string;
  line: number;
  message: string;
}

export interface Answer {
  html: string;
  title: string;
  place: "side" | "wide" | "question";
  files: Files;
  /** The paths of files that are gone, as after a rename. */
  removed?: string[];
  verdict?: string;
  /** The commands that have a use now. */
  tools?: string[];
  lights?: string;
  /** What a screen reader says of a verdict. */
  announcement?: string;
  marks?: Mark[];
  done?: Record<number, boolean>;
  /** In a room, a check's run as the room takes it, in JSON. */
  roomItem?: string;
  /** Memory that was taken is never given back, so this worker should be replaced. */
  bloated?: boolean;
}

export interface Frame {
  pose: [distance: number, height: number, turnDegrees: number];
  obstacles: [left: number, width: number, height: number][];
  crashed: boolean;
  score: number;
  best: number;
  rates: [updates: number, draws: number] | null;
  message: string;
  recent: number[];
  hz: number;
  paused: boolean;
  slow: boolean;
  interpolating: boolean;
}

export interface News {
  loadedBytes?: number;
  test?: string;
  frame?: Frame;
  /** What a long command has found, while it goes on. */
  soFar?: Pick<Answer, "html" | "title" | "place">;
  answer?: Answer;
  crash?: string;
}
