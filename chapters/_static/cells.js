// Let a cell be edited, run and put back.

// The code of the cells above some element, as it now stands.
Book.cellsBefore = (element) =>
  [...document.querySelectorAll(".cell_input")]
    .filter((input) => input.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING)
    .filter((input) => !input.contains(element))
    .map(
      (input) => input.querySelector("textarea")?.value ?? input.querySelector("pre").textContent,
    );

for (const cell of window.pythonIsBuilt ? document.querySelectorAll(".cell.runnable") : []) {
  const input = cell.querySelector(".cell_input");
  const original = input.querySelector("pre").textContent.trimEnd();
  // Named by its code, so that an edit never lands on some other cell of a later edition.
  const hash = [...original].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) % 4294967291, 0);
  const name = `cell:${location.pathname.split("/").at(-1).replace(".html", "")}:${hash}`;
  const { status, stop, ask, show } = Book.python.runner(20);
  const edit = Book.button(Book.say("Edit and run"), () => open(original).focus());
  const bar = Book.element("div", { className: "controls" }, edit);
  let form = null;
  input.after(bar);

  function open(code, reply) {
    close();
    const area = Book.element("textarea", { value: code });
    const run = async () => {
      const code = area.value;
      const reply = await ask({ job: "cell", earlier: Book.cellsBefore(area), code });
      if (!reply || !area.isConnected || area.value !== code) return;
      if (reply.outputs?.length === 0)
        reply.outputs.push({ markdown: Book.say("It ran, and showed nothing.") });
      cell.classList.add("changed");
      show(reply);
      Book.memory.keep(name, code, reply);
    };
    const putBack = () => {
      stop.click();
      close();
      Book.memory.keep(name, original);
      edit.focus();
    };
    form = Book.element("div", {}, Book.element("label", {}, Book.say("This cell's code"), area));
    input.append(form);
    Book.editor(area, run);
    area.addEventListener("input", () => {
      cell.classList.add("changed"); // the book's own output no longer speaks for this code
      show(null);
      Book.memory.keep(name, area.value);
    });
    bar.replaceChildren(
      Book.button(Book.say("Run"), run),
      stop,
      Book.button(Book.say("Put back"), putBack),
    );
    bar.after(status);
    cell.classList.add("open");
    cell.classList.toggle("changed", code !== original);
    show(code === original ? null : reply);
    return area;
  }

  function close() {
    form?.remove();
    status.remove();
    bar.replaceChildren(edit);
    cell.classList.remove("open", "changed");
  }

  Book.memory.watch(name, (record) => {
    if (record && record.answer !== original) open(record.answer, record.reply);
    else close();
  });
}
