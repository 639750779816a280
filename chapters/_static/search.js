// The search page: show what matching.js finds, as the reader types.
(() => {
  const { element } = Book;
  const finder = document.getElementById("finder");
  const input = finder.querySelector("input");
  const [BEFORE, LENGTH] = [70, 220]; // of an excerpt, in characters

  function withMarks({ text, marks }, start = 0, end = text.length) {
    const parts = [];
    let at = start;
    for (const [from, to] of marks) {
      if (from < at || to > end) continue;
      parts.push(text.slice(at, from), element("mark", {}, text.slice(from, to)));
      at = to;
    }
    return [...parts, text.slice(at, end)];
  }

  function excerpt(passage) {
    const { text, marks } = passage;
    const [from, to] = marks[0] ?? [0, 0];
    // Cut at a space if there is one nearby. Japanese has none, and needs none.
    const cut = (at) => at + Math.max(0, text.slice(at, at + 15).indexOf(" "));
    const start = to > LENGTH - BEFORE && from > BEFORE ? cut(from - BEFORE) : 0;
    const end = cut(Math.max(start + LENGTH, to));
    return [start ? "…" : "", ...withMarks(passage, start, end), end < text.length ? " …" : ""];
  }

  function result({ address, page, heading, passage }) {
    return element(
      "li",
      {},
      element("a", { href: address }, ...withMarks(heading)),
      page === heading.text ? "" : element("p", { className: "page" }, page),
      element("p", { className: "excerpt" }, ...excerpt(passage)),
    );
  }

  function show({ isComposing } = {}) {
    const typed = input.value.trim();
    const found = Book.matching.find(typed);
    // A word that is still in the input method has not failed yet.
    if (isComposing && !found.length) return;
    const state = found.length ? "found" : typed ? "nothing" : "empty";
    for (const line of finder.querySelectorAll("[data-when]"))
      line.hidden = line.dataset.when !== state;
    finder.querySelector(".count").textContent = found.length;
    finder.querySelector("ol").replaceChildren(...found.map(result));
    const address = new URL(location);
    address.search = typed && new URLSearchParams({ q: typed });
    history.replaceState(null, "", address);
  }

  input.addEventListener("input", show);
  input.addEventListener("compositionend", show);
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    finder.querySelector("li a")?.focus(); // which also puts a phone's keyboard away
  });
  // Keep whatever was typed while the page was loading.
  input.value ||= new URLSearchParams(location.search).get("q") ?? "";
  show();
})();
