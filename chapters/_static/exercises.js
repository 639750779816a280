// Pick which of a form's hidden messages to show. Typed text never enters the page.

// The twin of impurity.exercises.typed.read_numbers, which supplies the rules.
function readNumbers(typed, rules) {
  if ([...typed].length > rules.longest) return "unreadable";
  let text = [...typed]
    .map((c) => rules.respelled[c] ?? c)
    .join("")
    .toLowerCase();
  for (const [pattern, replacement] of rules.rewrites) {
    text = text.replace(new RegExp(pattern, "g"), replacement.replaceAll("\\", "$"));
  }
  for (const [doubt, pattern] of Object.entries(rules.doubts)) {
    if (text.match(pattern)) return doubt;
  }
  return text.split("=").map((side) => numberIn(side, rules.number));
}

function numberIn(text, pattern) {
  const match = text.replaceAll(",", ".").match(pattern);
  if (!match) return NaN;
  const [, sign, whole = 0, top, bottom = 1, percent] = match;
  const size = Number(whole) + Number(top) / Number(bottom);
  return (sign === "-" ? -size : size) / (percent ? 100 : 1);
}

function replyTo(typed, rules) {
  const numbers = readNumbers(typed, rules);
  if (typeof numbers === "string") return numbers;
  if (!numbers.every(Number.isFinite)) return "unreadable";
  const names = numbers.map(
    (number) => rules.bands.find(([x, near]) => Math.abs(number - x) <= near)?.[2] ?? "otherwise",
  );
  return new Set(names).size === 1 ? names[0] : "several";
}

function messageFor(form) {
  const answer = form.elements.answer.value;
  if (!answer.trim()) return "empty";
  if (!form.dataset.rules) return answer; // the letter of a choice
  return replyTo(answer, JSON.parse(form.dataset.rules));
}

function shuffleOptions(fieldset) {
  const options = [...fieldset.querySelectorAll("label")];
  while (options.length) {
    fieldset.append(...options.splice(Math.floor(Math.random() * options.length), 1));
  }
}

for (const form of document.querySelectorAll("form.answer[data-rules]")) {
  const [slug, { answer }] = [form.closest(".exercise").id, form.elements];
  const show = (name) => {
    for (const message of form.querySelectorAll("[data-for]")) {
      message.hidden = message.dataset.for !== name;
    }
  };
  form.querySelectorAll("fieldset").forEach(shuffleOptions);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    show(messageFor(form));
    const right = Boolean(form.querySelector(".right:not([hidden])"));
    Book.memory.keep(slug, answer.value, answer.value.trim() ? { right } : null);
  });
  form.addEventListener("input", () => {
    show(null);
    Book.memory.keep(slug, answer.value);
  });
  Book.memory.watch(slug, (record) => {
    form.reset();
    answer.value = record?.answer ?? "";
    show(record?.reply ? messageFor(form) : null);
  });
  form.querySelector("button").disabled = false;
}
