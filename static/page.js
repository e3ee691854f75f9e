"use strict";
// What every page needs: the drawer, copy and print buttons, and the focus and scrolling after a swap.

const find = (selector) => document.querySelector(selector);

let opener = null;
function closeDrawer() {
  find("#drawer")?.replaceChildren();
  opener?.focus();
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
  }
  if (event.target.closest("[data-print]")) print();
  if (event.target.closest("[data-close]")) closeDrawer();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
});

let listPosition = 0;
document.addEventListener("htmx:beforeSwap", () => (listPosition = find("#queue nav")?.scrollTop ?? 0));
document.addEventListener("htmx:afterSwap", (event) => {
  if (!event.detail.requestConfig?.elt.matches("div[hidden], #night")) find("#trouble").hidden = true;
  if (event.target.id === "drawer") opener = event.detail.requestConfig.elt;
  if (["queue", "chat", "drawer"].includes(event.target.id)) showSelected();
});
document.addEventListener("htmx:afterSettle", (event) => {
  // What a refresh brings must not take the focus from someone who is typing.
  if (event.detail.requestConfig?.triggeringEvent?.type === "run-ended") return;
  const within = (selector) => event.target.querySelector(selector);
  if (["queue", "chat", "drawer"].includes(event.target.id)) {
    const fault = within(".editor [aria-invalid]");
    within("form:has(.editor)")?.scrollIntoView({ block: "nearest" });
    (fault ?? within(".editor textarea") ?? within("[data-focus]"))?.focus();
    within(".card form .warning")?.scrollIntoView({ block: "nearest" });
  }
  if (event.target.id === "editor") within(".part:last-of-type textarea")?.focus();
});
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, () => {
    find("#trouble").hidden = false;
    find("#trouble").scrollIntoView({ block: "nearest" });
  });
}

function showSelected() {
  const latest = [...document.querySelectorAll(".transcript > :is(.said, .debrief)")].pop();
  const transcript = find(".transcript");
  if (latest) transcript.scrollTop += latest.getBoundingClientRect().top - transcript.getBoundingClientRect().top;
  const list = find("#queue nav");
  const link = find("#queue nav [aria-current]");
  if (!link) return;
  const margin = 2 * link.offsetHeight;
  const lowest = link.offsetTop + margin - list.clientHeight;
  list.scrollTop = Math.min(Math.max(listPosition, lowest), link.offsetTop - margin);
}
showSelected();
