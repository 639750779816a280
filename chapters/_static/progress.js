// Mark finished chapters in the menu, and fill in the page of progress.
(() => {
  const { element, memory } = Book;
  const FORMAT = "impurity-progress";
  const box = document.querySelector(".progress-report");
  const pages = [...document.querySelectorAll(".bd-sidebar-primary a.reference")].flatMap(
    (link) => {
      const exercises =
        Book.course[new URL(link.href).pathname.split("/").at(-1).replace(".html", "")];
      return exercises ? [{ link, title: link.textContent.trim(), exercises }] : [];
    },
  );
  const isDone = ({ slug }) => memory.records.get(slug)?.done === true;
  const lastWrong = ({ slug }) => memory.records.get(slug)?.reply?.right === false;
  const anchor = (href, words) => element("a", { href }, words);

  function markMenu() {
    for (const { link, exercises } of pages) {
      link.querySelector(".finished")?.remove();
      const mark = { className: "finished", role: "img", ariaLabel: "finished" };
      if (exercises.every(isDone)) link.append(element("span", mark, " ✓"));
    }
  }

  function report() {
    const rows = pages.map(({ link, title, exercises }) => {
      const cells = [
        anchor(link.href, title),
        `${exercises.filter(isDone).length} of ${exercises.length}`,
      ];
      return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
    });
    const head = element("tr", {}, element("th", {}, "page"), element("th", {}, "done"));
    const again = pages.flatMap(({ link, title, exercises }) =>
      exercises.filter(lastWrong).map((exercise) => {
        const reread = anchor(exercise.address ?? link.href, exercise.section ?? title);
        const retry = anchor(`${link.href}#${exercise.slug}`, exercise.title);
        return element("li", {}, "Reread ", reread, ", and then try ", retry, " again.");
      }),
    );
    box.replaceChildren(element("table", { className: "table" }, head, ...rows));
    const none = element("p", {}, "Nothing yet: no exercise is waiting on a wrong answer.");
    document
      .querySelector(".to-reread")
      .replaceChildren(again.length ? element("ul", {}, ...again) : none);
  }

  memory.watch(null, markMenu);
  if (!box) return;
  memory.watch(null, report);
  report();

  const status = element("p", { role: "status" });
  function save() {
    const text = JSON.stringify({
      format: FORMAT,
      version: 1,
      records: Object.fromEntries(memory.records),
    });
    Book.save(`${FORMAT}.json`, text);
  }

  async function read(file) {
    const saved =
      file.size < 2e7
        ? await file
            .text()
            .then(JSON.parse)
            .catch(() => null)
        : null;
    if (saved?.format !== FORMAT)
      return "That is not a file of progress from this book. Nothing was changed.";
    if (saved.version !== 1)
      return "That file is from a newer edition of the book. Nothing was changed.";
    const entries = Object.entries(saved.records ?? {});
    const good = entries.filter(([, record]) => memory.isRecord(record));
    memory.add(good);
    const damaged = entries.length - good.length;
    return `Answers read from the file: ${good.length}.${damaged ? ` Damaged, and left out: ${damaged}.` : ""}`;
  }

  const picker = element("input", { type: "file", hidden: true, accept: ".json" });
  picker.addEventListener("change", async () => {
    if (picker.files[0]) status.textContent = await read(picker.files[0]);
    picker.value = "";
  });
  function reset() {
    if (!confirm("Forget all your answers and edits in this browser?")) return;
    memory.reset();
    status.textContent = "The book has forgotten your work.";
  }
  const buttons = [
    Book.button("Save to a file", save),
    Book.button("Load a file", () => picker.click()),
    Book.button("Reset", reset),
  ];
  document
    .querySelector(".progress-files")
    .replaceChildren(element("div", { className: "controls" }, ...buttons), picker, status);
})();
