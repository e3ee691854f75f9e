"use strict";
// Handles key presses. A control has its key in `data-key`, from cards/templatetags/keyboard_shortcuts.py.
// This builds on page.js.

const usesKeys = () => localStorage.getItem("remy-keys") !== "off";

document.addEventListener("keydown", (event) => {
  // While the help is open, the page behind it takes no keys. The browser closes it on Escape.
  if (find("#keys:popover-open") && event.key !== "?") return;
  if (event.key === "Escape") backOut();
  if (event.target.closest(".search")) walkResults(event);
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches(":is(.composer, .editor) textarea")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
  const typing = event.target.closest("input:not([type=checkbox]), textarea, select");
  if (!(typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) && usesKeys()) shortcut(event);
});

// Keys are matched by the character typed, since Swiss keyboards move Y, Z, / and ?.
function shortcut(event) {
  const key = event.shiftKey && event.key === "A" ? "A" : event.key.toLowerCase();
  const links = [...document.querySelectorAll("#queue nav a")];
  const step = { j: 1, k: -1 }[key];
  if (workChecklist(key, step)) return event.preventDefault();
  // The chat can show several cards, so there a key answers only the one that has the focus.
  const fitting = [...document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].filter(
    (control) => control.closest(".chat .card")?.contains(event.target) ?? true,
  );
  const target = step ? links[links.findIndex((link) => link.hasAttribute("aria-current")) + step] : fitting[0];
  if (target) {
    event.preventDefault();
    if (target.matches("input, summary")) target.focus();
    target.click();
  }
}

// On a checklist, J and K move between its lines and X ticks one. Return whether the key was one of these.
function workChecklist(key, step) {
  const boxes = [...document.querySelectorAll("#queue .checklist [type=checkbox]")];
  const place = boxes.indexOf(document.activeElement);
  if (step && boxes.length) boxes[Math.max(place + step, 0)]?.focus();
  else if (key === "x" && document.activeElement.matches("main [type=checkbox]")) document.activeElement.click();
  else return false;
  return true;
}

function walkResults(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...document.querySelectorAll(".search :is([type=search], a, button)")];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  // Enter opens the first hit, unless a question was typed.
  else if (event.key === "Enter" && event.target === stops[0]) stops[stops[0].value.includes("?") ? stops.length - 1 : 1]?.click();
  else return;
  if (stops.length > 1) event.preventDefault();
}

function backOut() {
  const menu = find(".menu[open]");
  if (menu) {
    menu.open = false;
    menu.firstElementChild.focus();
  } else if (document.activeElement.closest(".search")) document.activeElement.blur();
  else if (find("[data-cancel]")) find("[data-cancel]").click();
  else closeDrawer();
}

// A key that is pressed twice must not answer the next card: no one reads a card in this time.
const TOO_SOON_MS = 350;
let lastAnswer = -Infinity;
document.addEventListener("htmx:beforeRequest", (event) => {
  if (!event.detail.elt.matches("#queue .card form")) return;
  if (performance.now() - lastAnswer < TOO_SOON_MS) event.preventDefault();
  else lastAnswer = performance.now();
});

const toggle = find("#use-keys");
if (toggle) {
  toggle.checked = usesKeys();
  toggle.addEventListener("change", () => localStorage.setItem("remy-keys", toggle.checked ? "on" : "off"));
}
