// The menu of katas, with a tick on each that is done.
import type { Kata } from "./contents";
import { course, done } from "./course";
import { page } from "./elements";
import type { Answer } from "./messages";

export function showProgress(current: Kata, news?: Answer["done"]) {
  Object.assign(done, news);
  for (const [index, kata] of course.katas.entries()) {
    // The options stay, and only their text changes, since the menu may be open.
    const option = page.katas.options[index] ?? page.katas.appendChild(new Option());
    option.value = `${kata.number}`;
    option.text = done[kata.number] ? `${kata.title} ✓` : kata.title;
  }
  page.katas.value = `${current.number}`;
  const count = Object.values(done).filter(Boolean).length;
  // Until Python has told of every kata, the count would be too low, and look like lost work.
  const isKnown = course.katas.every((kata) => !kata.runs || kata.number in done);
  page.progress.textContent = isKnown ? `${count} of ${course.katas.length} done` : "";
}
