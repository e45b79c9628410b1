// The Copy and Share buttons beside a link.

document.documentElement.classList.toggle("can-share", "share" in navigator);

document.addEventListener("click", async ({ target }) => {
  const box = document.getElementById("link");
  if (target.id === "share") {
    // It rejects when the person closes the sheet, which needs no answer.
    navigator.share({ title: document.title, url: box.value }).catch(() => {});
  } else if (target.id === "copy") {
    box.select();
    // Plain HTTP has no navigator.clipboard, while this older call works everywhere.
    const copied = document.execCommand("copy");
    target.textContent = copied ? "Copied" : "Selected";
    document.getElementById("announcer").textContent = copied ? "Link copied." : "Link selected: copy it now.";
  }
});
