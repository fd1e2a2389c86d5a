// The filter, the arrow keys and the review: for the live board, and inside its one file.
export const rows = document.querySelector("tbody");
export const pair = document.getElementById("pair");
const review = document.getElementById("review");
const filter = document.getElementById("filter");
const showAll = document.getElementById("show-all");
const matches = document.getElementById("matches");
let chosenRows = null; // the ids of those that share a failure
let opened = null; // the row whose review is open, and a way to the button that opened it
let latestAsking = 0;

export function say(element, words) {
  if (element.textContent !== words) element.textContent = words; // or it would be spoken again
}

// A button may be replaced at any time. This finds it again, or else the first one near it.
export function wayBackTo(button, within) {
  const facts = JSON.stringify(button.dataset);
  return () => {
    const buttons = [...within.querySelectorAll("button")];
    return buttons.find((other) => JSON.stringify(other.dataset) === facts) ?? buttons[0];
  };
}

// The filter

function isWanted(row, wanted) {
  if (chosenRows) return chosenRows.includes(row.dataset.row);
  const about = row.dataset.about.toLowerCase();
  if (/^kata \d+$/.test(wanted)) return about.startsWith(`${wanted}:`);
  if (withoutAccents(row.dataset.name).includes(wanted)) return true;
  return /^\d+$/.test(wanted) ? about.startsWith(`kata ${wanted}:`) : about.includes(wanted);
}

function withoutAccents(words) {
  return words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function applyTheFilter() {
  const wanted = withoutAccents(filter.value.trim());
  let shown = 0;
  for (const row of rows.children) {
    row.toggleAttribute("hidden", !isWanted(row, wanted));
    if (!row.hidden) shown += 1;
  }
  showAll.hidden = !wanted && !chosenRows;
  say(matches, showAll.hidden ? "" : `${shown} of ${rows.children.length} rows`);
}

function showOnly(words, ids = null) {
  filter.value = words;
  chosenRows = ids;
  applyTheFilter();
}

filter.addEventListener("input", () => showOnly(filter.value));
showAll.addEventListener("click", () => {
  showOnly("");
  filter.focus();
});

// The arrow keys

function firstButtons() {
  const shown = [...rows.children].filter((row) => !row.hidden);
  return shown.map((row) => row.querySelector("button")).filter(Boolean);
}

function buttonFor(key, button) {
  const inItsRow = [...button.closest("tr").querySelectorAll("button")];
  if (key === "ArrowLeft") return inItsRow.at(inItsRow.indexOf(button) - 1);
  if (key === "ArrowRight") return inItsRow[(inItsRow.indexOf(button) + 1) % inItsRow.length];
  const column = firstButtons();
  if (key === "ArrowUp") return column[column.indexOf(inItsRow[0]) - 1];
  if (key === "ArrowDown") return column[column.indexOf(inItsRow[0]) + 1];
}

rows.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const next = buttonFor(event.key, event.target);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
filter.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown") return;
  event.preventDefault();
  firstButtons()[0]?.focus();
});
// A strip scrolls to show the light that has the focus. Afterwards it must match the axis again.
rows.addEventListener("focusout", (event) => {
  const strip = event.target.closest(".strip");
  if (strip && !strip.contains(event.relatedTarget)) strip.scrollLeft = 0;
});

// The review

async function reviewFor(row, { kata, run }) {
  if (row.dataset.review) {
    const bytes = Uint8Array.from(atob(row.dataset.review), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(unpacked).text();
  }
  const response = await fetch(
    `review?${new URLSearchParams({ row: row.dataset.row, kata, run })}`,
  );
  return (await response.json()).html;
}

async function openTheReview(button) {
  const wasOpen = pair.open;
  if (!wasOpen) {
    const row = button.closest("tr");
    opened = { row, opener: wayBackTo(button, row) };
    pair.dataset.pair = row.dataset.row ?? "";
    pair.querySelector("h2").textContent = row.dataset.name;
    review.innerHTML = "<p>Reading their runs…</p>";
    pair.showModal();
  }
  pair.ariaBusy = "true";
  const asking = ++latestAsking;
  const markup = await reviewFor(opened.row, button.dataset).catch(
    () => "<p>The review did not come. Close this, and try again.</p>",
  );
  if (asking !== latestAsking) return;
  pair.ariaBusy = "false";
  review.innerHTML = markup;
  showTheRun(button.dataset.run);
}

function showTheRun(number) {
  const runs = [...review.querySelectorAll(".run")];
  const wanted = runs.find((run) => run.dataset.number === number) ?? runs[0];
  for (const run of runs) run.open = run === wanted;
  review.scrollTop = 0;
  wanted?.scrollIntoView({ block: "nearest" });
  if (!document.querySelector("dialog[open]:not(#pair)")) {
    (wanted?.querySelector("summary") ?? review).focus();
  }
}

pair.addEventListener("close", () => {
  const opener = opened.row.isConnected ? opened.opener() : filter;
  opener.focus({ preventScroll: true });
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  if ("run" in button.dataset) openTheReview(button);
  if ("filter" in button.dataset) showOnly(button.dataset.filter);
  if ("rows" in button.dataset) showOnly("", button.dataset.rows.split(" "));
  if ("close" in button.dataset) button.closest("dialog").close();
});
