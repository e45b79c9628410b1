// Playing by typing. One entry box gives way to another, and what is being typed outlives it.

const ENTRY_BOX = ".controls .typed [placeholder]";

// The box is emptied as its form leaves, not when the answer comes, by when it may hold the next word.
export function takeEntry(form) {
  const box = form.querySelector(ENTRY_BOX);
  const entry = box?.value;
  if (box) box.value = "";
  return entry;
}

// A refused entry comes back selected, unless something newer has been typed.
export function giveBack(form, entry) {
  const box = form.querySelector("input:not([type])");
  if (entry !== undefined && box.value) return;
  if (entry) box.value = entry;
  box?.select();
}

// Carries the focus and the text to the next box, or the next word would be taken for shortcut keys.
export function keepTyping(update) {
  const focused = document.activeElement;
  update();
  const box = document.querySelector(ENTRY_BOX);
  if (!box || !focused.matches("[id^=typed-]")) return;
  if (box !== focused) box.value = focused.value;
  box.focus();
}

document.addEventListener("keydown", (event) => {
  // The Enter that picks an input method's word. Safari has ended the composition by then, but still says 229.
  const composing = event.isComposing || event.keyCode === 229;
  // A held Enter would press its button, or send its form, again and again.
  if (event.key === "Enter" && (composing || event.repeat)) event.preventDefault();
});
