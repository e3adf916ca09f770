// The runs that this browser keeps. Whatever is read back may be anything at all.

export interface Kept {
  key: string;
  /** Its title and clock. */
  name: string;
  /** When it was kept, in milliseconds since 1970. */
  time: number;
  /** Whether it has changes of the visitor's, or was only watched. */
  workedOn: boolean;
  /** Whether the address bar may leave something out. */
  needsSave: boolean;
  /** A save, or a link file. */
  save: Blob;
}

/** How many are kept of those only watched, and of those worked on. Neither pushes out the other. */
const MOST = [1, 8];

const RUNS = "runs";

function isKept(value: Partial<Kept> | null): value is Kept {
  const { key, name, time, workedOn, save } = value ?? {};
  return (
    [key, name].every((text) => typeof text === "string") &&
    Number.isFinite(time) &&
    typeof workedOn === "boolean" &&
    save instanceof Blob
  );
}

/** Does all of some work or none of it, and gives its request's result. */
function transact<T>(work: (runs: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("hexfolk");
    opening.onupgradeneeded = () => opening.result.createObjectStore(RUNS, { keyPath: "key" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction(RUNS, "readwrite");
        transaction.onabort = () => reject(transaction.error);
        const request = work(transaction.objectStore(RUNS));
        transaction.oncomplete = () => resolve(request.result);
      } catch (error) {
        reject(error);
      } finally {
        opening.result.close();
      }
    };
  });
}

/** The latest first. A browser that will not store anything has none. */
export async function keptRuns(): Promise<Kept[]> {
  const all = await transact((runs) => runs.getAll()).catch(() => []);
  return all.filter(isKept).toSorted((a, b) => b.time - a.time);
}

/** Where a run is kept, and when it was last kept there as far as this tab knows. */
export interface Slot {
  key: string;
  time?: number;
}

export function freshSlot(): Slot {
  return { key: `${Date.now()}-${Math.random()}` };
}

/**
 * If another tab has written to the slot meanwhile, that is left, and the slot becomes a new one.
 * Older runs make way only once this one is safely stored.
 */
export async function keep(slot: Slot, run: Omit<Kept, "key">): Promise<void> {
  await transact((runs) => {
    const there = runs.get(slot.key);
    there.onsuccess = () => {
      if (there.result && there.result.time !== slot.time) slot.key = freshSlot().key;
      runs.put({ ...run, key: slot.key });
    };
    return there;
  });
  slot.time = run.time;
  const alike = (await keptRuns()).filter(({ workedOn }) => workedOn === run.workedOn);
  await Promise.all(alike.slice(MOST[Number(run.workedOn)]).map(forget));
}

export function forget({ key }: Kept): Promise<void> {
  return transact((runs) => runs.delete(key));
}
