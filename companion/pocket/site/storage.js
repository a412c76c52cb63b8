// The data folder in IndexedDB. Files are kept in blocks, so that an entry writes a few of those
// and not the whole database. This layout is a stored format.
export const BLOCK = 16_384;
const NAME = new URL("../", import.meta.url).pathname;
const HOLDER = "holder"; // beside the blocks, whose keys are [file, number]

export class Displaced extends Error {}

/** @type {(file: string, from?: number) => IDBKeyRange} */
const blocksOf = (file, from = 0) => IDBKeyRange.bound([file, from], [file, Infinity]);

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(transaction: IDBTransaction) => Promise<unknown>} */
const committed = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

function connect() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore("blocks");
  return resultOf(opening);
}

/** @param {string} file */
export async function storedFile(file) {
  const blocks = (await connect()).transaction("blocks").objectStore("blocks");
  return new Blob(await resultOf(blocks.getAll(blocksOf(file))));
}

/**
 * @typedef {object} Change to one file
 * @property {string} file
 * @property {number} length in blocks; 0 deletes it
 * @property {[number, Uint8Array][]} blocks
 */

/** One tab's hold on the data. Taking it voids every earlier one. */
export class Hold {
  #id = crypto.randomUUID();

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.database = database;
  }

  static async take() {
    const hold = new Hold(await connect());
    const blocks = hold.#begin();
    blocks.put(hold.#id, HOLDER);
    await committed(blocks.transaction);
    return hold;
  }

  /** Every block, in order. Safari drops idle connections, so this makes a new one. */
  async read() {
    this.database.close();
    this.database = await connect();
    const [blocks, all] = [this.#begin(), IDBKeyRange.lowerBound([])];
    const [keys, contents] = await Promise.all([
      resultOf(blocks.getAllKeys(all)),
      resultOf(blocks.getAll(all)),
    ]);
    return keys.map((key, place) => ({
      file: /** @type {string[]} */ (key)[0],
      content: /** @type {Uint8Array} */ (contents[place]),
    }));
  }

  /** All of them or none, and on the disk when this returns. @param {Change[]} changes */
  async write(changes) {
    const blocks = this.#begin();
    if ((await resultOf(blocks.get(HOLDER))) !== this.#id) throw new Displaced();
    for (const { file, length, blocks: changed } of changes) {
      blocks.delete(blocksOf(file, length));
      for (const [number, content] of changed) blocks.put(content, [file, number]);
    }
    await committed(blocks.transaction);
  }

  #begin() {
    const transaction = this.database.transaction("blocks", "readwrite", { durability: "strict" });
    return transaction.objectStore("blocks");
  }
}
