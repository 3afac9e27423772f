// Keeps the program's autosaves in IndexedDB. Each tab has keys of its own, and holds a Web Lock
// for as long as it lives, so no tab touches those of another that is open.
const FOLDER = "/libsdl/jostle";
const PIECE = 1 << 20; // bytes
const REFUSED = "The browser refuses to keep autosaves here, so save your work yourself.";

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Autosaves {
  constructor(program, warn) {
    this.program = program;
    this.warn = warn;
    this.tab = Math.random().toString(36).slice(2);
    this.stored = new Map(); // by path: the key in the database, and the file's number
    this.job = null;
    this.worker = new Worker("saver.js");
    this.worker.onmessage = ({ data }) => this.finish(data);
    this.worker.onerror = () => this.finish({ number: this.job?.number });
    this.jobs = 0;
  }

  change(action) {
    return new Promise((resolve, reject) => {
      const transaction = this.database.transaction("autosaves", "readwrite");
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      action(transaction.objectStore("autosaves"));
    });
  }

  // Gives the program the autosaves of closed tabs. The newest with unsaved work gets a lock file,
  // which is what the program takes for a crash. Returns a warning, if there is one.
  async restore() {
    const { FS } = this.program;
    FS.mkdirTree(FOLDER);
    try {
      navigator.locks?.request(this.tab, () => new Promise(() => {})).catch(console.info);
      const opening = indexedDB.open("jostle");
      opening.onupgradeneeded = () => opening.result.createObjectStore("autosaves", { keyPath: "key" });
      this.database = await outcome(opening);
      const living = ((await navigator.locks?.query())?.held ?? []).map((lock) => lock.name);
      const all = await outcome(this.database.transaction("autosaves").objectStore("autosaves").getAll());
      const closed = all.filter((saved) => !living.includes(saved.tab)).sort((a, b) => b.time - a.time);
      const offered = closed.find((saved) => saved.hasWork);
      for (const saved of closed) {
        const path = `${FOLDER}/${saved.key}`;
        FS.writeFile(path, saved.bytes, { canOwn: true });
        FS.utime(path, saved.time, saved.time);
        if (saved === offered) FS.writeFile(`${path}.lock`, "");
        this.stored.set(path, { key: saved.key, file: FS.stat(path).ino });
      }
      if (offered) await this.change((store) => store.put({ ...offered, hasWork: false }));
      return null;
    } catch {
      this.told = true;
      return REFUSED;
    }
  }

  // Stores what the program has written, and forgets what it has removed. Only work is worth keeping.
  async store(working) {
    const { FS } = this.program;
    const paths = FS.readdir(FOLDER).filter((name) => /^autosave-.*json$/.test(name)).map((name) => `${FOLDER}/${name}`);
    try {
      await this.change((store) => {
        for (const [path, { key }] of this.stored) {
          if (paths.includes(path)) continue;
          store.delete(key);
          this.stored.delete(path);
        }
        for (const path of paths) {
          const file = FS.stat(path).ino;
          if (this.stored.get(path)?.file === file || (path === working.path && !working.hasWork)) continue;
          const key = path.slice(FOLDER.length + 1).replace(/\.json$/, `-${this.tab}.json`);
          store.put({ key, tab: this.tab, time: Date.now(), hasWork: path === working.path, bytes: FS.readFile(path) });
          this.stored.set(path, { key, file });
        }
      });
    } catch {
      if (!this.told) this.warn(REFUSED);
      this.told = true;
    }
  }

  // The worker gets a copy of the memory, less the gaps. It goes a piece at a time, between frames.
  async start(address, path, hasWork, gaps, top) {
    const job = (this.job = { number: ++this.jobs, path, hasWork, finished: false });
    let from = 0;
    this.worker.postMessage({ top });
    for (const [start, size] of [...gaps.sort((a, b) => a[0] - b[0]), [top, 0]]) {
      for (; from < start; from += PIECE) {
        if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, 4));
        if (this.job !== job) return;
        const bytes = this.program.HEAPU8.slice(from, Math.min(from + PIECE, start));
        this.worker.postMessage({ from, bytes }, [bytes.buffer]);
      }
      from = start + size;
    }
    this.worker.postMessage({ number: job.number, address, path });
  }

  finish({ number, bytes }) {
    const { FS } = this.program;
    const job = this.job;
    if (!job || job.number !== number) return;
    job.finished = true;
    if (!bytes) return this.warn("An autosave has failed, for want of memory. Save your work yourself.");
    FS.writeFile(`${job.path}.new`, bytes, { canOwn: true });
    FS.rename(`${job.path}.new`, job.path);
    this.store(job);
  }

  isFinished() {
    return this.job.finished;
  }

  end() {
    this.job = null;
  }
}
