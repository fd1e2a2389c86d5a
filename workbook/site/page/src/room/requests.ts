// The three requests that a room takes from a learner. docs/design.md lists them.
import { course } from "../course";
import type { Item } from "./outbox";

const PATIENCE_MS = 10_000;
const SLOWEST_BYTES_A_MS = 20; // a large request gets longer, or a slow network would never take it
const NO_ANSWER = "The room does not answer.";

export interface Invitation {
  id: number;
  kata: string;
}

export interface News {
  name: string;
  hand: boolean;
  invitation: Invitation | null;
  passed_over: number;
}

export interface Refusal {
  /** One of those in workbook/sending/protocol.py, or "no_answer". */
  reason: string;
  error: string;
}

export type Reply = { news: News } | Refusal;

/** With a `deadline`, it does not wait the usual time. */
export async function post(
  verb: "join" | "send" | "leave",
  token: string,
  body: string,
  deadline?: AbortSignal,
): Promise<Reply> {
  try {
    const response = await fetch(`room/${verb}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
      body,
      redirect: "error",
      signal:
        deadline ?? AbortSignal.timeout(PATIENCE_MS + Math.ceil(body.length / SLOWEST_BYTES_A_MS)),
    });
    const said = await response.json();
    if (response.ok && isNews(said)) return { news: said };
    if (!response.ok && isARefusal(said)) return { reason: said.reason, error: said.error };
  } catch {} // the network is down, or a proxy or a captive portal has answered
  return { reason: "no_answer", error: NO_ANSWER };
}

export function bodyWith(items: Item[]): string {
  const list = items.map((item) => item.json).join(",");
  return `{"sent_at":${Date.now() / 1000},"items":[${list}]}`;
}

/** The first of these, as many as one request takes. */
export function thoseThatFit(items: Item[]): Item[] {
  let bytes = 100; // for the body round them
  return items.filter((item) => {
    bytes += item.json.length + ",".length;
    return bytes <= course.roomLimits.requestBytes;
  });
}

export function handItem(isUp: boolean): Item {
  const json = JSON.stringify({ id: randomHex(8), hand: isUp, at: Date.now() / 1000 });
  return { kind: "hand", json };
}

export function newToken(): string {
  return randomHex(16);
}

/** Plain HTTP has no `crypto.randomUUID`. */
function randomHex(bytes: number): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function isNews(said: Record<string, unknown>): said is Record<string, unknown> & News {
  return said.room === 1 && typeof said.name === "string" && typeof said.hand === "boolean";
}

function isARefusal(said: Record<string, unknown>): said is Record<string, unknown> & Refusal {
  return typeof said.reason === "string" && typeof said.error === "string";
}
