// A text area that indents Python, and lets the keyboard go.
Book.editor = (area, run) => {
  const INDENT = "    ";
  let editing = false; // Tab indents only once the reader has begun, and not after Escape
  const fit = () => {
    area.rows = Math.max(3, area.value.split("\n").length + 1);
  };
  // Unlike a change of value, this keeps the history for Undo.
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

  function shift(outwards) {
    const { value, selectionStart, selectionEnd } = area;
    if (!outwards && selectionStart === selectionEnd) return type(INDENT);
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = value.slice(start, end);
    const moved = outwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
    if (moved === lines) return;
    area.setSelectionRange(start, end);
    type(moved);
    if (selectionStart < selectionEnd) area.setSelectionRange(start, start + moved.length);
  }

  area.addEventListener("keydown", (event) => {
    const { value, selectionStart: at, selectionEnd } = area;
    const line = value.slice(0, at).split("\n").at(-1);
    if (event.key === "Escape") editing = false;
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      run();
    } else if (event.key === "Enter") {
      type(`\n${line.match(/^ */)[0]}${/:\s*(#.*)?$/.test(line) ? INDENT : ""}`);
    } else if (event.key === "Tab" && editing) {
      shift(event.shiftKey);
    } else if (event.key === "Backspace" && at === selectionEnd && /^( {4})+$/.test(line)) {
      area.setSelectionRange(at - INDENT.length, at);
      type("");
    } else {
      return;
    }
    event.preventDefault();
  });
  for (const name of ["input", "pointerdown", "blur"]) {
    area.addEventListener(name, () => {
      editing = name !== "blur";
      fit();
    });
  }
  Object.assign(area, {
    className: "editor",
    spellcheck: false,
    wrap: "off",
    autocapitalize: "none",
  });
  area.setAttribute("autocorrect", "off");
  const words = Book.say(
    "Tab indents. To leave, press Escape and then Tab. Ctrl+Enter runs the code.",
  );
  area.setAttribute("aria-description", words);
  area.parentElement.after(Book.element("p", { className: "keys" }, words));
  fit();
  return (text) => {
    area.value = text;
    fit();
  };
};
