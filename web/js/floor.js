// Says so when the browser is too old for the game. It is ES5 and no module, so any browser runs it.
(function () {
  function explain() {
    var notice = document.createElement("p");
    notice.className = "too-old";
    notice.appendChild(document.createTextNode(document.documentElement.getAttribute("data-too-old") || ""));
    document.body.style.display = "none";
    document.documentElement.appendChild(notice);
  }

  // Chromium learned `inset` in 87. Safari 14 has that, and fails on the modules' private methods.
  if (!(window.CSS && CSS.supports && CSS.supports("inset", "0"))) return explain();
  window.addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError && !document.querySelector("main")) explain();
  });
})();
