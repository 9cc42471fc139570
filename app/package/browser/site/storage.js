// Keeps the program's files in IndexedDB. Version 1 is the database "pushback", whose store "files" holds
// {bytes, time} by path. A tab writes only what it has itself changed, so that tabs do not undo each other.
const version = 1;
const roots = ["/files", "/state"];

const outcome = request => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

const stampOf = ({ino, size, mtime}) => `${ino} ${size} ${+mtime}`;

export function writeWithFolders(fs, path, bytes) {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, bytes);
}

export function* filesUnder(fs, folder) {
  for (const name of fs.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    const status = fs.lstat(path);
    if (fs.isDir(status.mode)) yield* filesUnder(fs, path);
    else yield [path, status];
  }
}

export class Storage {
  #database = null;
  #stamps = new Map();
  #refused = new Set(); // paths, which are tried again with the next change
  #writing = 0;
  #touched = false;
  #otherTabs = new BroadcastChannel(`pushback ${version}`);

  /** `complain` is given the browser's reason, when it begins to refuse. */
  constructor(fs, complain) {
    Object.assign(this, {fs, complain});
    // So that a turn in which nothing was written need not look through every file.
    for (const name of ["write", "rename", "unlink"]) {
      const original = fs[name];
      fs[name] = (...values) => (this.#touched = true, original(...values));
    }
    // Otherwise two tabs could give one name to different files.
    this.#otherTabs.onmessage = ({data: [path, bytes]}) => {
      writeWithFolders(fs, path, bytes);
      this.#stamps.set(path, stampOf(fs.stat(path)));
    };
  }

  /** Whether all that store() has seen would outlast the page. */
  get safe() {
    return this.works && this.#writing === 0;
  }

  get works() {
    return this.#database !== null && this.#refused.size === 0;
  }

  async load() {
    for (const root of roots) this.fs.mkdirTree(root);
    try {
      const opening = indexedDB.open("pushback", version);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      const database = await outcome(opening);
      const files = database.transaction("files").objectStore("files");
      const [paths, records] = await Promise.all([files.getAllKeys(), files.getAll()].map(outcome));
      paths.forEach((path, index) => {
        writeWithFolders(this.fs, path, records[index].bytes);
        this.fs.utime(path, records[index].time, records[index].time);
      });
      this.#database = database;
    } catch (error) {
      this.complain(error.message);
    }
    this.#changes();
  }

  #changes() {
    const before = this.#stamps;
    this.#stamps = new Map();
    for (const root of roots)
      for (const [path, status] of filesUnder(this.fs, root)) this.#stamps.set(path, stampOf(status));
    const paths = new Set([...before.keys(), ...this.#stamps.keys()]);
    return [...paths].filter(path => before.get(path) !== this.#stamps.get(path));
  }

  /** Starts to store what has changed, and returns the paths of the user's own files that were written. */
  store() {
    if (!this.#touched) return [];
    this.#touched = false;
    const changed = this.#changes();
    if (changed.length > 0 && this.#database) this.#write(new Set([...changed, ...this.#refused]));
    const written = changed.filter(path => path.startsWith("/files/") && this.#stamps.has(path));
    for (const path of written) this.#otherTabs.postMessage([path, this.fs.readFile(path)]);
    return written;
  }

  async #write(paths) {
    this.#writing++;
    try {
      await new Promise((resolve, reject) => {
        const transaction = this.#database.transaction("files", "readwrite");
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        const files = transaction.objectStore("files");
        for (const path of paths) {
          if (this.#stamps.has(path)) files.put({bytes: this.fs.readFile(path), time: +this.fs.stat(path).mtime}, path);
          else files.delete(path);
        }
        transaction.commit();
      });
      for (const path of paths) this.#refused.delete(path);
    } catch (error) {
      if (this.#refused.size === 0) this.complain(error?.message ?? "");
      for (const path of paths) this.#refused.add(path);
    }
    this.#writing--;
  }
}

/** The page's side of FileLock. Locks are asked about only at the start, when the stored files are read. */
export async function lockAnswers() {
  // Without HTTPS there are no locks, and another tab's unsaved work looks abandoned.
  const others = await navigator.locks?.query().catch(() => null);
  const taken = new Set(others?.held.map(lock => lock.name));
  const held = new Map();
  let count = 0;
  return {
    lock(path) {
      const name = `pushback ${path}`;
      if (taken.has(name)) return "-1";
      taken.add(name);
      const released = new Promise(release => held.set(String(++count), {name, release}));
      if (others) navigator.locks.request(name, () => released);
      return String(count);
    },
    unlock(handle) {
      taken.delete(held.get(handle).name);
      held.get(handle).release();
      held.delete(handle);
    },
  };
}
