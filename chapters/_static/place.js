// Take the reader to the place that a link names, with nothing in the way.

// On a narrow screen a menu lies over the page, and the theme leaves it there.
for (const side of ["primary", "secondary"]) {
  const menu = document.querySelector(`.bd-sidebar-${side}`);
  menu?.addEventListener("click", ({ target }) => {
    if (target.closest("a, .search-button__button") && getComputedStyle(menu).position === "fixed")
      document.getElementById(`pst-${side}-sidebar-checkbox`).checked = false;
  });
}

// Maths, fonts and saved answers change the page's height after the browser has scrolled.
// So hold the target in place until the reader takes over. After Back or a reload, the
// browser returns to where the reader was, which is better.
if (location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  const holder = new ResizeObserver(() =>
    document.querySelector(":target")?.scrollIntoView({ behavior: "instant" }),
  );
  const release = () => holder.disconnect();
  holder.observe(document.querySelector("main"));
  for (const type of ["wheel", "pointerdown", "keydown", "input", "hashchange", "beforeprint"])
    addEventListener(type, release, { capture: true, passive: true, once: true });
  // Dragging a scrollbar may send none of those, so also let go once the page has settled.
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    setTimeout(release, 2000);
  });
}
