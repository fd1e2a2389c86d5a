// The Files dialog: it opens any file of the kata, and adds, renames and deletes the learner's own.
import { showAnswer } from "./answers";
import { check } from "./doing";
import { made, part, sentence } from "./elements";
import { backups, nameOf, ownFiles, suppliedFiles } from "./paths";
import { current, python } from "./state";
import { openFile, showFile } from "./tabs";

const dialog = part<HTMLDialogElement>("files");
const form = part<HTMLFormElement>("naming");
const field = part<HTMLInputElement>("name");
const wrongName = part("wrong-name");

export function showFiles() {
  const { kata } = current;
  part("own-files").replaceChildren(...ownFiles(kata).map(ownRow));
  part("our-files").replaceChildren(...[...suppliedFiles(kata), ...kata.background].map(row));
  part("backups").replaceChildren(...backups(kata).map(row));
  form.hidden = !kata.runs;
  askForAName();
  dialog.showModal();
}

function row(path: string) {
  const opener = made("button", { textContent: nameOf(path, current.kata), translate: false });
  opener.dataset.open = path;
  return made("li", {}, opener);
}

function ownRow(path: string) {
  const { kata } = current;
  const item = row(path);
  if (kata.own.includes(path) || !kata.runs) return item;
  const name = nameOf(path, kata);
  const rename = made("button", { textContent: "Rename", ariaLabel: `Rename ${name}` });
  rename.onclick = () => {
    askForAName(name);
    field.select();
  };
  const remove = made("button", { textContent: "Delete", ariaLabel: `Delete ${name}` });
  remove.onclick = () => changeFile(name, undefined);
  item.append(rename, remove);
  return item;
}

/** Without an old name, it is for a new file. */
function askForAName(old?: string) {
  part("name-label").textContent = old ? `New name for ${old}` : "New file";
  part("use-name").textContent = old ? "Rename" : "Add";
  field.value = old ?? "";
  wrongName.replaceChildren();
  form.onsubmit = (event) => {
    event.preventDefault();
    changeFile(old, field.value);
  };
}

async function changeFile(old: string | undefined, name: string | undefined) {
  if (dialog.ariaBusy === "true") return;
  dialog.ariaBusy = "true";
  try {
    const answer = await python.ask({ file: { kata: `${current.kata.number}`, old, new: name } });
    if (!answer) return;
    if (answer.files.size === 0) {
      wrongName.innerHTML = answer.html;
      return;
    }
    dialog.close();
    const added = ownFiles(current.kata).find((path) => answer.files.has(path));
    if (old) {
      showFile(added);
      showAnswer(answer);
      check();
    } else if (added) {
      openFile(added);
    }
  } catch (error) {
    wrongName.replaceChildren(sentence(error));
  } finally {
    dialog.ariaBusy = "false";
  }
}
