// Asks the worker one thing at a time, and replaces it if it hangs or crashes.
import type { LoadingNews } from "./loading";
import type { Answer, Files, News, Task } from "./messages";
import { makeOfflineCopy } from "./offline";
import type { Work } from "./work";
import type { Order } from "./worker";

const SILENCE_SECONDS = 10;
const MOST_ATTEMPTS = 4;
const STOPPED = "This looks like an endless loop: it stopped answering.";
const ENDED = "Python ended in the middle of the test, as os._exit() or a crash makes it do.";
const TOO_DEEP =
  "RecursionError: this went deeper than a browser allows. " +
  "Look for a list or an object that contains itself.";
const STOPPED_EARLY = "Python stopped before it could answer. Try that again.";
const QUIET_MS = 1000;

type Attempt =
  { answer: Answer } | { notLoaded: string } | { test?: string; cause: string; detail?: string };

function causeOf(crash: string): string {
  return /call stack size|too much recursion/.test(crash) ? TOO_DEEP : ENDED;
}

export class Python {
  onNews: (news: News) => void = () => {};
  isInARoom = () => false;
  onRoomItem: (json: string) => void = () => {};
  #worker = boot.firstWorker;
  #sent: Files = new Map();
  #queue: Promise<unknown> = Promise.resolve();
  #abandon = () => {};
  #copying?: number;

  constructor(private work: Work) {}

  /** Gives null if the request was no longer `wanted` when its turn came, or was abandoned. */
  ask(task: Task, wanted = () => true, extra: Files = new Map()): Promise<Answer | null> {
    const answer = this.#queue.then(() => (wanted() ? this.#ask(task, extra) : null));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  press(key: string) {
    this.#worker.postMessage(key);
  }

  /** Ends what is running now. */
  abandon() {
    this.#abandon();
  }

  async #ask(task: Task, extra: Files): Promise<Answer | null> {
    const stuck: Order["stuck"] = {};
    for (let attempts = 1; ; attempts++) {
      if (this.#worker.broken) this.#replace();
      const began = new Map(this.work.files);
      const unsent = [...began].filter(([path, data]) => this.#sent.get(path) !== data);
      const gone = [...this.#sent.keys()].filter((path) => !began.has(path));
      const files = new Map([...unsent, ...extra]);
      const end = await this.#attempt({ task, stuck, gone, files, isInARoom: this.isInARoom() });
      if ("answer" in end) {
        this.#take(end.answer, began);
        return end.answer;
      }
      if ("notLoaded" in end) throw new Error(end.notLoaded); // the next request tries again
      this.#replace();
      if (!end.cause) return null; // it was abandoned
      if (!end.test) throw new Error(`${STOPPED_EARLY} (${end.detail})`);
      if (attempts === MOST_ATTEMPTS) throw new Error(end.cause);
      stuck[end.test] = end.cause;
    }
  }

  #take(answer: Answer, began: Files) {
    this.work.take(answer, began);
    this.#sent = new Map([...began, ...answer.files]);
    for (const path of answer.removed ?? []) this.#sent.delete(path);
    if (answer.roomItem) this.onRoomItem(answer.roomItem);
    if (answer.bloated) this.#replace();
    // Not sooner, or it would slow the first verdict.
    if (answer.verdict) this.#copying ??= setTimeout(makeOfflineCopy, QUIET_MS);
  }

  #attempt(order: Order): Promise<Attempt> {
    const { promise, resolve } = Promise.withResolvers<Attempt>();
    let test: string | undefined;
    let silentSeconds = 0; // counted in ticks, of which none pass while the laptop sleeps
    const watch = setInterval(() => {
      if (!test) return;
      silentSeconds++;
      if (silentSeconds > SILENCE_SECONDS) resolve({ test, cause: STOPPED });
    }, 1000);
    this.#abandon = () => resolve({ cause: "" });
    this.#worker.onerror = () => resolve({ test, cause: ENDED, detail: "Its worker failed." });
    this.#worker.onmessage = ({ data }: MessageEvent<LoadingNews>) => {
      silentSeconds = 0;
      test = data.test ?? test;
      if (data.answer) resolve({ answer: data.answer });
      else if (data.notLoaded) resolve({ notLoaded: data.notLoaded });
      else if (data.crash) resolve({ test, cause: causeOf(data.crash), detail: data.crash });
      this.onNews(data);
    };
    this.#worker.postMessage(order);
    return promise.finally(() => {
      clearInterval(watch);
      if (this.#worker.broken) this.#worker.terminate(); // or it would go on telling of its loading
    });
  }

  #replace() {
    this.#worker.terminate();
    this.#worker = boot.startWorker();
    this.#sent = new Map();
  }
}
