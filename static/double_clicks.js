"use strict";
// Keeps a second click from answering a card that nobody has read, or sending a form twice.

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

// A form that loads a page is sent once, however often its button is clicked meanwhile.
const DOUBLE_CLICK_MS = 1000;
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - sentAt.get(event.target) < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});
