// Reminds a learner to download their work, since a browser may delete what a site has stored.
import { button, Notice } from "./alarm";

const KEY = `game-loop-katas ${new URL(".", location.href).pathname} reminder`;
const MINUTE = 60_000;
const AFTER_THE_FIRST_CHANGE = 10 * MINUTE;
const AFTER_A_LATER_CHANGE = 60 * MINUTE; // the first one since a download
const AFTER_NOT_NOW = 24 * 60 * MINUTE;
const DOWNLOADED = "downloaded";
const REMINDER =
  "Some of your work is only in this browser, and a browser may delete it: " +
  "Safari does after a week away. Download a copy.";

/** DOWNLOADED, or the time to remind at, or null before the first change. All tabs share it. */
function noted(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null; // where storage is refused, the bar says so already
  }
}

function note(value: string | number) {
  try {
    localStorage.setItem(KEY, `${value}`);
  } catch {}
}

export class Reminder {
  #notice = new Notice("advice");

  constructor(private download: () => void) {}

  /** Stored work with no note is from an earlier release. */
  onReturn() {
    if (noted() === null) note(Date.now());
    this.#showIfDue();
  }

  onChange() {
    if (noted() === null) note(Date.now() + AFTER_THE_FIRST_CHANGE);
    if (noted() === DOWNLOADED) note(Date.now() + AFTER_A_LATER_CHANGE);
  }

  /** A run is a pause in the typing, so the editor does not move from under the learner. */
  onRun() {
    this.#showIfDue();
  }

  onDownload() {
    note(DOWNLOADED);
    this.#notice.hide();
  }

  #showIfDue() {
    const isDue = Number(noted() ?? Number.NaN) <= Date.now();
    if (!isDue) return this.#notice.hide();
    const notNow = () => {
      note(Date.now() + AFTER_NOT_NOW);
      this.#notice.hide();
    };
    this.#notice.show(REMINDER, button("Download now", this.download), button("Not now", notNow));
  }
}
