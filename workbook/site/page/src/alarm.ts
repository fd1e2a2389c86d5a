// The bar at the top of the page, with a line for each thing that the learner must know.
import { made, page } from "./elements";

// Where the page scrolls, as on a phone, nothing may land behind the bar.
new ResizeObserver(() => {
  document.documentElement.style.scrollPaddingTop = `${page.alarm.offsetHeight}px`;
}).observe(page.alarm);

export class Notice {
  #line = made("span", {});

  constructor(kind: "danger" | "advice" | "invitation") {
    this.#line.className = kind;
  }

  get isShown() {
    return this.#line.isConnected;
  }

  show(text: string, ...buttons: HTMLElement[]) {
    // A screen reader would speak it again.
    if (this.isShown && this.#line.firstChild?.textContent === text) return;
    this.#line.replaceChildren(made("span", { textContent: text }), ...buttons);
    page.alarm.append(this.#line);
    page.alarm.hidden = false;
  }

  hide() {
    this.#line.remove();
    page.alarm.hidden = page.alarm.childElementCount === 0;
  }
}

export function button(textContent: string, onclick: () => void) {
  return made("button", { type: "button", textContent, onclick });
}
