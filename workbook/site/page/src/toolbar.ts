// The buttons above the brief. Python says which have a use now, and "All tools" shows the rest.
import type { Kata } from "./contents";
import { page } from "./elements";

let useful: string[] = [];

const buttons = () => [...page.buttons.querySelectorAll("button")];

export function showToolbar(kata: Kata) {
  page.buttons.innerHTML = kata.buttons;
  page.allTools.hidden = !kata.buttons;
  const shown = buttons().filter((button) => !button.hidden);
  showUsefulTools(shown.map((button) => button.dataset.tool ?? ""));
}

export function showUsefulTools(names: string[] = useful) {
  useful = names;
  const showsAll = page.allTools.ariaExpanded === "true";
  for (const button of buttons()) {
    button.hidden = !showsAll && !useful.includes(button.dataset.tool ?? "");
  }
}

export function switchAllTools() {
  page.allTools.ariaExpanded = `${page.allTools.ariaExpanded !== "true"}`;
  showUsefulTools();
}
