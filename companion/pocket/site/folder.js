// The data folder as Python sees it: in memory, with a note of each block that it writes.
import { BLOCK } from "./storage.js";

export const PATH = "/data";
// bridge.py empties SQLite's other files after each request.
const LASTS = /\.(db|json)$/;

export class Folder {
  /** Each file as last stored. A file that is renamed or made anew has another node. @type {Map<string, {node: object, size: number}>} */
  #stored = new Map();
  /** @type {Map<object, Set<number>>} */
  #written = new Map();

  /** @param {any} files Emscripten's file system, through whose `write` every write passes */
  constructor(files) {
    this.files = files;
    files.mkdir(PATH);
    const { write } = files;
    files.write = (/** @type {any} */ stream, /** @type {any[]} */ ...rest) => {
      const count = write(stream, ...rest);
      const start = rest[3] ?? stream.position - count;
      const blocks = this.#written.get(stream.node) ?? new Set();
      for (let n = Math.floor(start / BLOCK); n * BLOCK < start + count; n++) blocks.add(n);
      this.#written.set(stream.node, blocks);
      return count;
    };
  }

  /** @param {{file: string, content: Uint8Array}[]} blocks */
  fill(blocks) {
    for (const file of this.#names()) this.files.unlink(`${PATH}/${file}`);
    for (const { file, content } of blocks) {
      this.files.writeFile(`${PATH}/${file}`, content, { flags: "a" });
    }
    this.markStored();
  }

  markStored() {
    this.#stored = this.#now();
    this.#written.clear();
  }

  /** @returns {import("./storage.js").Change[]} */
  changes() {
    const now = this.#now();
    const gone = [...this.#stored.keys()].filter((file) => !now.has(file));
    const changed = [...now].flatMap(([file, { node, size }]) => {
      const [was, length] = [this.#stored.get(file), Math.ceil(size / BLOCK)];
      const numbers = new Set(was?.node === node ? this.#written.get(node) : Array(length).keys());
      if (size !== was?.size) numbers.add(length - 1);
      const blocks = [...numbers].filter((number) => number >= 0 && number < length);
      return numbers.size ? { file, length, blocks: this.#read(file, blocks) } : [];
    });
    return [...gone.map((file) => ({ file, length: 0, blocks: [] })), ...changed];
  }

  /** @type {(file: string, numbers: number[]) => [number, Uint8Array][]} */
  #read(file, numbers) {
    const [stream, buffer] = [this.files.open(`${PATH}/${file}`, "r"), new Uint8Array(BLOCK)];
    const read = (/** @type {number} */ number) =>
      buffer.slice(0, this.files.read(stream, buffer, 0, BLOCK, number * BLOCK));
    try {
      return numbers.map((number) => [number, read(number)]);
    } finally {
      this.files.close(stream);
    }
  }

  #now() {
    const lasting = this.#names().filter((file) => LASTS.test(file));
    return new Map(
      lasting.map((file) => {
        const { node } = this.files.lookupPath(`${PATH}/${file}`);
        return [file, { node, size: this.files.stat(`${PATH}/${file}`).size }];
      }),
    );
  }

  /** @returns {string[]} */
  #names() {
    return this.files.readdir(PATH).filter((/** @type {string} */ file) => !file.startsWith("."));
  }
}
