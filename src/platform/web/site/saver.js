// A worker that writes an autosave, from a copy of the page's memory, while the page goes on.
importScripts("jostle.js");

const loading = createJostle();

onmessage = async ({ data: { number, address, path, pieces, top } }) => {
  try {
    const program = await loading;
    if (program.HEAPU8.length < top) program._malloc(top); // only to make the memory grow
    for (const { from, bytes } of pieces) program.HEAPU8.set(bytes, from);
    program.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (program._page_run_job(address)) throw new Error("the job failed");
    const bytes = program.FS.readFile(path);
    program.FS.unlink(path);
    postMessage({ number, bytes }, [bytes.buffer]);
  } catch {
    postMessage({ number });
  }
};
