"use strict";

// After a save or an undo in the drawer's chat, the page behind it is out of date.
document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.matches("#drawer #chat[data-has-written]")) refreshAroundDrawer();
});

// Replace everything in <main> but the drawer and its ancestors, so the chat keeps its focus and its text.
async function refreshAroundDrawer() {
  const response = await fetch(location.href);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  let kept = document.querySelector("#drawer");
  let fresh = page.querySelector("#drawer");
  while (fresh && !kept.matches("main")) {
    const siblings = [...fresh.parentElement.children];
    const place = siblings.indexOf(fresh);
    fresh = fresh.parentElement;
    for (const old of [...kept.parentElement.children]) if (old !== kept) old.remove();
    kept.before(...siblings.slice(0, place));
    kept.after(...siblings.slice(place + 1));
    kept = kept.parentElement;
  }
  htmx.process(kept);
}
