// The game's dialog: keys go to Python, and frames come back.
import { part } from "./elements";
import { nameOfKey } from "./keys";
import type { Answer, Call, Frame } from "./messages";
import { paint } from "./painting";
import { python } from "./state";

const PATIENCE_MS = 1000; // for a loop to end by itself
const NO_JSPI =
  "This browser cannot play the game, since it lacks WebAssembly's JSPI. " +
  "A recent Chrome or Firefox has it. All else works here, and Trace shows the frames.";

const dialog = part<HTMLDialogElement>("game");
const canvas = dialog.querySelector("canvas") as HTMLCanvasElement;
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
let unpainted: Frame | undefined;

export async function play(call: Call): Promise<Answer | null> {
  if (!("Suspending" in WebAssembly)) throw new Error(NO_JSPI);
  let playing = false;
  pen.reset();
  showFigures({ score: 0, best: 0, rates: null, message: "" });
  dialog.showModal();
  dialog.onclose = () => {
    python.press("close");
    setTimeout(() => {
      if (playing) python.abandon();
    }, PATIENCE_MS);
  };
  try {
    return await python.ask({ call }, () => {
      playing = dialog.open;
      return playing;
    });
  } finally {
    playing = false;
    dialog.close();
  }
}

/** Frames can come faster than the screen paints, and then only the latest is painted. */
export function showFrame(frame: Frame) {
  if (!unpainted) requestAnimationFrame(paintTheLatest);
  unpainted = frame;
}

function paintTheLatest() {
  if (!unpainted) return;
  paint(pen, unpainted);
  showFigures(unpainted);
  const { hz, paused, slow, interpolating } = unpainted;
  const lit = { 1: hz === 30, 2: hz === 60, 3: hz === 144, p: paused, s: slow, i: interpolating };
  for (const [key, on] of Object.entries(lit)) {
    dialog.querySelector(`[data-key="${key}"]`)?.setAttribute("aria-pressed", `${on}`);
  }
  unpainted = undefined;
}

/** As text beside the canvas, so that they can be read on a phone, and read aloud. */
function showFigures(frame: Pick<Frame, "score" | "best" | "rates" | "message">) {
  const [updates, draws] = frame.rates ?? ["-", "-"];
  const { score, best, message } = frame;
  for (const [id, value] of Object.entries({ score, best, updates, draws, message })) {
    if (part(id).textContent !== `${value}`) part(id).textContent = `${value}`;
  }
}

for (const button of dialog.querySelectorAll<HTMLElement>("[data-key]")) {
  button.onclick = () => {
    python.press(button.dataset.key ?? "");
    canvas.focus();
  };
}
canvas.onpointerdown = () => python.press(" ");
document.addEventListener("keydown", (event) => {
  if (!dialog.open || event.ctrlKey || event.metaKey) return;
  const key = nameOfKey(event);
  const pressesAButton = key === " " && event.target instanceof HTMLButtonElement;
  if (key.length > 1 || pressesAButton) return;
  event.preventDefault();
  if (!event.repeat) python.press(key);
});
