// Mark whatever is too wide for its place with the sides on which it goes on, for wide.css.
{
  const article = document.querySelector("article");
  const MAY_SCROLL =
    ".math, pre, textarea, .cell_output, .output, .scrolls, .pst-scrollable-table-container";
  const SLACK = 2; // pixels, for rounding and for letters that lean out

  const sides = ({ scrollLeft, scrollWidth, clientWidth }) => {
    const hidden = scrollWidth - clientWidth;
    if (hidden <= SLACK) return "";
    const left = scrollLeft > 1 ? "left" : "";
    return `${left} ${hidden - scrollLeft > 1 ? "right" : ""}`.trim();
  };

  const mark = (box, more) => {
    if (!more) return box.removeAttribute("data-more");
    box.dataset.more = more;
    if (box.tabIndex < 0) box.tabIndex = 0; // so that the arrow keys can scroll it
  };

  const markAll = () => {
    const boxes = [...article.querySelectorAll(MAY_SCROLL)].filter(
      (box) => !box.closest("details:not([open])"),
    );
    // Measure them all first, or the page would be laid out again for each.
    const found = boxes.map(sides);
    for (const [k, box] of boxes.entries()) mark(box, found[k]);
  };

  let frame;
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(markAll);
  };

  if (article) {
    new ResizeObserver(soon).observe(article);
    new MutationObserver(soon).observe(article, { childList: true, subtree: true });
    document.fonts.addEventListener("loadingdone", soon);
    for (const type of ["scroll", "toggle", "input", "load"])
      article.addEventListener(type, soon, { capture: true });
  }
}
