// The program's working folder. What is opened is put there, and what the program writes is downloaded.
const FOLDER = "/Downloads";

export class Files {
  constructor(FS, call) {
    this.FS = FS;
    this.call = call;
    this.known = new Map();
    FS.mkdir(FOLDER);
    FS.chdir(FOLDER);
    const chooser = document.getElementById("chooser");
    chooser.addEventListener("change", async () => {
      await this.open(chooser.files[0]);
      chooser.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.open(event.dataTransfer.files[0]);
    });
  }

  stampOf(path) {
    const { ino, size, mtime } = this.FS.stat(path);
    return `${ino} ${size} ${Number(mtime)}`;
  }

  async open(file) {
    if (!file) return;
    const path = `${FOLDER}/${file.name}`;
    try {
      this.FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      this.call("notify", `${file.name}: it cannot be read (${error.message})`);
      return;
    }
    this.known.set(path, this.stampOf(path));
    this.call("open", path);
  }

  // A record is still open while it is being made.
  downloadNew() {
    for (const name of this.FS.readdir(FOLDER)) {
      const path = `${FOLDER}/${name}`;
      if (/^\.\.?$|^\.jostle-draft-/.test(name) || this.known.get(path) === this.stampOf(path)) continue;
      if (this.FS.streams.some((stream) => stream?.path === path)) continue;
      this.known.set(path, this.stampOf(path));
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([this.FS.readFile(path)]));
      link.download = name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    }
  }
}
