// Which files a kata shows, and which of them is in the editor.
import type { Kata } from "./contents";
import { done } from "./course";
import type { Editor } from "./editor";
import { made, page } from "./elements";
import { bytes, type Work } from "./work";

const NEW_FILE = "New file...";
const ASK_FOR_A_NAME = "The name of the new file, such as test_parts.py:";
const WRONG_NAME = "A name takes small letters, digits and _, and ends in .py. Try again:";

export function showFiles(kata: Kata, work: Work, editor: Editor, wanted = editor.path) {
  const own = ownFiles(kata, work);
  const supplied = suppliedFiles(kata);
  const others = [...kata.background, ...backups(kata, work)];
  const exists = [...own, ...supplied, ...others].includes(wanted);
  const current = exists ? wanted : (own[0] ?? "");
  const isWritable = (path: string) => kata.runs && own.includes(path);

  function open(path: string) {
    showFiles(kata, work, editor, path);
    editor.focus();
  }

  function tabFor(path: string) {
    return made("button", {
      textContent: nameOf(path),
      className: isWritable(path) ? "" : "locked",
      title: isWritable(path) ? path : `${path}, only to read`,
      ariaCurrent: `${path === current}`,
      onclick: () => open(path),
    });
  }

  function addFile() {
    const name = askForAName();
    if (name === null) return open(current);
    const path = `${kata.folder}/${name}`;
    if (!own.includes(path) && !kata.supplied.includes(path)) work.put(path, bytes(""));
    open(path);
  }

  replaceTabs([...new Set([...own, ...supplied, current])].map(tabFor));
  page.more.replaceChildren(new Option("More"));
  for (const path of others) page.more.add(new Option(nameOf(path), path));
  if (kata.runs) page.more.add(new Option(NEW_FILE));
  page.more.onchange = () => (page.more.value === NEW_FILE ? addFile() : open(page.more.value));
  editor.open(current, isWritable(current));
}

function ownFiles(kata: Kata, work: Work): string[] {
  const added = filesUnder(kata.folder, work).filter((path) => !kata.supplied.includes(path));
  return [...new Set([...kata.own, ...added])];
}

function suppliedFiles(kata: Kata): string[] {
  if (!page.testFirst.checked || done[kata.number]) return kata.supplied;
  return kata.supplied.filter((path) => path !== kata.hiddenIfTestFirst);
}

function backups(kata: Kata, work: Work): string[] {
  return filesUnder(kata.folder.replace("katas/", ".kata/backups/"), work);
}

function filesUnder(folder: string, work: Work): string[] {
  return [...work.files.keys()].filter((path) => path.startsWith(`${folder}/`));
}

/** The focus stays in the same place, if it was on a tab. */
function replaceTabs(tabs: HTMLElement[]) {
  const focused = [...page.tabs.children].indexOf(document.activeElement as Element);
  page.tabs.replaceChildren(...tabs);
  tabs[focused]?.focus();
}

function askForAName(): string | null {
  let name = prompt(ASK_FOR_A_NAME);
  while (name !== null && !/^[a-z]\w*\.py$/.test(name)) {
    name = prompt(WRONG_NAME, name);
  }
  return name;
}

function nameOf(path: string): string {
  return path.split("/").at(-1) ?? "";
}
