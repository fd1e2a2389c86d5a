// Keeps the board up to date. Python has made all the markup, and this puts it in its place.
import { applyTheFilter, pair, rows, say, wayBackTo } from "./table.js";

const POLL_MS = 500;
const PATIENCE_MS = 5000;
// A pointer that is left lying on the board must not keep a raised hand from the top for ever.
const HOLD_MS = 20_000;
const TITLE = document.title;

const byId = (id) => document.getElementById(id);
const rowsById = new Map([...rows.children].map((row) => [row.dataset.row, row]));
const shownParts = {};
let seen = { version: rows.dataset.version, at: rows.dataset.at };
let endOfTheAxis = Number(rows.dataset.end);
let answeredAt = new Date();
let touchedAt = -HOLD_MS;
let hands = raisedHands();

async function poll() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(`changes?${new URLSearchParams(seen)}`, { signal });
    show(await response.json());
    answeredAt = new Date();
    say(byId("lost"), "");
  } catch {
    const time = answeredAt.toLocaleTimeString();
    say(
      byId("lost"),
      `The board has lost the room, and shows how it was at ${time}. Check that "kata room" is ` +
        "running, on the same folder. The board keeps trying, and the learners' runs wait for it.",
    );
  }
  setTimeout(poll, POLL_MS);
}

function show(changes) {
  const order = changes.order.map(String);
  seen = changes.seen;
  if (endOfTheAxis !== changes.endOfTheAxis) {
    endOfTheAxis = changes.endOfTheAxis;
    setTheGaps(rows);
  }
  keepingTheFocus(() => {
    for (const [id, markup] of Object.entries(changes.parts)) showPart(byId(id), markup);
    for (const [id, markup] of Object.entries(changes.rows)) showRow(id, markup);
    dropAllBut(new Set(order));
  });
  keepingTheFocus(() => arrange(order)); // it asks where the focus is, so that must be back first
  applyTheFilter();
  announceHands();
  const opened = rowsById.get(pair.dataset.pair);
  if (opened) say(pair.querySelector("h2"), opened.dataset.name);
}

function keepingTheFocus(change) {
  const focused = document.activeElement;
  const within = focused.closest("tr, #katas, #failures, #door, header");
  const wayBack = within && wayBackTo(focused, within);
  change();
  if (!within || document.activeElement === focused) return;
  const next = within.isConnected ? (wayBack() ?? within) : byId("filter");
  next.focus({ preventScroll: true });
}

function showPart(element, markup) {
  if (shownParts[element.id] === markup) return;
  if (element.id === "failures" && isInUse(element)) return;
  shownParts[element.id] = markup;
  element.innerHTML = markup;
}

// Only the cells that differ are replaced, so a click or a screen reader is seldom disturbed.
function showRow(id, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  const fresh = document.adoptNode(template.content.firstElementChild);
  setTheGaps(fresh);
  const row = rowsById.get(id);
  if (!row) {
    rowsById.set(id, fresh);
    rows.append(fresh);
    return;
  }
  row.toggleAttribute("data-hand", "hand" in fresh.dataset);
  Object.assign(row.dataset, fresh.dataset);
  [...fresh.cells].forEach((cell, index) => {
    if (!cell.isEqualNode(row.cells[index])) row.cells[index].replaceWith(cell);
  });
}

function setTheGaps(within) {
  for (const gap of within.querySelectorAll(".gap")) {
    gap.style.setProperty("--slots", gap.dataset.slots ?? endOfTheAxis - gap.dataset.from);
  }
}

function dropAllBut(ids) {
  for (const [id, row] of rowsById) {
    if (ids.has(id)) continue;
    row.remove();
    rowsById.delete(id);
  }
}

function arrange(order) {
  const wanted = order.map((id) => rowsById.get(id));
  const isInOrder = wanted.every((row, index) => row === rows.children[index]);
  const isHeld = !isInOrder && (pair.open || isInUse(rows));
  say(byId("held"), isHeld ? "The order waits while you are in the rows" : "");
  if (isInOrder || isHeld) return;
  // Rows are moved one by one, and only if they must be, since each move costs a layout.
  let next = rows.firstElementChild;
  for (const row of wanted) {
    // A row that has to sink is stepped over. Otherwise all those below it would be lifted.
    if (next?.nextElementSibling === row) next = row;
    if (next === row) next = row.nextElementSibling;
    else rows.insertBefore(row, next);
  }
}

function isInUse(element) {
  const isRecent = performance.now() - touchedAt < HOLD_MS;
  return isRecent && element.matches(":hover, :has(:focus-visible)");
}

function raisedHands() {
  return [...rows.querySelectorAll("[data-hand]")];
}

function announceHands() {
  const before = hands;
  hands = raisedHands();
  const names = hands.filter((row) => !before.includes(row)).map((row) => row.dataset.name);
  for (const news of document.querySelectorAll(".news")) {
    if (names.length > 0) news.textContent = `Hand up: ${names.join(", ")}`;
    else if (hands.length < before.length) news.textContent = "";
  }
  document.title = hands.length > 0 ? `(${hands.length} ✋) ${TITLE}` : TITLE;
}

for (const kind of ["pointermove", "pointerdown", "wheel", "keydown"]) {
  addEventListener(kind, () => {
    touchedAt = performance.now();
  });
}
setTheGaps(rows);
poll();
