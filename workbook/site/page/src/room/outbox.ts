// What waits to go to the room, oldest first. All tabs share it, and need no lock: each sends from
// the oldest item on, and the room takes an item only once.
import { type IDBPDatabase, openDB } from "idb";
import { STORAGE_NAME } from "./member";

const FORMAT = 1;

export interface Item {
  kind: "run" | "hand";
  /** As workbook/sending/protocol.py makes it, in ASCII. */
  json: string;
  /** The database gives it one. */
  number?: number;
}

async function openTheDatabase() {
  const database = await openDB(STORAGE_NAME, FORMAT, {
    upgrade(fresh) {
      const items = fresh.createObjectStore("items", { keyPath: "number", autoIncrement: true });
      items.createIndex("kind", "kind");
    },
    blocking: () => database.close(),
  });
  return database;
}

export class Outbox {
  #database = openTheDatabase().catch(() => undefined);
  /** Those that storage has refused. They are newer than all that this tab has stored. */
  #unstored: Item[] = [];
  /** A full storage may refuse even to delete, and the newer items must still get their turn. */
  #droppedUpTo = 0;
  #turns: Promise<unknown> = Promise.resolve();

  add(item: Item) {
    return this.#inTurn(async () => {
      this.#unstored.push(item);
      await this.#use(async (database) => {
        const { store, done } = database.transaction("items", "readwrite");
        await Promise.all([done, ...this.#unstored.map((waiting) => store.add(waiting))]);
        this.#unstored = [];
      });
    });
  }

  oldest(most: number): Promise<Item[]> {
    return this.#inTurn(async () => {
      const notDropped = IDBKeyRange.lowerBound(this.#droppedUpTo, true);
      const stored = await this.#use((database) => database.getAll("items", notDropped, most));
      return [...(stored ?? []), ...this.#unstored].slice(0, most);
    });
  }

  count(kind: Item["kind"]): Promise<number> {
    return this.#inTurn(async () => {
      const stored = await this.#use((database) => database.countFromIndex("items", "kind", kind));
      return (stored ?? 0) + this.#unstored.filter((item) => item.kind === kind).length;
    });
  }

  /** These must be the oldest. */
  drop(items: Item[]) {
    return this.#inTurn(async () => {
      this.#unstored = this.#unstored.filter((item) => !items.includes(item));
      const last = items.findLast((item) => item.number)?.number;
      if (!last) return;
      this.#droppedUpTo = last;
      await this.#use((database) => database.delete("items", IDBKeyRange.upperBound(last)));
    });
  }

  clear() {
    return this.#inTurn(async () => {
      this.#unstored = [];
      await this.#use((database) => database.clear("items"));
    });
  }

  /** One at a time, so that no item is missed on its way from memory to the database. */
  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = this.#turns.then(step);
    this.#turns = result;
    return result;
  }

  /** Gives undefined where storage is full or refused. */
  async #use<T>(step: (database: IDBPDatabase) => T | Promise<T>): Promise<T | undefined> {
    try {
      const database = await this.#database;
      return database && (await step(database));
    } catch {
      return undefined;
    }
  }
}
