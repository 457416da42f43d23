// Tell a browser that cannot read the pages' modules so. This file is ES5, which all can read.

var unreadable = !("noModule" in document.createElement("script"));

window.addEventListener("error", function note(event) {
  if (/SyntaxError/.test(event.message) || event.error instanceof SyntaxError) unreadable = true;
});

// Modules run before this event.
document.addEventListener("DOMContentLoaded", function tell() {
  var away = document.getElementById("away");
  var message = document.getElementById("too-old");
  if (unreadable && away && message) {
    away.textContent = "";
    message.removeAttribute("hidden");
  }
});
