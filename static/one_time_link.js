"use strict";

// A one-time link has its code after the #. This moves it into the form, and out of the address bar and the history.
function takeCode() {
  const field = document.querySelector("input[name=code]");
  if (!field) return;
  if (location.hash) {
    field.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    if ("sendsItself" in field.form.dataset) field.form.submit();
  }
  field.parentElement.hidden = Boolean(field.value);
}

takeCode();
addEventListener("hashchange", takeCode);
