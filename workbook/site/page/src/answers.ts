// Shows the answer to a button in its place: on a card above the brief, or in a dialog.
import { editor } from "./editor";
import { announce, closeDialogs, part, sentence } from "./elements";
import type { Answer } from "./messages";

type Shown = Pick<Answer, "html" | "title" | "place">;

const card = part("card");
const working = part("working");
const stop = part("stop");
let latestTurn = 0;

/** Shows the answer once it comes, unless something newer has been asked for by then. */
export async function showWhenReady(coming: Promise<Shown | null>) {
  const turn = ++latestTurn;
  working.hidden = false;
  const answer = await coming.catch(troubleOf);
  if (document.activeElement === stop) card.focus({ preventScroll: true });
  stop.hidden = true;
  if (turn !== latestTurn) return;
  working.hidden = true;
  if (answer) showAnswer(answer);
}

/** Gives false if nobody waits for that answer any more. Only the first part takes the focus. */
export function showSoFar({ html, title }: Shown): boolean {
  if (working.hidden) return false;
  if (stop.hidden) showCard(title, html);
  else part("answer").innerHTML = html;
  stop.hidden = false;
  return true;
}

export function showAnswer({ html, title, place }: Shown) {
  if (!html) return;
  if (place === "question") {
    showDialog("question", title, part("question-text"), html);
    part("question").querySelector<HTMLElement>("[data-close]")?.focus();
  } else if (place === "wide") {
    showDialog("wide", title, part("wide-answer"), html);
  } else {
    showCard(title, html);
  }
}

/** An answer that is still on its way is dropped too. */
export function clearAnswers() {
  latestTurn++;
  working.hidden = true;
  closeDialogs();
  hideCard();
}

/** The card may be about a failure that has been fixed since. */
export function followARun(isGreen: boolean) {
  part("outdated").hidden = false;
  if (isGreen) hideCard();
}

export function troubleOf(error: unknown): Shown {
  return { html: sentence(error).outerHTML, title: "That did not work", place: "side" };
}

function showDialog(id: string, title: string, body: HTMLElement, html: string) {
  const dialog = part<HTMLDialogElement>(id);
  part(`${id}-title`).textContent = title;
  body.innerHTML = html;
  dialog.onclose = () => {
    if (!dialog.open) body.replaceChildren(); // a review's diffs take up memory
  };
  dialog.showModal();
  body.scrollTop = 0;
}

function hideCard() {
  if (card.contains(document.activeElement)) part("text").focus({ preventScroll: true });
  card.hidden = true;
}

function showCard(title: string, html: string) {
  part<HTMLDialogElement>("wide").close(); // the button may have been there
  part("card-title").textContent = title;
  part("answer").innerHTML = html;
  part("outdated").hidden = true;
  card.hidden = false;
  card.scrollIntoView({ block: "start" });
  announce(`${title}. ${part("answer").textContent}`);
  if (!editor.hasFocus) card.focus({ preventScroll: true });
}
