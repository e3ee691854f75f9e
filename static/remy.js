"use strict";

const find = (selector) => document.querySelector(selector);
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

let opener = null;
function backOut() {
  const menu = find(".menu[open]");
  if (menu) {
    menu.open = false;
    menu.firstElementChild.focus();
  } else if (document.activeElement.closest(".search")) document.activeElement.blur();
  else if (find("[data-cancel]")) find("[data-cancel]").click();
  else closeDrawer();
}

function closeDrawer() {
  find("#drawer")?.replaceChildren();
  opener?.focus();
}

// The second click of a double click would land on the next card, which nobody has read.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest(".answers, [data-once]")) {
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
  if (!event.detail.elt.matches("#queue .card form")) return;
  if (performance.now() - lastAnswer < TOO_SOON_MS) event.preventDefault();
  else lastAnswer = performance.now();
});

// A form that loads a page is sent once, however often its button is clicked meanwhile.
const DOUBLE_CLICK_MS = 1000;
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - sentAt.get(event.target) < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});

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

const toggle = find("#use-keys");
if (toggle) {
  toggle.checked = usesKeys();
  toggle.addEventListener("change", () => localStorage.setItem("remy-keys", toggle.checked ? "on" : "off"));
}
