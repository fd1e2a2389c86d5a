// Tells the learner when their work is not safe, and lets them download it.
import { button, Notice } from "./alarm";
import { made, page } from "./elements";
import { dropOfflineCopy, isAReloadSafe } from "./offline";
import { Reminder } from "./reminder";
import { current } from "./state";
import { showFile } from "./tabs";
import { showEdited } from "./verdict";
import { HISTORY, type Work } from "./work";

const LOOK_FOR_THE_SERVER_MS = 30_000;
const NO_SERVER =
  "The server does not answer, so this page may not open again. You can go on working. " +
  "Download your work before you reload or close it.";

const nameOf = (path: string) => path.split("/").at(-1);

export function watchOver(work: Work) {
  const reminder = new Reminder(download);
  const storageTrouble = new Notice("danger");
  const noServer = new Notice("danger");
  let hasAskedToPersist = false;

  async function download() {
    await work.opened;
    made("a", { href: URL.createObjectURL(work.zipped()), download: "katas-work.zip" }).click();
    reminder.onDownload();
  }

  async function lookForTheServer() {
    if (document.hidden || !work.hasOwnCode) return;
    if (await isAReloadSafe()) noServer.hide();
    else noServer.show(NO_SERVER, button("Download now", download));
  }

  page.download.onclick = download;
  work.onChangedElsewhere = (paths) => {
    showFile();
    if (paths.some((path) => path.startsWith(current.kata.folder))) showEdited();
  };
  work.onClash = tellOfAClash;
  work.onTrouble = (sentence) => {
    if (!sentence) return storageTrouble.hide();
    storageTrouble.show(sentence, button("Download now", download));
    dropOfflineCopy();
  };
  work.onChanged = (path) => {
    if (path.startsWith("katas/")) reminder.onChange();
    if (path !== HISTORY || !work.hasOwnCode) return;
    reminder.onRun();
    // Firefox asks the learner, so this waits until they have run code of their own.
    if (!hasAskedToPersist) navigator.storage?.persist().catch(() => {});
    hasAskedToPersist = true;
  };
  work.opened.then(() => {
    if (work.hasOwnCode) reminder.onReturn();
  });
  setInterval(lookForTheServer, LOOK_FOR_THE_SERVER_MS);
  window.addEventListener("focus", lookForTheServer);
  window.onbeforeunload = (event) => {
    if (!work.isKept || noServer.isShown) event.preventDefault();
  };
}

function tellOfAClash(path: string, backup: string, other: "tab" | "command") {
  const notice = new Notice("advice");
  const what =
    other === "tab"
      ? `${nameOf(path)} was changed in another tab too. This tab's version stays`
      : `${nameOf(path)} was edited while a command was replacing it. What you typed stays`;
  const open = button(`Open ${nameOf(backup)}`, () => notice.hide());
  open.dataset.open = backup;
  const close = button("OK", () => notice.hide());
  notice.show(`${what}, and the other version is kept as a backup.`, open, close);
}
