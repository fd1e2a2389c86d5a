// The buttons above the brief. Python says which have a use now, and "All tools" shows the rest.
import type { Kata } from "./contents";
import { part } from "./elements";

const allTools = part("all-tools");
const buttons = () => [...part("buttons").querySelectorAll("button")];
let useful: string[] = [];

export function showToolbar(kata: Kata) {
  part("buttons").innerHTML = kata.buttons;
  allTools.hidden = !kata.buttons;
  const shown = buttons().filter((button) => !button.hidden);
  showUsefulTools(shown.map((button) => button.dataset.tool ?? ""));
}

export function showUsefulTools(names: string[] = useful) {
  useful = names;
  const showsAll = allTools.ariaExpanded === "true";
  for (const button of buttons()) {
    button.hidden = !showsAll && !useful.includes(button.dataset.tool ?? "");
  }
}

// Using a tool puts the long list away, and leaves that tool in view.
part("buttons").onclick = ({ target }) => {
  const { tool } = (target as HTMLElement).dataset;
  if (!tool) return;
  allTools.ariaExpanded = "false";
  showUsefulTools([...useful, tool]);
};
allTools.onclick = () => {
  allTools.ariaExpanded = `${allTools.ariaExpanded !== "true"}`;
  showUsefulTools();
};
