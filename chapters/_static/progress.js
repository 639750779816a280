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
      const mark = { className: "finished", role: "img", ariaLabel: Book.say("finished") };
      if (exercises.every(isDone)) link.append(element("span", mark, " ✓"));
    }
  }

  function report() {
    const rows = pages.map(({ link, title, exercises }) => {
      const cells = [
        anchor(link.href, title),
        Book.say("{done} of {all}", {
          done: exercises.filter(isDone).length,
          all: exercises.length,
        }),
      ];
      return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
    });
    const head = element(
      "tr",
      {},
      element("th", {}, Book.say("page")),
      element("th", {}, Book.say("done")),
    );
    const again = pages.flatMap(({ link, title, exercises }) =>
      exercises.filter(lastWrong).map((exercise) => {
        const reread = anchor(exercise.address ?? link.href, exercise.section ?? title);
        const retry = anchor(`${link.href}#${exercise.slug}`, exercise.title);
        const words = Book.say("Reread {section}, and then try {exercise} again.");
        const links = { "{section}": reread, "{exercise}": retry };
        return element("li", {}, ...words.split(/(\{\w+\})/).map((x) => links[x] ?? x));
      }),
    );
    box.replaceChildren(element("table", { className: "table" }, head, ...rows));
    const none = element(
      "p",
      {},
      Book.say("Nothing yet: no exercise is waiting on a wrong answer."),
    );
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
      return Book.say("That is not a file of progress from this book. Nothing was changed.");
    if (saved.version !== 1)
      return Book.say("That file is from a newer edition of the book. Nothing was changed.");
    const entries = Object.entries(saved.records ?? {});
    const good = entries.filter(([, record]) => memory.isRecord(record));
    memory.add(good);
    const damaged = entries.length - good.length;
    const said = [Book.say("Answers read from the file: {count}.", { count: good.length })];
    if (damaged) said.push(Book.say("Damaged, and left out: {count}.", { count: damaged }));
    return said.join(" ");
  }

  const picker = element("input", { type: "file", hidden: true, accept: ".json" });
  picker.addEventListener("change", async () => {
    if (picker.files[0]) status.textContent = await read(picker.files[0]);
    picker.value = "";
  });
  function reset() {
    if (!confirm(Book.say("Forget all your answers and edits in this browser?"))) return;
    memory.reset();
    status.textContent = Book.say("The book has forgotten your work.");
  }
  const buttons = [
    Book.button(Book.say("Save to a file"), save),
    Book.button(Book.say("Load a file"), () => picker.click()),
    Book.button(Book.say("Reset"), reset),
  ];
  document
    .querySelector(".progress-files")
    .replaceChildren(element("div", { className: "controls" }, ...buttons), picker, status);
})();
