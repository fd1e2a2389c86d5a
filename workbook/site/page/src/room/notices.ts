// What the bar at the top says about the room.
import { button, Notice } from "../alarm";
import { part } from "../elements";
import type { Refusal } from "./requests";
import type { Room } from "./room";

const NOTHING_MORE = "Nothing more is sent. Your work is still here, and you can go on.";
const LEFT = "You have left the room, and nothing more is sent.";

const trouble = new Notice("advice");
/** About something that happened once. It stays until it is answered. */
const latest = new Notice("advice");

const runs = (count: number) => (count === 1 ? "1 run" : `${count} runs`);

export function showTrouble(room: Room) {
  if (!room.isIn || !room.trouble) return trouble.hide();
  const { sentence, waitingRuns } = room.trouble;
  const sentences = [sentence];
  if (waitingRuns > 0) {
    sentences.push(`${runs(waitingRuns)} ${waitingRuns === 1 ? "waits" : "wait"} for the room.`);
  }
  sentences.push("You can go on: this page keeps trying.");
  trouble.show(sentences.join(" "));
}

export async function leaveAndSaySo(room: Room) {
  const unsent = await room.leave();
  say(unsent > 0 ? `${LEFT} ${runs(unsent)} did not reach it.` : LEFT);
}

export function sayTurnedAway({ reason, error }: Refusal) {
  say(reason === "removed" ? `${error} ${NOTHING_MORE}` : error);
}

export function sayPassedOver(count: number) {
  say(`The room could not read ${runs(count)} of yours. Reload this page, in case it is too old.`);
}

/** Whatever was said of the last stay is out of date. */
export function clearNotices() {
  latest.hide();
}

/** The button goes with its notice, so the keyboard needs another place to be. */
export function dismissingButton(label: string, dismiss: () => void) {
  return button(label, () => {
    dismiss();
    part("text").focus({ preventScroll: true });
  });
}

function say(text: string) {
  latest.show(text, dismissingButton("OK", clearNotices));
}
