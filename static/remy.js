"use strict";

const find = (selector) => document.querySelector(selector);
const usesKeys = () => localStorage.getItem("remy-keys") !== "off";

// Keys are matched by the character typed, since Swiss keyboards move Y, Z and ?.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") find("[data-cancel]")?.click();
  const typing = event.target.closest("input:not([type=checkbox]), textarea, select");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !usesKeys()) return;
  const key = event.key.toLowerCase();
  const links = [...document.querySelectorAll("#deck nav a")];
  const step = { j: 1, k: -1 }[key];
  const target = step
    ? links[links.findIndex((link) => link.hasAttribute("aria-current")) + step]
    : find(`[data-key="${CSS.escape(key)}"]`);
  if (target) {
    event.preventDefault();
    target.click();
  }
});

// The second click of a double click would land on the next card, which nobody has read.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest(".answers")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// Likewise for a key that is pressed twice: no one reads a card in this time.
const TOO_SOON_MS = 350;
let lastAnswer = -Infinity;
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!event.detail.elt.matches(".card form")) return;
  if (performance.now() - lastAnswer < TOO_SOON_MS) event.preventDefault();
  else lastAnswer = performance.now();
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
  }
});

let listPosition = 0;
document.addEventListener("htmx:beforeSwap", () => (listPosition = find("#deck nav")?.scrollTop ?? 0));
document.addEventListener("htmx:afterSwap", (event) => {
  find("#trouble").hidden = true;
  if (event.target.id === "deck") {
    showSelected();
    (find(".edit input") ?? find("[data-focus]"))?.focus();
  }
});
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, () => {
    find("#trouble").hidden = false;
    find("#trouble").scrollIntoView({ block: "nearest" });
  });
}

function showSelected() {
  const list = find("#deck nav");
  const link = find("#deck nav [aria-current]");
  if (!link) return;
  const margin = 2 * link.offsetHeight;
  const lowest = link.offsetTop + margin - list.clientHeight;
  list.scrollTop = Math.min(Math.max(listPosition, lowest), link.offsetTop - margin);
}
showSelected();

const toggle = find("#use-keys");
if (toggle) {
  toggle.checked = usesKeys();
  toggle.addEventListener("change", () => localStorage.setItem("remy-keys", toggle.checked ? "on" : "off"));
}

const linked = document.getElementById(location.hash.slice(1));
if (linked?.matches("details")) linked.open = true;
