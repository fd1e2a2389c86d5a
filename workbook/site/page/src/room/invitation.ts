// The facilitator's "Go on to kata 5". It only offers the button that the course map has too.
import { Notice } from "../alarm";
import { course } from "../course";
import { made, page } from "../elements";
import { current } from "../state";
import { dismissingButton } from "./notices";
import type { Room } from "./room";

const notice = new Notice("invitation");

export function showInvitation(room: Room) {
  const { invitation, member } = room;
  const kata = course.katas.find(({ folder }) => folder === `katas/${invitation?.kata}`);
  const isOpen = room.isIn && invitation && invitation.id !== member.facts.answeredInvitation;
  if (!isOpen || !kata || page.workbook.hidden) return notice.hide();

  const answer = () => member.change({ answeredInvitation: invitation.id });
  // However they got there, it must not call them back once they have gone further.
  if (kata === current.kata) return answer();
  // Behind a dialog, a screen reader would not speak it.
  if (document.querySelector("dialog[open]") && !notice.isShown) return;

  const accept = made("button", { type: "button" }, `Go on to kata ${kata.number}`);
  accept.className = "primary";
  accept.dataset.call = JSON.stringify({ name: "start", kata: `${kata.number}` });
  const text = `Your facilitator invites you to ${kata.title}. Your work here is kept.`;
  notice.show(text, accept, dismissingButton("Not now", answer));
}
