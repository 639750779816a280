// The exercises that Python judges: code, formulas and proofs.

// Each of these sets up a form's controls, and returns how to put an answer into them.
const controls = {
  code: (form) => Book.editor(form.elements.answer, () => form.requestSubmit()),

  formula: (form) => (text) => {
    form.elements.answer.value = text;
  },

  // The answer is the letters of the chosen steps, in order.
  proof(form) {
    const [chosen, others] = form.querySelectorAll("ol, ul");
    const steps = [...others.children];
    const changed = (focus) => {
      form.elements.answer.value = [...chosen.children]
        .map((step) => step.dataset.letter)
        .join(" ");
      form.dispatchEvent(new Event("input"));
      focus.focus({ preventScroll: true });
    };
    for (const step of steps) {
      const text = step.querySelector(".step");
      const fill = () => text.append(...Book.paragraph(text.dataset.words).childNodes);
      form.closest("details").addEventListener("toggle", fill, { once: true });
      const action = (label, className, move) => {
        const button = Book.button(label, () => changed(move() ?? button));
        button.className = className;
        button.setAttribute("aria-describedby", text.id);
        return button;
      };
      const add = action(Book.say("Add"), "add", () => {
        const next = step.nextElementSibling ?? step.previousElementSibling;
        chosen.append(step);
        return next?.querySelector(".add") ?? form.querySelector(".controls button");
      });
      const remove = action(Book.say("Remove"), "placed", () => {
        others.append(step);
        return add;
      });
      const up = action(Book.say("Up"), "placed", () => step.previousElementSibling?.before(step));
      const down = action(Book.say("Down"), "placed", () => step.nextElementSibling?.after(step));
      step.append(Book.element("span", { className: "moves" }, add, up, down, remove));
    }
    return (text) => {
      form.elements.answer.value = text;
      others.append(...steps);
      const letters = text.split(" ");
      chosen.append(...letters.flatMap((x) => steps.filter((step) => step.dataset.letter === x)));
    };
  },
};

for (const form of document.querySelectorAll("form.judged")) {
  const { slug, kind, name } = form.dataset;
  const { answer } = form.elements;
  const starter = kind === "code" ? answer.defaultValue : "";
  const put = controls[kind](form);
  const { status, stop, ask, show } = Book.python.runner(10);
  const check = Book.element("button", {}, Book.say("Check"));
  form.append(Book.element("div", { className: "controls" }, check, stop), status);

  form.addEventListener("input", () => {
    show(null);
    Book.memory.keep(slug, answer.value);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = answer.value;
    const reply = await ask(
      kind === "code"
        ? { job: "code", slug, name, earlier: Book.cellsBefore(form), code: typed }
        : { job: "answer", slug, answer: typed },
    );
    if (!reply || answer.value !== typed) return; // a verdict on old text would mislead
    show(reply);
    Book.memory.keep(slug, typed, reply);
  });
  Book.memory.watch(slug, (record) => {
    put(record?.answer ?? starter);
    show(record?.reply);
  });
}
