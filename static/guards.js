// What stands between a stray tap and a button. The styles do most of it, with or without scripts.

document.documentElement.classList.add("scripted");

export function closeConfirmations(except = null) {
  for (const open of document.querySelectorAll(".confirm[open]")) open.open = open.contains(except);
}

// The menu lies over the game, so playing on closes it.
function closeLanguages(except = null) {
  for (const menu of document.querySelectorAll(".languages[open]")) menu.open = menu.contains(except);
}

document.addEventListener("click", (event) => {
  closeLanguages(event.target);
  const summary = event.target.closest("[data-cancel]")?.closest(".confirm").firstElementChild;
  if (!summary) return;
  event.preventDefault();
  closeConfirmations();
  summary.focus();
});
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  closeConfirmations();
  closeLanguages();
});
document.addEventListener("keyup", ({ key, target }) => key === "Tab" && closeConfirmations(target));

// The ways on from an ending stay covered for as long as the taps keep coming.
document.addEventListener("pointerdown", ({ target }) => {
  if (target.matches(".answers ~ .tap-guard, .onwards .tap-guard")) for (const cover of target.getAnimations()) cover.currentTime = 0;
});
