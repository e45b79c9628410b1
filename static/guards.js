// What stands between a stray tap and a button. The styles do most of it, with or without scripts.

document.documentElement.classList.add("scripted");

export function closeConfirmations(except = null) {
  for (const open of document.querySelectorAll(".confirm[open]")) open.open = open.contains(except);
}

document.addEventListener("click", (event) => {
  const summary = event.target.closest("[data-cancel]")?.closest(".confirm").firstElementChild;
  if (!summary) return;
  event.preventDefault();
  closeConfirmations();
  summary.focus();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeConfirmations());
document.addEventListener("keyup", ({ key, target }) => key === "Tab" && closeConfirmations(target));

// Yes and No stay covered for as long as the taps keep coming.
document.addEventListener("pointerdown", ({ target }) => {
  if (target.matches(".answers ~ .tap-guard")) for (const cover of target.getAnimations()) cover.currentTime = 0;
});
