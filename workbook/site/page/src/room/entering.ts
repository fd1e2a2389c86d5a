// Joins the room to the rest of the page. On a plain site, nothing in this folder is called.
import { resume } from "../doing";
import { part } from "../elements";
import { current, python, work } from "../state";
import { connectTheHeader, showTheHeader } from "./header";
import { showInvitation } from "./invitation";
import { offerToJoin } from "./joining";
import { clearNotices, sayPassedOver, sayTurnedAway, showTrouble } from "./notices";
import { Room } from "./room";

/** `kata room` marks the page as it serves it. */
export const hasARoom = "room" in document.documentElement.dataset;

export function openTheRoom(): Room {
  const room = new Room();
  let wasIn = room.isIn;

  function show() {
    const hasJustJoined = room.isIn && !wasIn; // perhaps in another tab
    wasIn = room.isIn;
    if (hasJustJoined) clearNotices();
    if (hasJustJoined && !part("welcome").hidden) resume();
    work.learnersName = room.member.facts.name;
    showTheHeader(room);
    showTrouble(room);
    showInvitation(room);
  }

  room.onChange = show;
  room.onTurnedAway = sayTurnedAway;
  room.onPassedOver = sayPassedOver;
  current.onMove = show;
  document.addEventListener("close", show, { capture: true }); // of any dialog
  python.isInARoom = () => room.isIn;
  python.onRoomItem = (json) => room.addRun(json);
  offerToJoin(room);
  connectTheHeader(room);
  show();
  room.keepSending();
  return room;
}
