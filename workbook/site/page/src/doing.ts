// Carries out a call. Every button holds one, and Python's answer to it is ready to show.
import { clearAnswers, followARun, showAnswer, showWhenReady } from "./answers";
import type { Kata } from "./contents";
import { course, kataNumbered } from "./course";
import { editor } from "./editor";
import { page, part } from "./elements";
import { play } from "./game";
import { showProgress } from "./map";
import type { Answer, Call } from "./messages";
import { ownFiles } from "./paths";
import { current, python, work } from "./state";
import { showFile } from "./tabs";
import { showToolbar, showUsefulTools } from "./toolbar";
import * as pane from "./verdict";

let latestCheck = 0;

export async function run(call: Call) {
  call.kata ??= `${current.kata.number}`;
  switch (call.name) {
    case "start":
      page.testFirst.checked = call.test_first ?? page.testFirst.checked;
      if (call.options?.carry) return showWhenReady(carry(call));
      return start(kataNumbered(call.kata) ?? current.kata);
    case "check":
      return saveAndRun(call.options);
    case "brief":
      return showBrief();
    case "play":
      return showWhenReady(play(call));
    default:
      return showWhenReady(python.ask({ call }).then(followChanges));
  }
}

async function saveAndRun(options: Call["options"]) {
  pane.bringVerdictIntoView();
  const verdict = await check(options);
  if (verdict) followARun(verdict === "green");
}

/** Gives the verdict, if this is still the latest check when it comes. */
export async function check(options: Call["options"] = {}): Promise<string | undefined> {
  const { kata } = current;
  if (!kata.runs) return;
  const turn = ++latestCheck;
  const isLatest = () => turn === latestCheck;
  pane.showRunning();
  try {
    const call = { name: "check", kata: `${kata.number}`, options };
    const answer = await python.ask({ call }, isLatest);
    showProgress(answer?.done);
    if (!answer || !isLatest()) return;
    if (answer.verdict === "green") current.wasGreen = true;
    editor.mark(answer.marks ?? []);
    showFile(); // a test may have written a file, and a green shows the hidden tests
    showUsefulTools(answer.tools);
    pane.showVerdict(answer);
    return answer.verdict;
  } catch (error) {
    if (isLatest()) pane.showNoVerdict(error);
  }
}

export async function start(kata: Kata) {
  const testFirst = page.testFirst.checked;
  // Until Python has stored the choice, it is kept with the address, where a reload finds it.
  history.replaceState({ testFirst }, "", `#${kata.number}`);
  showKata(kata);
  const call = { name: "start", kata: `${kata.number}`, test_first: testFirst };
  const started = python.ask({ call }).catch(() => null); // the check will show any error
  check();
  const answer = await started;
  if (history.state?.testFirst === work.progress().test_first) history.replaceState(null, "");
  if (answer && kata === current.kata) showAnswer(answer);
}

/** Opens that kata, or else the one that the stored work was on. */
export function resume(wanted?: Kata) {
  const progress = work.progress();
  const last = course.katas.find((kata) => kata.folder === `katas/${progress.current}`);
  page.testFirst.checked = history.state?.testFirst ?? Boolean(progress.test_first);
  start(wanted ?? last ?? current.kata);
  python.ask({ call: { name: "list" } }).then(
    (answer) => showProgress(answer?.done),
    () => {}, // the check has shown the error
  );
}

/** All that can be shown without Python. */
function showKata(kata: Kata) {
  current.kata = kata;
  current.wasGreen = false;
  latestCheck++;
  document.title = kata.title;
  part("welcome").hidden = true;
  for (const id of ["workbook", "course", "your-work"]) part(id).hidden = false;
  part<HTMLButtonElement>("save").disabled = !kata.runs;
  part("route").hidden = !kata.hiddenIfTestFirst;

  const isTestFirst = page.testFirst.checked && kata.hiddenIfTestFirst;
  part("brief").innerHTML = kata.brief;
  if (isTestFirst)
    part("brief").querySelector("h1")?.insertAdjacentHTML("afterend", course.testFirstNote);
  showToolbar(kata);
  showProgress();
  pane.clearVerdict(kata.runs);
  editor.mark([]);
  showFile(isTestFirst ? `${kata.folder}/test_mine.py` : kata.own[0]);
  showBrief();
  current.onMove();
}

function showBrief() {
  const isOnTheTickBox = document.activeElement === page.testFirst;
  clearAnswers();
  part("text").scrollTop = 0;
  scrollTo(0, 0);
  if (!isOnTheTickBox) part("text").focus({ preventScroll: true });
}

/** The learner stays where they are if Python has a question first. */
async function carry(call: Call): Promise<Answer | null> {
  const answer = await python.ask({ call });
  if (!answer || answer.place === "question") return answer;
  start(kataNumbered(call.kata ?? "") ?? current.kata);
  showAnswer(answer);
  return null;
}

/** An answer that has changed a file, as a reset does, shows that file and needs a new verdict. */
function followChanges(answer: Answer | null): Answer | null {
  const changed = ownFiles(current.kata).filter((path) => answer?.files.has(path));
  if (changed.length > 0) {
    showFile(changed.includes(editor.path) ? editor.path : changed[0]);
    check();
  }
  return answer;
}
