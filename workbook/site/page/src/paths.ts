// Which files a kata has, and whose they are. A file is named by its path in the workbook.
import type { Kata } from "./contents";
import { course } from "./course";
import { page } from "./elements";
import { current, work } from "./state";

const BACKUPS = ".kata/backups/";

export function ownFiles(kata: Kata): string[] {
  const stored = filesUnder(kata.folder).filter((path) => !kata.supplied.includes(path));
  return [...new Set([...kata.own, ...stored])];
}

/** The test-first route hides our new tests until its verdict is green. */
export function suppliedFiles(kata: Kata): string[] {
  if (!page.testFirst.checked || current.wasGreen) return kata.supplied;
  return kata.supplied.filter((path) => path !== kata.hiddenIfTestFirst);
}

export function backups(kata: Kata): string[] {
  return filesUnder(kata.folder.replace("katas/", BACKUPS));
}

export function isABackup(path: string): boolean {
  return path.startsWith(BACKUPS);
}

export function exists(path: string): boolean {
  return work.files.has(path) || path in course.shipped;
}

/** A test that the learner wrote in an earlier kata still runs, so that is theirs to change too. */
export function isWritable(path: string): boolean {
  const kata = kataHolding(path);
  if (!kata?.runs) return false;
  return ownFiles(kata).includes(path);
}

export function isBegun(kata: Kata): boolean {
  return ownFiles(kata).some((path) => work.text(path) !== course.shipped[path]);
}

/** What the file is called, seen from that kata. */
export function nameOf(path: string, from: Kata): string {
  const kata = kataHolding(path);
  if (!kata) return path.slice(path.lastIndexOf("/") + 1);
  const name = path.slice(kata.folder.length + 1);
  return kata === from ? name : `${name} (kata ${kata.number})`;
}

function kataHolding(path: string): Kata | undefined {
  return course.katas.find((kata) => path.startsWith(`${kata.folder}/`));
}

function filesUnder(folder: string): string[] {
  const paths = [...work.files.keys()].filter((path) => path.startsWith(`${folder}/`));
  return paths.sort(new Intl.Collator("en", { numeric: true }).compare);
}
