// The pages that are only read. The slides show one at a time, and the address says which.
import "./theme";

const STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  " ": 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};

const slides = [...document.querySelectorAll(".slides section")];
const part = (id: string) => document.getElementById(id) as HTMLElement;
let current = 1;

function show(number: number) {
  current = Math.min(Math.max(number, 1), slides.length);
  for (const slide of slides) slide.classList.toggle("shown", slide.id === `${current}`);
  part("place").textContent = `${current} of ${slides.length}`;
  history.replaceState(null, "", `#${current}`);
  scrollTo(0, 0);
}

function showWhatTheAddressSays() {
  show(Number.parseInt(location.hash.slice(1), 10) || 1);
}

function canScroll(step: number) {
  if (step < 0) return scrollY > 0;
  return scrollY + innerHeight < document.documentElement.scrollHeight - 1;
}

function turnByKey(event: KeyboardEvent) {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  const focused = event.target as HTMLElement;
  if (event.key === " " && focused.matches("button")) return;
  const isSideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
  if (isSideways ? focused.scrollWidth > focused.clientWidth : canScroll(step)) return;
  event.preventDefault();
  show(current + step);
}

if (slides.length > 0) {
  part("previous").onclick = () => show(current - 1);
  part("next").onclick = () => show(current + 1);
  document.onkeydown = turnByKey;
  window.onhashchange = showWhatTheAddressSays;
  showWhatTheAddressSays();
}
