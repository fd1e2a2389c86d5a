// What passes between the page and its worker. workbook/browser/desk.py makes the answers.

/** By path in the workbook. */
export type Files = Map<string, Uint8Array>;

export interface Request {
  command: string;
  /** Those that have changed since this worker last heard. */
  files: Files;
  /** Why earlier workers were ended, by the test that they were in. */
  stuck: Record<string, string>;
}

export interface Answer {
  html: string;
  files: Files;
  verdict?: string;
  lights?: string;
  legend?: string;
  done?: Record<number, boolean>;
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
  answer?: Answer;
  crash?: string;
}
