// What the facilitator does to the room. The next poll shows the result.
import { pair, say } from "./table.js";

const NO_ANSWER = "The room did not answer, so that may not have been done.";
const PATIENCE_MS = 10_000;
const refused = document.getElementById("refused");
const renaming = document.getElementById("renaming");
const removing = document.getElementById("removing");

// Returns why it was not done, or nothing.
async function post(action, fields) {
  try {
    const response = await fetch(action, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(fields),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return (await response.json()).error ?? "";
  } catch {
    return NO_ANSWER;
  }
}

async function act(action, fields) {
  say(refused, await post(action, fields));
}

function ask(dialog) {
  const name = pair.querySelector("h2").textContent;
  dialog.querySelector("bdi").textContent = name;
  say(dialog.querySelector("[role=alert]"), "");
  renaming.querySelector("input").value = name;
  dialog.showModal();
  dialog.querySelector("input")?.select();
}

function onYes(dialog, action, dialogsToClose) {
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target));
    const error = await post(action, { ...fields, row: Number(pair.dataset.pair) });
    say(dialog.querySelector("[role=alert]"), error);
    if (error) return;
    for (const open of dialogsToClose) open.close();
  });
}

const ACTIONS = {
  "lower-hand": (button) => act("lower-hand", { row: Number(button.closest("tr").dataset.row) }),
  withdraw: () => act("invite", { kata: "" }),
  close: () => act("close", { closed: true }),
  open: () => act("close", { closed: false }),
  "ask-name": () => ask(renaming),
  "ask-remove": () => ask(removing),
};

document.addEventListener("click", (event) => {
  say(refused, "");
  const button = event.target.closest("[data-act]");
  if (button) ACTIONS[button.dataset.act](button);
});
document.getElementById("inviting").addEventListener("submit", (event) => {
  event.preventDefault();
  act("invite", Object.fromEntries(new FormData(event.target)));
});
onYes(renaming, "rename", [renaming]);
onYes(removing, "remove", [removing, pair]);
