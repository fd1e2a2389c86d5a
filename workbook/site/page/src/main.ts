// Joins the parts. Every button holds a call, and Python's answer to it is ready to show.
import type { Kata } from "./contents";
import { course, done, kataNumbered } from "./course";
import { Editor } from "./editor";
import { page } from "./elements";
import { Game } from "./game";
import { watchOver } from "./keeping";
import type { Answer, Call } from "./messages";
import { showProgress } from "./progress";
import { Python } from "./python";
import { showFiles } from "./tabs";
import { TextPane } from "./text";
import { switchTheme } from "./theme";
import { showToolbar, showUsefulTools, switchAllTools } from "./toolbar";
import { VerdictPane } from "./verdict";
import { Work } from "./work";

const work = new Work(course.format, course.shipped);
const python = new Python(work);
const editor = new Editor(page.editor, work);
const game = new Game(page.game, python);
const textPane = new TextPane();
const verdictPane = new VerdictPane();
let kata = course.katas[0];

function callFor(name: string, options: Call["options"] = {}): Call {
  return { name, kata: `${kata.number}`, options };
}

async function run(call: Call) {
  call.kata ??= `${kata.number}`;
  switch (call.name) {
    case "start":
      page.testFirst.checked = call.test_first ?? page.testFirst.checked;
      await start(kataNumbered(call.kata) ?? kata, call.options);
      if (document.activeElement === document.body) editor.focus();
      return;
    case "check":
      return check(call.options);
    case "brief":
      return textPane.show(kata.brief);
    case "play":
      return textPane.showWhenReady(htmlOf(game.play(call), kata.brief));
    default:
      return textPane.showWhenReady(htmlOf(python.ask({ call })));
  }
}

async function check(options: Call["options"] = {}) {
  if (!kata.runs) return;
  const isLatest = verdictPane.takeTurn();
  verdictPane.showRunning();
  try {
    const answer = await python.ask({ call: callFor("check", options) }, isLatest);
    showProgress(kata, answer?.done);
    if (!answer || !isLatest()) return;
    verdictPane.showAnswer(answer);
    showUsefulTools(answer.tools);
    // A test may have written a file, and a kata that is done shows its hidden tests.
    if (answer.files.size > 0 || done[kata.number]) showFiles(kata, work, editor);
  } catch (error) {
    if (isLatest()) verdictPane.showError(error);
  }
}

async function start(next: Kata, options: Call["options"] = {}) {
  showKata(next);
  const call = { ...callFor("start", options), test_first: page.testFirst.checked };
  const started = python.ask({ call }).catch(() => null); // the check will show any error
  const checked = check();
  const answer = await started;
  if (next !== kata) return; // the learner has moved on meanwhile
  if (answer?.html) textPane.show(answer.html + kata.brief);
  showFiles(kata, work, editor);
  await checked;
}

/** All that can be shown without Python. */
function showKata(next: Kata) {
  kata = next;
  history.replaceState(null, "", `#${kata.number}`);
  document.title = kata.title;
  showToolbar(kata);
  page.save.disabled = !kata.runs;
  page.testFirst.disabled = !kata.hiddenIfTestFirst;
  verdictPane.clear(kata.runs);
  showProgress(kata);
  textPane.show(kata.brief);
  const isTestFirst = page.testFirst.checked && kata.hiddenIfTestFirst;
  showFiles(kata, work, editor, isTestFirst ? `${kata.folder}/test_mine.py` : "");
}

/** An answer that has changed a kata's files, as a reset does, also needs a new verdict. */
async function htmlOf(coming: Promise<Answer | null>, below = ""): Promise<string | null> {
  const answer = await coming;
  if (!answer) return null;
  if ([...answer.files.keys()].some((path) => path.startsWith("katas/"))) {
    showFiles(kata, work, editor);
    check();
  }
  return answer.html + below;
}

async function countDone() {
  const answer = await python.ask({ call: callFor("list") }).catch(() => null);
  showProgress(kata, answer?.done);
}

async function upload(file: File): Promise<Answer | null> {
  try {
    if (file.size > course.mostUploadMb * 1e6) {
      const limit = `work may take ${course.mostUploadMb} MB`;
      throw new Error(`${file.name} is too big: ${limit}. Nothing was changed.`);
    }
    const path = `/tmp/${file.name.replace(/[^\w.-]+/g, "_").slice(-100)}`;
    const content = new Map([[path, new Uint8Array(await file.arrayBuffer())]]);
    const answer = await python.ask({ upload: path }, undefined, content);
    page.testFirst.checked = Boolean(work.progress().test_first);
    countDone();
    return answer;
  } finally {
    page.chosen.value = ""; // so that the same file can be chosen again
  }
}

python.onNews = (news) => {
  if (news.frame) game.show(news.frame);
  verdictPane.showLoading(news);
};
watchOver(work);
editor.onEdit = () => verdictPane.showEdited();

document.onclick = ({ target }) => {
  const call = (target as HTMLElement).closest<HTMLElement>("[data-call]")?.dataset.call;
  if (call) run(JSON.parse(call));
};
document.onkeydown = (event) => {
  if ((event.ctrlKey || event.metaKey) && event.code === "KeyS") {
    event.preventDefault();
    check();
  }
};
page.save.onclick = () => check();
page.back.onclick = () => textPane.show(kata.brief);
page.allTools.onclick = switchAllTools;
page.katas.onchange = () => start(kataNumbered(page.katas.value) ?? kata);
page.testFirst.onchange = () => start(kata);
page.theme.onclick = switchTheme;
page.close.onclick = () => page.game.close();
page.upload.onclick = () => page.chosen.click();
page.chosen.onchange = () => {
  const file = page.chosen.files?.[0];
  if (file) textPane.showWhenReady(htmlOf(upload(file)));
};
window.name = "katas"; // so that a link from a notebook comes back to this tab
window.onhashchange = () => start(kataNumbered(location.hash.slice(1)) ?? kata);

await work.open();
const progress = work.progress();
const lastVisited = course.katas.find((other) => other.folder === `katas/${progress.current}`);
page.testFirst.checked = Boolean(progress.test_first);
await start(kataNumbered(location.hash.slice(1)) ?? lastVisited ?? kata);
countDone();
