// Keeps a copy of the game's files in IndexedDB.

import { type IDBPDatabase, openDB } from "idb";
import type { StoredFile } from "../../generated/salo";

const DOWNLOAD_ADVICE = "Download your progress under Files before you leave.";

export class FileStorage {
  /** `undefined` until the files have been read. Nothing is written before that, so nothing unread is replaced. */
  private database: IDBPDatabase | undefined;
  /** The newest state of each file that has not been stored yet. */
  private readonly unsaved = new Map<string, StoredFile>();

  /** `warn` is given the present trouble with storage, or an empty text when there is none. */
  constructor(private readonly warn: (text: string) => void) {}

  async load(): Promise<StoredFile[]> {
    try {
      const database = await openDB("salo", 1, {
        upgrade: (created) => created.createObjectStore("files", { keyPath: "path" }),
      });
      const files: StoredFile[] = await database.getAll("files");
      this.database = database;
      return files;
    } catch (error) {
      this.refuse(String(error));
      return [];
    }
  }

  refuse(cause: string): void {
    this.warn(`This browser refuses to store your game (${cause}). ${DOWNLOAD_ADVICE}`);
  }

  /** Stores `changes`, and any that failed before, in one transaction. So the copy is always of a single moment. */
  async save(changes: StoredFile[]): Promise<void> {
    if (!this.database || changes.length === 0) return;
    for (const file of changes) this.unsaved.set(file.path, file);
    const files = [...this.unsaved.values()];
    try {
      const { store, done } = this.database.transaction("files", "readwrite");
      const writes = files.map((file) =>
        file.change === undefined ? store.delete(file.path) : store.put(file),
      );
      await Promise.all([done, ...writes]);
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      if (isFull)
        this.warn(`This browser's storage is full, so your game is not being kept. ${DOWNLOAD_ADVICE}`);
      else this.refuse(String(error));
      return;
    }
    for (const file of files) {
      if (this.unsaved.get(file.path) === file) this.unsaved.delete(file.path);
    }
    this.warn("");
  }
}
