// Line numbers, Ctrl+Enter, and the caret on the line of an error. The page works without this.
const editor = document.getElementById("text");
const gutter = document.getElementById("gutter");
const errorLine = Number(editor.dataset.errorLine);

function numberLines() {
  const numbers = editor.value.split("\n").map((_, at) => {
    const number = document.createElement(at + 1 === errorLine ? "mark" : "span");
    number.textContent = at + 1;
    return number;
  });
  gutter.replaceChildren(...numbers);
  gutter.scrollTop = editor.scrollTop;
}

editor.addEventListener("input", numberLines);
editor.addEventListener("scroll", () => (gutter.scrollTop = editor.scrollTop));
editor.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) editor.form.requestSubmit();
});

numberLines();
if (errorLine) {
  const start = editor.value.split("\n", errorLine - 1).reduce((sum, line) => sum + line.length + 1, 0);
  editor.setSelectionRange(start, start);
  editor.focus();
}
