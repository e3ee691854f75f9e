"use strict";
// The policy editor: line numbers, a jump to a mistake, and a warning before unpublished work is lost.
const draft = document.querySelector(".numbered textarea");
const gutter = draft.previousElementSibling;
const number = () => {
  gutter.textContent = draft.value.split("\n").map((_, n) => n + 1).join("\n") + "\n\n";
  gutter.scrollTop = draft.scrollTop;
};
number();
draft.addEventListener("input", number);
draft.addEventListener("scroll", () => (gutter.scrollTop = draft.scrollTop));

document.addEventListener("click", (event) => {
  const line = Number(event.target.dataset.line);
  if (!line) return;
  const lines = draft.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  draft.focus();
  draft.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  draft.scrollTo(0, (line - 5) * parseFloat(getComputedStyle(draft).lineHeight));
});

let isPublishing = false;
draft.form.addEventListener("submit", () => (isPublishing = true));
addEventListener("beforeunload", (event) => {
  if (!isPublishing && draft.value !== draft.defaultValue) event.preventDefault();
});
