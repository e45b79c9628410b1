// R, P, S, Y and N press the buttons that carry them as data-key.

const OFF = "rps-keys-off";

function showSwitch() {
  const box = document.getElementById("keys");
  if (box) box.checked = !localStorage.getItem(OFF);
}

document.addEventListener("keydown", (event) => {
  const inTextBox = event.target.matches("input:not([type=radio], [type=checkbox])");
  // A held Enter would press its button, or send its form, again and again.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat || inTextBox || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  if (/^[a-z]$/.test(key) && !localStorage.getItem(OFF)) document.querySelector(`[data-key=${key}]`)?.click();
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "keys") return;
  if (target.checked) localStorage.removeItem(OFF);
  else localStorage.setItem(OFF, "yes");
});

document.addEventListener("page-shown", showSwitch);
showSwitch();
