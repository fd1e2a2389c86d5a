// Joins and leaves the room, and meanwhile sends what waits. Nothing here makes a verdict wait.
import { course } from "../course";
import { Member } from "./member";
import { type Item, Outbox } from "./outbox";
import type { Invitation, News, Refusal, Reply } from "./requests";
import { bodyWith, handItem, newToken, post, thoseThatFit } from "./requests";

const POLL_MS = 5000;
const FIRST_RETRY_MS = 1000;
const LEAVING_MS = 3000;
const LASTING_MS = 10_000; // a restart of the room takes less, and needs no notice

export class Room {
  onChange = () => {};
  /** The room has removed them, or does not know them. */
  onTurnedAway: (refusal: Refusal) => void = () => {};
  onPassedOver: (count: number) => void = () => {};
  member = new Member(() => this.onChange());
  invitation: Invitation | null = null;
  /** Only once it has lasted. */
  trouble?: { sentence: string; waitingRuns: number };
  #outbox = new Outbox();
  #failures = 0;
  #failingSince = 0;
  #wake = () => {};
  #leaving?: Promise<number>;

  get isIn() {
    return this.member.facts.place === "in";
  }

  async join(name: string): Promise<Refusal | undefined> {
    await this.#leaving;
    // It is stored first, so that a lost answer and a second try make one row.
    if (!this.member.facts.token) this.member.change({ token: newToken() });
    const reply = await post("join", this.member.facts.token, JSON.stringify({ name }));
    if ("news" in reply) {
      this.invitation = reply.news.invitation;
      this.member.change({ place: "in", name: reply.news.name });
      this.#wake();
      return;
    }
    if (reply.reason === "removed") this.member.change({ place: "removed" });
    return reply;
  }

  /** Gives the number of runs that may never have arrived. */
  leave(): Promise<number> {
    this.member.change({ place: "out", hasHandUp: false });
    this.#leaving = this.#sendTheRestAndLeave();
    return this.#leaving;
  }

  addRun(json: string) {
    if (this.isIn) this.#add({ kind: "run", json });
  }

  setHand(isUp: boolean) {
    this.#add(handItem(isUp));
    this.member.change({ hasHandUp: isUp });
  }

  async keepSending(): Promise<never> {
    window.addEventListener("online", () => this.#wake());
    for (;;) {
      const { promise: woken, resolve } = Promise.withResolvers<void>();
      this.#wake = resolve;
      if (this.isIn) await this.#exchange();
      if (!this.isIn) this.#forgetTheTrouble();
      this.onChange();
      const retryMs = Math.min(FIRST_RETRY_MS * 2 ** (this.#failures - 1), POLL_MS);
      setTimeout(resolve, this.#failures > 0 ? retryMs : POLL_MS);
      await woken;
    }
  }

  #add(item: Item) {
    this.#outbox.add(item);
    this.#wake();
  }

  async #exchange() {
    const began = performance.now();
    const reply = await this.#sendTheOldest();
    if (!this.isIn) return; // they have left meanwhile
    if ("news" in reply) {
      await this.#takeNews(reply.news);
    } else if (reply.reason === "removed" || reply.reason === "unknown") {
      await this.#beTurnedAway(reply);
    } else {
      await this.#noteAFailure(reply, began);
    }
  }

  async #sendTheOldest(deadline?: AbortSignal): Promise<Reply> {
    const items = thoseThatFit(await this.#outbox.oldest(course.roomLimits.items));
    const reply = await post("send", this.member.facts.token, bodyWith(items), deadline);
    if ("news" in reply) await this.#outbox.drop(items);
    return reply;
  }

  async #takeNews(news: News) {
    this.#forgetTheTrouble();
    this.invitation = news.invitation;
    this.member.change({ name: news.name });
    // While a hand waits to be sent, the room's word on it is out of date.
    if ((await this.#outbox.count("hand")) === 0) this.member.change({ hasHandUp: news.hand });
    if (news.passed_over > 0) this.onPassedOver(news.passed_over);
    if (await this.#isAnythingWaiting()) this.#wake();
  }

  /** One whom the room does not know may join again, so their runs are kept. */
  async #beTurnedAway(refusal: Refusal) {
    const isRemoved = refusal.reason === "removed";
    this.member.change({ place: isRemoved ? "removed" : "out", hasHandUp: false });
    if (isRemoved) await this.#outbox.clear();
    this.onTurnedAway(refusal);
  }

  async #noteAFailure(refusal: Refusal, began: number) {
    this.#failures++;
    if (this.#failures === 1) {
      this.#failingSince = began; // one alone says little: the laptop may have slept through it
    } else if (performance.now() - this.#failingSince >= LASTING_MS) {
      this.trouble = { sentence: refusal.error, waitingRuns: await this.#outbox.count("run") };
    }
  }

  #forgetTheTrouble() {
    this.#failures = 0;
    this.trouble = undefined;
  }

  async #isAnythingWaiting() {
    return (await this.#outbox.oldest(1)).length > 0;
  }

  async #sendTheRestAndLeave(): Promise<number> {
    this.#forgetTheTrouble();
    const deadline = AbortSignal.timeout(LEAVING_MS);
    while (await this.#isAnythingWaiting()) {
      const reply = await this.#sendTheOldest(deadline);
      if (!("news" in reply)) break;
    }
    const unsent = await this.#outbox.count("run");
    await this.#outbox.clear();
    await post("leave", this.member.facts.token, "{}", AbortSignal.timeout(LEAVING_MS));
    return unsent;
  }
}
