// Draw a tool's parts, as impurity.tools describes them, and run it when asked.
for (const box of document.querySelectorAll(".tool")) {
  const { name, remember, parts: first } = JSON.parse(box.dataset.tool);
  const { element } = Book;
  const { status, stop, ask, show } = Book.python.runner(60);
  const form = element("form", { className: "answer", autocomplete: "off" });
  const chosenFiles = {};
  let parts = first;
  let waiting = null;
  box.append(form, status, element("div", { className: "controls" }, stop));

  const labelled = (part, control) =>
    element("label", {}, String(part.label), Object.assign(control, { name: part.name }));
  const scrolls = (content, ariaLabel) =>
    element("div", { className: "scrolls", tabIndex: 0, role: "group", ariaLabel }, content);
  const row = (tag) => (cells) =>
    element("tr", {}, ...cells.map((x) => element(tag, {}, String(x))));
  const drawers = {
    text: ({ text, tone }) =>
      element(
        "p",
        { className: ["heading", "right", "not-yet"].find((x) => x === tone) ?? "" },
        String(text),
      ),
    table: ({ rows: [head, ...rest] }) =>
      scrolls(
        element("table", { className: "table" }, row("th")(head), ...rest.map(row("td"))),
        "A table",
      ),
    picture: ({ svg, alt }) =>
      scrolls(
        element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt }),
        "A picture",
      ),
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
        { name: part.name },
      ),
  };

  function draw(next) {
    form.replaceChildren(...next.map((part) => drawers[part.kind](part)));
    parts = next;
  }

  function keep() {
    const typed = (part) =>
      "value" in part ? { ...part, value: form.elements.namedItem(part.name).value } : part;
    if (remember)
      Book.memory.keep(`tool:${name.split(".").at(-1)}`, JSON.stringify(parts.map(typed)));
  }

  const inBase64 = (file) =>
    new Promise((resolve) => {
      const reader = Object.assign(new FileReader(), {
        onloadend: () => resolve(reader.result?.split(",")[1] ?? ""),
      });
      reader.readAsDataURL(file.slice(0, 100_000_001)); // enough for Python to refuse it
    });

  async function run(pressed) {
    if (form.ariaBusy === "true") {
      waiting = pressed;
      return;
    }
    form.ariaBusy = "true";
    const [sent, values] = [new FormData(form), { pressed }];
    for (const [key, value] of sent) {
      values[key] = value instanceof File ? await inBase64(value) : value;
    }
    const reply = await ask({ job: "tool", name, form: values });
    const again = waiting;
    [form.ariaBusy, waiting] = ["false", null];
    if (!reply?.parts) return reply && show(reply);
    if (again) return run(again); // a later press counts instead
    const focused = form.contains(document.activeElement) && document.activeElement.name;
    // What was typed in the meantime is not lost.
    const now = new FormData(form);
    const isNewer = ({ name }) =>
      typeof now.get(name) === "string" && now.get(name) !== sent.get(name);
    draw(
      reply.parts.map((part) => (isNewer(part) ? { ...part, value: now.get(part.name) } : part)),
    );
    keep();
    // An empty line is waiting for an answer; otherwise the focus stays where it was.
    const empty = [...form.querySelectorAll("input[type=text]")].filter((x) => !x.value);
    const same = focused && form.elements.namedItem(focused);
    if (focused) (same || empty[0] || form.querySelector("button"))?.focus({ preventScroll: true });
    const said = form.querySelector(".right, .not-yet")?.textContent ?? "Done.";
    status.replaceChildren(element("p", { className: "visually-hidden" }, said));
  }

  form.addEventListener("input", keep);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.target.type !== "text") return;
    event.preventDefault();
    const after = [...form.elements].slice([...form.elements].indexOf(event.target));
    after.find((control) => control.type === "button")?.click();
  });
  draw(first);
  Book.memory.watch(`tool:${name.split(".").at(-1)}`, (record) => {
    try {
      draw(record ? JSON.parse(record.answer) : first);
    } catch {
      draw(first); // the record is damaged
    }
  });
}
