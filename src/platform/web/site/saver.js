// A worker that writes an autosave while the page goes on. Each job gets a fresh program, which first
// takes all the addresses of the page's heap as one block. That block is filled with the page's bytes.
importScripts("jostle.js");

let program = null;
let start = 0;
let queue = Promise.resolve();

async function take({ top, from, bytes, number, address, path }) {
  if (top) {
    program = null;
    program = await createJostle();
    start = program._malloc(top);
  } else if (bytes) {
    if (program && start && from + bytes.length > start) program.HEAPU8.set(bytes.subarray(Math.max(start - from, 0)), Math.max(from, start));
  } else {
    program.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (!start || program._page_run_job(address)) throw new Error("the job failed");
    const file = program.FS.readFile(path);
    program = null;
    postMessage({ number, bytes: file }, [file.buffer]);
  }
}

onmessage = ({ data }) => {
  queue = queue.then(() => take(data)).catch(() => postMessage({ number: data.number }));
};
