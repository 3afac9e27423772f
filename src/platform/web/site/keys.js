// What SDL lacks in a page: the clipboard, input methods, a keyboard on the screen, and a way round
// the keys that the browser keeps.
const BACKSPACE = 8;
const ENTER = 13;

// Returns the function that shows or hides the keyboard.
export function takeKeys(call) {
  const typing = document.getElementById("typing");

  // These run before SDL's listeners. What SDL doesn't see, it can't keep from the browser.
  for (const type of ["keydown", "keypress"]) {
    addEventListener(type, (event) => {
      const pastes = (event.ctrlKey || event.metaKey) && event.code === "KeyV";
      const composes = event.isComposing || event.key === "Unidentified" || event.key === "Process" || event.key === "Dead";
      const forCtrl = event.altKey && !event.ctrlKey && /^Key/.test(event.code) && document.activeElement !== typing;
      if (pastes || composes || forCtrl || event.key === "F5" || event.key === "F11") event.stopImmediatePropagation();
      if (!forCtrl || type !== "keydown") return;
      event.preventDefault();
      call("key", (/^[a-z]$/i.test(event.key) ? event.key : event.code[3]).toLowerCase().charCodeAt(0), true, event.shiftKey);
    }, true);
  }

  addEventListener("paste", (event) => {
    event.preventDefault();
    call("paste", event.clipboardData.getData("text/plain"));
  });

  // The element keeps one space, so that a keyboard on the screen has something to delete.
  const take = () => {
    if (typing.value === "") call("key", BACKSPACE, false, false);
    else call("type", typing.value.slice(1));
    typing.value = " ";
  };
  typing.addEventListener("input", (event) => event.isComposing || take());
  typing.addEventListener("compositionend", take);
  typing.addEventListener("beforeinput", (event) => event.inputType === "insertLineBreak" && call("key", ENTER, false, false));

  return (wanted) => {
    typing.value = " ";
    if (wanted) typing.focus();
    else typing.blur();
  };
}
