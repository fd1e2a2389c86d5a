// Tells the learner when their work is not safe, and lets them download it.
import { made, page } from "./elements";
import type { Work } from "./work";

export function watchOver(work: Work) {
  work.onTrouble = (text) => {
    page.alarm.textContent = text;
    page.alarm.hidden = !text;
  };
  work.onTakenOver = () => page.elsewhere.showModal();
  page.here.onclick = () => location.reload();
  page.elsewhere.oncancel = (event) => event.preventDefault();
  page.download.onclick = () => {
    made("a", { href: URL.createObjectURL(work.zipped()), download: "katas-work.zip" }).click();
  };
  window.onbeforeunload = (event) => {
    if (!work.isKept) event.preventDefault();
  };
}
