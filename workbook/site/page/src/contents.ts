// The form of course.json, which workbook/site/contents.py writes. Files are named by their paths.

export interface Kata {
  number: number;
  title: string;
  folder: string;
  brief: string;
  buttons: string;
  runs: boolean;
  own: string[];
  supplied: string[];
  background: string[];
  hiddenIfTestFirst: string | null;
}

export interface Course {
  format: number;
  mostUploadMb: number;
  katas: [Kata, ...Kata[]];
  shipped: Record<string, string>;
}
