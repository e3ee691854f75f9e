"use strict";
// The source view: choosing a passage or some of its words, and showing which words a fact rests on.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const letters = (text) => [...text].length; // the server counts code points
let selectedWords = null; // { passage, start, end }

// One button at a time is in the order of Tab, so that a long transcript is no obstacle on the way to its cards.
function selectPassage(passage, button = passage.querySelector(".take")) {
  for (const other of all(".passage.selected")) other.classList.remove("selected");
  for (const other of all(".take[data-key], .take[tabindex='0']")) {
    delete other.dataset.key;
    other.tabIndex = -1;
  }
  if (selectedWords?.passage !== passage) selectedWords = null;
  if (!button) return;
  passage.classList.add("selected");
  button.dataset.key = "r";
  button.tabIndex = 0;
}

function prepare() {
  selectedWords = null;
  all(".take").forEach((button, place) => (button.tabIndex = place ? -1 : 0));
}

// Return the part of a passage that a range covers. The labels between its pieces do not count.
function coveredIn(passage, range) {
  const ends = [];
  for (const piece of all("[data-start]", passage)) {
    const text = piece.firstChild;
    if (!text || !range.intersectsNode(text)) continue;
    const from = range.startContainer === text ? range.startOffset : 0;
    const to = range.endContainer === text ? range.endOffset : text.length;
    if (from === to) continue;
    ends.push(...[from, to].map((place) => Number(piece.dataset.start) + letters(text.data.slice(0, place))));
  }
  return ends.length ? { passage, start: ends[0], end: ends.at(-1) } : null;
}

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (selection.isCollapsed) return; // a tap on the button clears the selection before it arrives
  const range = selection.getRangeAt(0);
  const passage = range.startContainer.parentElement?.closest(".passage");
  if (!passage) return;
  selectPassage(passage);
  selectedWords = coveredIn(passage, range);
});

document.addEventListener("click", (event) => {
  const passage = event.target.closest(".passage");
  if (!passage || event.target.closest("a") || !getSelection().isCollapsed) return;
  selectedWords = null;
  selectPassage(passage);
  // A click on a faint mark means those words.
  const faint = event.target.closest("mark.unsure");
  if (faint) getSelection().selectAllChildren(faint);
});

document.addEventListener("focusin", (event) => {
  if (event.target.matches(".take")) selectPassage(event.target.closest(".passage"), event.target);
});

function movePassage(step) {
  const buttons = all(".take");
  const place = buttons.findIndex((button) => button.dataset.key);
  const next = buttons[place < 0 ? 0 : place + step];
  if (!next) return;
  getSelection().removeAllRanges();
  selectedWords = null;
  next.focus();
}

function moveSentence(passage, step) {
  const pieces = all("[data-start]", passage);
  const text = pieces.map((piece) => piece.textContent).join("");
  const sentences = [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(text)];
  const starts = sentences.map((sentence) => letters(text.slice(0, sentence.index)));
  const present = selectedWords ? starts.findLastIndex((start) => start <= selectedWords.start) : step > 0 ? -1 : starts.length;
  const sentence = sentences[present + step];
  if (!sentence) {
    selectedWords = null;
    return getSelection().removeAllRanges();
  }
  const point = (offset) => {
    for (const piece of pieces) {
      if (offset <= piece.textContent.length) return [piece.firstChild, offset];
      offset -= piece.textContent.length;
    }
  };
  const end = sentence.index + sentence.segment.trimEnd().length;
  getSelection().setBaseAndExtent(...point(sentence.index), ...point(end));
  selectedWords = coveredIn(passage, getSelection().getRangeAt(0));
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  if (event.target.closest("input:not([type=checkbox]), textarea, select")) return;
  const isOnButton = event.target.matches(".take");
  const passage = find(".passage.selected");
  const byLetter = usesKeys() && { j: 1, k: -1 }[event.key];
  const down = byLetter || (isOnButton && { ArrowDown: 1, ArrowUp: -1 }[event.key]);
  const right = passage && { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (down) movePassage(down);
  else if (right) moveSentence(passage, right);
  else return;
  event.preventDefault();
});

document.addEventListener("htmx:configRequest", (event) => {
  if (event.detail.elt.matches(".take") && selectedWords?.passage.contains(event.detail.elt)) {
    event.detail.parameters.start = selectedWords.start;
    event.detail.parameters.end = selectedWords.end;
  }
});

document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "source") return;
  prepare();
  const first = find(".editor [aria-invalid]") ?? find(".editor textarea") ?? find("#source [data-focus]");
  first?.focus({ preventScroll: true });
});

// A fact and its words light up together.
for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, (event) => {
    const numbers = event.target.closest("[data-facts]")?.dataset.facts.split(" ").filter(Boolean) ?? [];
    for (const lit of all(".lit")) lit.classList.remove("lit");
    for (const number of numbers) for (const one of all(`[data-facts~="${number}"]`)) one.classList.add("lit");
  });
}

prepare();
const opened = find(".taken .opened")?.dataset.facts;
if (opened && !location.hash) {
  const words = find(`.text [data-facts~="${opened}"]`);
  if (words?.getBoundingClientRect().bottom > innerHeight) words.scrollIntoView({ block: "center" });
}
