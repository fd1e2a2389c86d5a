// The pane that shows the verdict, with the lights and a line of status above it.
import { announce, part, sentence } from "./elements";
import type { Answer, News } from "./messages";

const STARTING = "Python is starting in this page. Meanwhile, read the brief.";

const pane = part("result");
const verdict = part("verdict");
const lights = part("lights");
const status = part("status");
const loading = part("loading");

export function clearVerdict(kataRuns: boolean) {
  lights.replaceChildren();
  verdict.replaceChildren();
  if (!kataRuns) {
    verdict.append(sentence("This kata is only to read here."));
  } else if (!loading.hidden) {
    verdict.append(sentence(STARTING));
  }
  pane.ariaBusy = `${kataRuns}`;
  showStatus("");
}

export function showRunning() {
  pane.ariaBusy = "true";
  showStatus("Running the tests");
}

export function showEdited() {
  showStatus("Changed since this run. Ctrl+S runs it");
}

export function showVerdict(answer: Answer) {
  lights.innerHTML = answer.lights ?? "";
  show(answer.html, answer.announcement);
}

export function showNoVerdict(error: unknown) {
  show(sentence(error).outerHTML);
}

/** Where the panes stand below each other, this scrolls. */
export function bringVerdictIntoView() {
  pane.scrollIntoView({ block: "start" });
}

export function showLoading({ loadedBytes, answer }: News) {
  if (loadedBytes) {
    status.textContent = `Loading Python: ${(loadedBytes / 1e6).toFixed(1)} MB`;
    loading.hidden = false;
  } else if (answer && !loading.hidden) {
    status.textContent = "";
    loading.hidden = true;
  }
}

/** While Python is loading, the status line is taken. */
function showStatus(text: string) {
  if (loading.hidden) status.textContent = text;
}

function show(html: string, announcement?: string) {
  if (verdict.contains(document.activeElement)) verdict.focus({ preventScroll: true });
  verdict.innerHTML = html;
  verdict.scrollTop = 0;
  pane.ariaBusy = "false";
  loading.hidden = true;
  status.textContent = "";
  announce(announcement ?? verdict.textContent);
}
