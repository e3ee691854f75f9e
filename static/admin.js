"use strict";

// A button that copies a field. Without TLS the browser has no clipboard, and the text is only selected.
document.addEventListener("click", async (event) => {
  const field = document.getElementById(event.target.dataset.copies);
  if (!field) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    event.target.textContent = "Copied";
  } catch {
    event.target.textContent = "Selected: copy it now";
  }
});

// On a phone the rows of a table are stacked, so each cell needs its column's heading. The counts have their own layout.
function labelCells() {
  for (const table of document.querySelectorAll("table.list:not(.counts)")) {
    const headings = [...table.querySelectorAll("thead th")].map((cell) => cell.textContent.trim());
    for (const cell of table.querySelectorAll("tbody td")) {
      const heading = headings[cell.cellIndex];
      if (heading && cell.colSpan === 1) cell.dataset.label = heading;
      cell.classList.toggle("blank", !cell.textContent.trim() && !cell.querySelector("input, svg"));
    }
    table.classList.add("labelled");
  }
}
labelCells();
document.addEventListener("htmx:afterSettle", labelCells);

// The server would drop an upload that is too large, without a page that says why.
document.addEventListener("change", ({ target }) => {
  const largest = Number(target.dataset.largest);
  if (!largest) return;
  const size = [...target.files].reduce((sum, file) => sum + file.size, 0);
  const advice = `One upload can have ${largest / 2 ** 20} MB. Put a larger file in the inbox on the server.`;
  target.setCustomValidity(size < largest ? "" : advice);
  target.reportValidity();
});

// A double click sends a form once.
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < 700) event.preventDefault();
  else if (!event.defaultPrevented) sentAt = event.timeStamp;
});

for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, (event) => {
    if (event.detail.requestConfig.verb === "get") return; // A page that polls asks again by itself.
    if (event.detail.target.id === "mapping") return; // Its choices stay, and saving checks them again.
    event.detail.target.textContent = "Remy could not work this out. Your draft is unchanged: try again.";
  });
}
