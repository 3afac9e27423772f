// Keeps the program's autosaves in IndexedDB. Each tab has keys of its own, and answers a roll
// call for as long as it lives, so no tab takes those of another that is open.
const FOLDER = "/libsdl/jostle";
const ROLL_CALL_MS = 250;
const RETRY_MS = 10000;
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
    this.told = false;
    this.tab = Math.random().toString(36).slice(2);
    this.stored = new Map(); // by path: the key in the database, and the file's number
    this.job = null;
    this.worker = new Worker("saver.js");
    this.worker.onmessage = ({ data }) => this.finish(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.broken = true;
      this.finish({ number: this.job?.number });
    };
    this.channel = new BroadcastChannel("jostle");
    this.living = new Set();
    this.channel.onmessage = ({ data }) => (data ? this.living.add(data) : this.channel.postMessage(this.tab));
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
      this.channel.postMessage("");
      const opening = indexedDB.open("jostle");
      opening.onupgradeneeded = () => opening.result.createObjectStore("autosaves", { keyPath: "key" });
      this.database = await outcome(opening);
      const all = await outcome(this.database.transaction("autosaves").objectStore("autosaves").getAll());
      if (all.length) await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));
      const closed = all.filter((saved) => !this.living.has(saved.tab)).sort((a, b) => b.time - a.time);
      const offered = closed.find((saved) => saved.hasWork);
      for (const saved of closed) {
        const path = `${FOLDER}/${saved.key}`;
        FS.writeFile(path, saved.bytes, { canOwn: true });
        FS.utime(path, saved.time, saved.time);
        if (saved === offered) FS.writeFile(`${path}.lock`, "");
        this.stored.set(path, { key: saved.key, file: FS.stat(path).ino });
      }
      if (!offered) return null;
      await this.change((store) => {
        store.get(offered.key).onsuccess = ({ target }) => target.result && store.put({ ...target.result, hasWork: false });
      });
      return null;
    } catch {
      this.told = true;
      return REFUSED;
    }
  }

  tell(text) {
    if (!this.told) queueMicrotask(() => this.warn(text));
    this.told = true;
  }

  // After each frame: stores what the program has written, and forgets what it has removed. The file of
  // the present scene is worth keeping only if the user has changed that.
  async store() {
    if (this.storing || !this.database) return;
    const { FS } = this.program;
    const paths = FS.readdir(FOLDER).filter((name) => /^autosave-.*json$/.test(name)).map((name) => `${FOLDER}/${name}`);
    const isOpen = (path) => FS.analyzePath(`${path}.lock`).exists;
    const isIdle = (path) => isOpen(path) && path === this.current?.path && !this.current.hasWork;
    const gone = [...this.stored].filter(([path]) => !paths.includes(path));
    const fresh = paths
      .map((path) => [path, { key: path.slice(FOLDER.length + 1).replace(/\.json$/, `-${this.tab}.json`), file: FS.stat(path).ino }])
      .filter(([path, { file }]) => this.stored.get(path)?.file !== file && !isIdle(path));
    if (!gone.length && !fresh.length) return;
    this.storing = true;
    try {
      await this.change((store) => {
        for (const [, { key }] of gone) store.delete(key);
        for (const [path, { key }] of fresh) store.put({ key, tab: this.tab, time: Date.now(), hasWork: isOpen(path), bytes: FS.readFile(path) });
      });
      for (const [path] of gone) this.stored.delete(path);
      for (const [path, entry] of fresh) this.stored.set(path, entry);
    } catch {
      this.tell(REFUSED);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.storing = false;
  }

  // The worker gets a copy of the memory, less the gaps. It goes a piece at a time, between frames.
  async start(address, path, hasWork, gaps, top) {
    const job = (this.job = { number: ++this.jobs, path, hasWork, finished: false });
    this.current = job;
    if (this.broken) return this.finish({ number: job.number });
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
    job.failed = !bytes;
    if (!bytes) return this.tell("An autosave has failed. Save your work yourself.");
    FS.writeFile(`${job.path}.new`, bytes, { canOwn: true });
    FS.rename(`${job.path}.new`, job.path);
    this.store();
  }

  isFinished() {
    return this.job.finished;
  }

  // Returns whether the file was written.
  end() {
    const { finished, failed } = this.job;
    this.job = null;
    return finished && !failed;
  }
}
