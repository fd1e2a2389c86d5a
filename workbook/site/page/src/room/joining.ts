// The form that asks for a name: on the first screen, and later in the room's dialog.
import { course } from "../course";
import { check } from "../doing";
import { announce, closeDialogs, page, part, sentence } from "../elements";
import type { Room } from "./room";

const NO_NAME = "Type a name first. The facilitator sees it on the board.";
const TRY_AGAIN = "Check that you are on the network, and press Join again.";

const form = part<HTMLFormElement>("joining");
const nameField = part<HTMLInputElement>("your-name");

export function offerToJoin(room: Room) {
  nameField.maxLength = course.roomLimits.nameCharacters;
  nameField.value = room.member.facts.name;
  part("join-command").textContent = `uv run kata join ${new URL(".", location.href)}`;
  part("readable").hidden = isSecureContext;
  form.hidden = false;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (form.ariaBusy !== "true") join(room);
  };

  part("stays-here").textContent = "your work stays on this computer unless you join the room";
  part("begin").textContent = "Work without joining";
  part("begin").classList.remove("primary");
}

/** The first screen never comes back, so the form can leave it. */
export function moveTheFormTo(place: HTMLElement, name: string) {
  place.append(form);
  part("not-joined").replaceChildren();
  if (name) nameField.value = name;
}

async function join(room: Room) {
  const name = nameField.value.trim();
  if (!name) return refuse(NO_NAME);
  part("not-joined").replaceChildren();
  const isAtWork = !page.workbook.hidden;
  showBusy(true);
  const refusal = await room.join(name);
  showBusy(false);
  if (refusal?.reason === "no_answer") return refuse(`${refusal.error} ${TRY_AGAIN}`);
  if (refusal) return refuse(refusal.error);

  closeDialogs();
  announce(`You are in the room as ${room.member.facts.name}.`);
  if (isAtWork) check(); // so that the board shows at once where they are
}

/** A disabled button would lose the keyboard's focus. */
function showBusy(isBusy: boolean) {
  form.ariaBusy = `${isBusy}`;
  part("join").textContent = isBusy ? "Joining…" : "Join";
}

function refuse(why: string) {
  part("not-joined").replaceChildren(sentence(why));
  nameField.focus();
}
