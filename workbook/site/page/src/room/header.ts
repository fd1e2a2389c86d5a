// The room's buttons in the header, and the dialog that one of them opens.
import { announce, made, page, part } from "../elements";
import { moveTheFormTo } from "./joining";
import { leaveAndSaySo } from "./notices";
import type { Room } from "./room";

const dialog = part<HTMLDialogElement>("room");
const opener = part("open-room");
const hand = part("hand");

export function connectTheHeader(room: Room) {
  opener.onclick = () => {
    moveTheFormTo(part("room-out"), room.member.facts.name);
    dialog.showModal();
    part("your-name").focus();
  };
  hand.onclick = () => {
    const isUp = !room.member.facts.hasHandUp;
    room.setHand(isUp);
    announce(isUp ? "Your hand is up." : "Your hand is down.");
  };
  part("leave").onclick = () => {
    dialog.close();
    leaveAndSaySo(room);
  };
}

export function showTheHeader(room: Room) {
  const { place, name, hasHandUp } = room.member.facts;
  // On the first screen, the form is in view already.
  part("in-the-room").hidden = page.workbook.hidden;
  const labels = { out: "Join the room", in: "In the room: ", removed: "Removed from the room" };
  const shownName = room.isIn ? name : "";
  if (opener.textContent !== labels[place] + shownName) {
    opener.replaceChildren(labels[place], made("b", { translate: false }, shownName));
    part("board-name").textContent = shownName;
  }
  opener.dataset.place = place;

  hand.hidden = !room.isIn;
  hand.textContent = hasHandUp ? "Lower hand" : "Raise hand";
  hand.classList.toggle("primary", hasHandUp);
  for (const each of Object.keys(labels)) part(`room-${each}`).hidden = each !== place;
}
