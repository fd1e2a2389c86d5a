// The tabs above the editor, and which file is in it.
import { editor } from "./editor";
import { announce, closeDialogs, made, part } from "./elements";
import { exists, isABackup, isWritable, nameOf, ownFiles, suppliedFiles } from "./paths";
import { current } from "./state";

const tabs = part("tabs");
const note = part("read-only");
const why = part("why-read-only");
const toOwnFile = part("to-own-file");

/** Without a path, the file that is open stays open, and is read afresh. */
export function showFile(wanted = editor.path) {
  const { kata } = current;
  const own = ownFiles(kata);
  const path = exists(wanted) ? wanted : kata.own[0];
  editor.open(path);

  const focused = [...tabs.children].indexOf(document.activeElement as Element);
  const buttons = [...new Set([...own, ...suppliedFiles(kata), path])].map(tabFor);
  tabs.replaceChildren(...buttons);
  buttons[focused]?.focus({ preventScroll: true });
  showWhetherItIsReadOnly(path);
}

/** For the learner to work in, at once. */
export function openFile(path: string, line?: number) {
  closeDialogs();
  showFile(path);
  part("code").scrollIntoView({ block: "nearest" });
  editor.focus(line);
}

function tabFor(path: string) {
  const tab = made("button", { textContent: nameOf(path, current.kata) });
  tab.dataset.open = path;
  tab.ariaCurrent = `${path === editor.path}`;
  tab.classList.toggle("read-only", !isWritable(path));
  if (editor.isMarked(path)) {
    const label = "has the failing line";
    tab.append(made("span", { role: "img", ariaLabel: label, title: label }, " ✗"));
  }
  return tab;
}

function showWhetherItIsReadOnly(path: string) {
  const { kata } = current;
  note.hidden = isWritable(path);
  note.classList.remove("refused");
  toOwnFile.hidden = !kata.runs;
  toOwnFile.textContent = nameOf(kata.own[0], kata);
  toOwnFile.dataset.open = kata.own[0];
  if (!kata.runs) {
    why.textContent = "This kata is only to read here.";
  } else if (isABackup(path)) {
    why.textContent = "This backup is only to read. Copy what you need into";
  } else {
    why.textContent = "This file is ours, and only to read. Write in";
  }
}

editor.onRefusedEdit = () => {
  note.classList.add("refused");
  note.scrollIntoView({ block: "nearest" });
  announce(note.textContent);
};
