// Draw a tool's parts, as impurity.tools describes them, and run it when asked.
for (const box of document.querySelectorAll(".tool")) {
  const { name, remember, screens, parts: first } = JSON.parse(box.firstChild.textContent);
  const record = `tool:${name.split(".").at(-1)}`;
  const { element } = Book;
  const { status, stop, ask, show } = Book.python.runner(60);
  const form = element("form", { className: "answer", autocomplete: "off" });
  const chosenFiles = {};
  let parts = first;
  const handles = {};
  const presses = []; // those that wait for Python
  let screen = 0;
  if (screens) status.replaceChildren();
  box.append(form, element("div", { className: "working" }, status, stop));

  const labelled = (part, control) =>
    element("label", {}, String(part.label), Object.assign(control, { name: part.name }));
  const drawers = {
    text: ({ text, tone }) =>
      element(
        "p",
        { className: ["heading", "right", "not-yet"].find((x) => x === tone) ?? "" },
        String(text),
      ),
    table: Book.exhibit,
    picture(part) {
      if (!part.step) return Book.exhibit(part);
      handles[part.name] ??= Book.handle(part.name, () => run(part.name));
      return handles[part.name](part);
    },
    line: (part) => labelled(part, element("input", { type: "text", value: part.value })),
    lines: (part) =>
      labelled(part, element("textarea", { value: part.value, rows: 4, wrap: "off" })),
    hidden: (part) => element("input", { type: "hidden", name: part.name, value: part.value }),
    choice(part) {
      const options = part.options.map((x) => new Option(x, x, false, x === part.value));
      return labelled(part, element("select", { onchange: () => run(part.name) }, ...options));
    },
    // The same control is kept, so that it goes on showing its file's name.
    file(part) {
      chosenFiles[part.name] ??= element("input", { type: "file", onchange: () => run(part.name) });
      return labelled(part, chosenFiles[part.name]);
    },
    button: (part) =>
      Object.assign(
        Book.button(String(part.label), () => run(part.name)),
        { name: part.name, ariaPressed: part.chosen },
      ),
  };

  function draw(next) {
    // Whatever is drawn again by the same element stays put, and keeps its focus.
    const made = next.map((part) => drawers[part.kind](part));
    for (const old of [...form.children]) if (!made.includes(old)) old.remove();
    for (const [k, one] of made.entries()) {
      if (form.children[k] !== one) form.insertBefore(one, form.children[k] ?? null);
    }
    parts = next;
  }

  function keep() {
    const typed = (part) =>
      "value" in part ? { ...part, value: form.elements.namedItem(part.name).value } : part;
    if (remember) Book.memory.keep(record, JSON.stringify(parts.map(typed)));
  }

  const inBase64 = (file) =>
    new Promise((resolve) => {
      const reader = Object.assign(new FileReader(), {
        onloadend: () => resolve(reader.result?.split(",")[1] ?? ""),
      });
      reader.readAsDataURL(file.slice(0, 100_000_001)); // enough for Python to refuse it
    });

  function present(next) {
    const focused = form.contains(document.activeElement) && document.activeElement.name;
    draw(next);
    keep();
    // An empty line is waiting for an answer; otherwise the focus stays where it was.
    const empty = [...form.querySelectorAll("input[type=text]")].filter((x) => !x.value);
    const same = focused && form.elements.namedItem(focused);
    if (focused) (same || empty[0] || form.querySelector("button"))?.focus({ preventScroll: true });
    const said = form.querySelector(".right, .not-yet") ?? [...form.querySelectorAll("p")].at(-1);
    status.replaceChildren(
      element("p", { className: "visually-hidden" }, said?.textContent ?? Book.say("Done.")),
    );
  }

  async function answer(pressed) {
    const [sent, values] = [new FormData(form), { pressed }];
    for (const [key, value] of sent) {
      values[key] = value instanceof File ? await inBase64(value) : value;
    }
    const reply = await ask({ job: "tool", name, earlier: Book.cellsBefore(box), form: values });
    if (!reply?.parts) {
      presses.length = 0;
      return reply && show(reply);
    }
    // What was typed or dragged in the meantime is not lost.
    const now = new FormData(form);
    const isNewer = ({ name }) =>
      typeof now.get(name) === "string" && now.get(name) !== sent.get(name);
    present(
      reply.parts.map((part) => (isNewer(part) ? { ...part, value: now.get(part.name) } : part)),
    );
  }

  async function run(pressed) {
    if (screens) {
      screen = screens[screen][1][pressed];
      return present(screens[screen][0]);
    }
    if (presses.at(-1) !== pressed) presses.push(pressed); // a drag needs only its last point
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    while (presses.length) await answer(presses.shift());
    form.ariaBusy = "false";
  }

  form.addEventListener("input", keep);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.type !== "text") return;
    event.preventDefault();
    const after = [...form.elements].slice([...form.elements].indexOf(event.target));
    after.find((control) => control.type === "button")?.click();
  });
  draw(first);
  Book.memory.watch(record, (saved) => {
    try {
      draw(saved ? JSON.parse(saved.answer) : first);
      // Say it again in this edition's words. Two tabs that both did so would never stop.
      if (saved?.foreign && document.hasFocus()) run("");
    } catch {
      draw(first); // the record is damaged
    }
  });
}
