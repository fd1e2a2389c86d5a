// Joins the page's controls to what they do, and shows the first screen.
import { clearAnswers, showSoFar } from "./answers";
import { kataNumbered } from "./course";
import "./diffs";
import { resume, run, start } from "./doing";
import { editor } from "./editor";
import { page, part } from "./elements";
import { showFiles } from "./files";
import { showFrame } from "./game";
import { watchOver } from "./keeping";
import { isSave } from "./keys";
import { showMap } from "./map";
import { makeMovable } from "./panes";
import { hasARoom, openTheRoom } from "./room/entering";
import { current, python, work } from "./state";
import { openFile } from "./tabs";
import { switchTheme } from "./theme";
import { chooseWork } from "./uploading";
import { showEdited, showLoading } from "./verdict";

const linkedKata = () => kataNumbered(location.hash.slice(1));

document.onclick = (event) => {
  const button = (event.target as Element).closest("button");
  if (!button) return;
  const { call, open, line, jump, close } = button.dataset;
  // The second click of a double click may land on a button that the first has brought there.
  if (call && event.detail > 1) return;
  if (close !== undefined || button.closest("#question")) button.closest("dialog")?.close();
  if (call) run(JSON.parse(call));
  if (open) openFile(open, Number(line));
  if (jump) part(jump).scrollIntoView();
};
document.onkeydown = (event) => {
  if (!isSave(event)) return;
  event.preventDefault();
  if (!page.workbook.hidden) run({ name: "check" });
};

part("begin").onclick = () => resume();
part("bring").onclick = chooseWork;
part("upload").onclick = chooseWork;
part("open-map").onclick = showMap;
part("open-files").onclick = showFiles;
part("open-help").onclick = () => part<HTMLDialogElement>("help").showModal();
part("theme").onclick = switchTheme;
part("save").onclick = () => run({ name: "check" });
part("stop").onclick = () => python.abandon();
part("close-card").onclick = clearAnswers;
part("help-links").innerHTML = part("to-read").innerHTML;
page.testFirst.onchange = () => start(current.kata);
makeMovable(part("columns"));
makeMovable(part("rows"));

watchOver(work);
editor.onEdit = showEdited;
python.onNews = (news) => {
  if (news.frame) showFrame(news.frame);
  if (news.soFar && !showSoFar(news.soFar)) python.abandon();
  showLoading(news);
};
window.name = "katas"; // so that a link from a notebook comes back to this tab
const room = hasARoom ? openTheRoom() : undefined;

await work.open();
window.onhashchange = () => start(linkedKata() ?? current.kata);
if (work.files.size > 0 || linkedKata() || room?.isIn) {
  resume(linkedKata());
} else {
  part("welcome").hidden = false;
  if (room) part("your-name").focus();
}
