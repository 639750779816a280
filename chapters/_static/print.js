// Make the changes for paper that print.css cannot, and undo them afterwards.
{
  const undo = [];
  const all = (selector) => document.querySelectorAll(`article ${selector}`);

  const change = (object, key, value) => {
    const old = object[key];
    object[key] = value;
    undo.push(() => Object.assign(object, { [key]: old }));
  };

  addEventListener("beforeprint", () => {
    const top = scrollY;
    undo.push(() => scrollTo({ top, behavior: "instant" }));
    change(document.documentElement.dataset, "theme", "light");

    // An exercise's hint and solution stay as the reader left them.
    for (const fold of all("details.sd-dropdown:not(.exercise *)")) change(fold, "open", true);

    // An editor shows only the lines that fit in it, so print its text instead.
    for (const editor of all("textarea")) {
      if (!editor.offsetParent) continue;
      const copy = Book.element("pre", { className: "typed" }, editor.value);
      editor.after(copy);
      undo.push(() => copy.remove());
    }

    // A formula cannot wrap. Given its width, print.css can shrink it to fit.
    const widths = [...all("mjx-container > mjx-math")].map((formula) => {
      const box = formula.closest(".math") ?? formula;
      return [box, formula.offsetWidth / Number.parseFloat(getComputedStyle(box).fontSize)];
    });
    for (const [box, ems] of widths) if (ems > 1) change(box.style, "cssText", `--ems: ${ems}`);
  });

  addEventListener("afterprint", () => {
    while (undo.length) undo.pop()();
  });
}
