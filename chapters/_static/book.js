// What the book's scripts share. Text only ever enters the page as text.
window.Book = {
  language: document.documentElement.lang,
  // Both editions use the English one's Python and memory.
  files: new URL(
    document.documentElement.lang === "en" ? "." : "../../_static/",
    document.currentScript.src,
  ),

  // Translate a message, and fill in its {fields}.
  say: (words, fields = {}) =>
    (Book.words?.[words] ?? words).replace(/\{(\w+)\}/g, (field, name) => fields[name] ?? field),

  element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  },

  button(label, action) {
    return Book.element("button", { type: "button", onclick: action }, label);
  },

  save(download, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Book.element("a", { href, download }).click();
  },

  // A reply's Markdown has only $maths$, `code` and *emphasis*.
  paragraph(words, className = "") {
    const pieces = String(words).split(/(\$[^$]+\$|`[^`]+`|\*[^*\s][^*]*\*)/);
    const parts = pieces.map((piece, k) => {
      if (k % 2 === 0) return piece;
      const inner = piece.slice(1, -1);
      if (piece[0] === "$") return Book.maths(inner);
      return Book.element(piece[0] === "`" ? "code" : "em", {}, inner);
    });
    return Book.element("p", { className }, ...parts);
  },

  maths(tex) {
    const span = Book.element("span", { className: "math" }, tex);
    const typeset = async () => {
      await window.MathJax?.startup?.promise;
      span.replaceChildren(MathJax.tex2chtml(tex, { display: false }));
      clearTimeout(Book.restyle); // once, after the last of several formulas
      Book.restyle = setTimeout(() => MathJax.startup.document.clear().updateDocument());
    };
    if (window.MathJax?.tex2chtml) typeset();
    else addEventListener("load", () => window.MathJax && typeset());
    return span;
  },

  address: (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`,

  // A table or a picture, as impurity.tools describes it. Either may scroll.
  exhibit({ rows, svg, alt }) {
    const { element } = Book;
    const row = (cells, k) =>
      element("tr", {}, ...cells.map((x) => element(k ? "td" : "th", {}, String(x))));
    const content = rows
      ? element("table", { className: "table" }, ...rows.map(row))
      : element("img", { className: "sketch", src: Book.address(svg), alt });
    const ariaLabel = rows ? Book.say("A table") : Book.say("A picture");
    return element("div", { className: "scrolls", tabIndex: 0, role: "group", ariaLabel }, content);
  },

  // What Python sent back: a verdict, and anything that the code showed.
  reply({ right, words, detail, outputs }) {
    const pre = (text, className) =>
      Book.element("pre", { className, tabIndex: 0 }, String(text).trimEnd());
    const parts = (Array.isArray(outputs) ? outputs : []).map((output) => {
      if (output?.kind) return Book.exhibit(output);
      if (!output?.markdown)
        return pre(output?.text ?? output?.error, output?.error ? "not-yet" : "");
      return Book.paragraph(output.markdown, String(output.markdown).startsWith("✓") ? "tick" : "");
    });
    if (words) parts.push(Book.paragraph(words, right ? "verdict right" : "verdict not-yet"));
    if (detail) parts.push(pre(detail, ""));
    return parts;
  },
};

// The Enter that confirms an input method's conversion is no command. Safari sends it after the
// composition has ended, with only its code to tell.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Enter" || !(event.isComposing || event.keyCode === 229)) return;
    event.stopPropagation();
    event.preventDefault();
  },
  { capture: true },
);
