// The edges between the panes, which a pointer or the arrow keys move.
import { page } from "./elements";

const LEAST_PERCENT = 20;
const MOST_PERCENT = 80;
const STEPS: Record<string, number> = { ArrowLeft: -4, ArrowUp: -4, ArrowRight: 4, ArrowDown: 4 };

/** The style sheet sizes the pane before the edge by a variable with the edge's id as its name. */
export function makeMovable(edge: HTMLElement) {
  function moveTo(wanted: number) {
    const percent = Math.round(Math.min(Math.max(wanted, LEAST_PERCENT), MOST_PERCENT));
    edge.ariaValueNow = `${percent}`;
    page.workbook.style.setProperty(`--${edge.id}`, `${percent}%`);
  }

  moveTo(Number(edge.ariaValueNow));
  edge.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(Number(edge.ariaValueNow) + step);
  };
  edge.onpointerdown = (event) => {
    event.preventDefault(); // or dragging would select text
    edge.setPointerCapture(event.pointerId);
  };
  edge.onpointermove = (event) => {
    if (!edge.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = page.workbook.getBoundingClientRect();
    if (edge.ariaOrientation === "vertical") {
      moveTo((100 * (event.clientX - left)) / width);
    } else {
      moveTo((100 * (event.clientY - top)) / height);
    }
  };
}
