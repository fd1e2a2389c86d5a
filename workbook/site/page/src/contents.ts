// The form of course.json, which workbook/site/contents.py writes. Files are named by their paths.

export interface Kata {
  number: number;
  title: string;
  folder: string;
  brief: string;
  buttons: string;
  runs: boolean;
  /** The one to begin with comes first. */
  own: [string, ...string[]];
  supplied: string[];
  background: string[];
  hiddenIfTestFirst: string | null;
}

export interface Part {
  title: string;
  katas: number[];
}

export interface Course {
  format: number;
  mostUploadMb: number;
  /** The most that a room takes. */
  roomLimits: { items: number; requestBytes: number; nameCharacters: number };
  katas: [Kata, ...Kata[]];
  parts: Part[];
  /** HTML that goes into a brief on the test-first route. */
  testFirstNote: string;
  shipped: Record<string, string>;
}
