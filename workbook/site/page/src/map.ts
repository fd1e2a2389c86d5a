// The map of the course: its parts, where the learner is, and what is done.
import type { Kata, Part } from "./contents";
import { course, done } from "./course";
import { made, part } from "./elements";
import type { Answer } from "./messages";
import { isBegun } from "./paths";
import { current } from "./state";

const dialog = part<HTMLDialogElement>("map");

export function showMap() {
  dialog.showModal();
  drawMap();
  dialog.querySelector<HTMLElement>("[aria-current=true]")?.focus();
}

export function showProgress(news?: Answer["done"]) {
  Object.assign(done, news);
  // Until Python has told of every kata, the count would be too low, and look like lost work.
  const isKnown = course.katas.every((kata) => !kata.runs || kata.number in done);
  part("progress").textContent = isKnown ? tally(course.katas) : "";
  if (dialog.open) drawMap();
}

function drawMap() {
  const buttons = () => [...part("parts").querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
  part("parts").replaceChildren(...course.parts.map(sectionFor));
  buttons()[focused]?.focus();
}

function sectionFor({ title, katas: numbers }: Part, index: number) {
  const katas = course.katas.filter((kata) => numbers.includes(kata.number));
  const heading = made("h3", { textContent: `Part ${index + 1}: ${title}` });
  const rows = katas.map((kata) => made("li", {}, buttonFor(kata)));
  return made("section", {}, heading, made("p", {}, tally(katas)), made("ol", {}, ...rows));
}

function buttonFor(kata: Kata) {
  const isDone = done[kata.number] === true;
  const badge = made("span", { className: "badge", ariaHidden: "true" }, isDone ? "✓" : "");
  const words = made("span", {}, kata.title, " ", made("small", {}, statesOf(kata).join(", ")));
  const button = made("button", { ariaCurrent: `${kata === current.kata}` }, badge, words);
  button.classList.toggle("done", isDone);
  button.dataset.call = JSON.stringify({ name: "start", kata: `${kata.number}` });
  return button;
}

function statesOf(kata: Kata): string[] {
  const states = [];
  if (kata === current.kata) states.push("you are here");
  if (!kata.runs) {
    states.push("only to read in a browser");
  } else if (done[kata.number]) {
    states.push("done");
  } else if (isBegun(kata)) {
    states.push("begun");
  }
  return states;
}

function tally(katas: Kata[]): string {
  return `${katas.filter((kata) => done[kata.number]).length} of ${katas.length} done`;
}
