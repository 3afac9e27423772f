// The calls that page.h declares. Each goes on to the page's own script, as Module.page.
/* global mergeInto, LibraryManager, Module, HEAPU8, HEAP32, HEAPU32, UTF8ToString */
mergeInto(LibraryManager.library, {
  page_width: function () {
    return Module.canvas.width;
  },
  page_height: function () {
    return Module.canvas.height;
  },
  page_show: function (pixels, left, top, width, height) {
    const bytes = new Uint8ClampedArray(HEAPU8.buffer, pixels, 4 * width * height);
    Module.page.show(new ImageData(bytes, width, height), left, top);
  },
  page_measure_text: function (text, size, measures) {
    HEAP32.set(Module.page.measureText(UTF8ToString(text), size), measures >> 2);
  },
  page_draw_text: function (text, size, width, height, baseline, coverage) {
    const drawn = Module.page.drawText(UTF8ToString(text), size, width, height, baseline);
    for (let i = 0; i < width * height; i++) HEAPU8[coverage + i] = drawn[4 * i + 3];
  },
  page_copy: function (text) {
    Module.page.copy(UTF8ToString(text));
  },
  page_ask_for_file: function () {
    Module.page.askForFile();
  },
  page_want_keyboard: function (wanted) {
    Module.page.wantKeyboard(Boolean(wanted));
  },
  page_start_job: function (job, path, hasWork, unread, count, top) {
    const gaps = [];
    for (let i = 0; i < count; i++) gaps.push(HEAPU32.slice((unread >> 2) + 2 * i, (unread >> 2) + 2 * i + 2));
    Module.page.autosaves.start(job, UTF8ToString(path), Boolean(hasWork), gaps, top);
  },
  page_job_is_finished: function () {
    return Module.page.autosaves.isFinished();
  },
  page_end_job: function () {
    return Module.page.autosaves.end();
  },
});
