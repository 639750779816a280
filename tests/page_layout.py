"""What a reader can see of things that are wider than their place."""

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}
# Each box that holds more than it shows, and whether it scrolls and is shaded.
TOO_WIDE = """async () => {
  await document.fonts.ready;
  for (let k = 0; k < 3; k++) await new Promise(requestAnimationFrame);
  return [...document.querySelectorAll('article, article :not(mjx-container *, input)')]
    .filter(e => e.checkVisibility() && e.scrollWidth > e.clientWidth + 2)
    .map(e => [e, getComputedStyle(e)])
    .filter(([e, style]) => style.overflowX !== 'visible' || e.matches('article'))
    .map(([e, style]) => ({
      what: `${e.tagName} ${e.className}: ${e.textContent.slice(0, 60)}`,
      scrolls: style.overflowX === 'auto',
      shaded: style.backgroundImage.includes('gradient'),
    }));
}"""


def too_wide(page):
    return page.evaluate(TOO_WIDE)


def lost(page):
    """What is cut off, or scrolls with no sign that it does."""
    return [box for box in too_wide(page) if not (box["scrolls"] and box["shaded"])]


def run_in_a_cell(page, code):
    page.get_by_role("button", name="Edit and run").first.click()
    cell = page.locator(".cell.open")
    cell.get_by_role("textbox").fill(code)
    cell.get_by_role("button", name="Run", exact=True).click()
    return cell
