// Keeps the room's progress up to date on the big screen.
const POLL_MS = 1000;
const PATIENCE_MS = 5000;
const LOST = "This screen has lost the room, and keeps trying. Go on working: nothing is lost.";
const progress = document.getElementById("progress");
const lost = document.getElementById("lost");
let shown = "";

async function poll() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const { html } = await (await fetch("projector/progress", { signal })).json();
    if (html !== shown) progress.innerHTML = html;
    shown = html;
    lost.textContent = "";
  } catch {
    if (!lost.textContent) lost.textContent = LOST;
  }
  setTimeout(poll, POLL_MS);
}

poll();
