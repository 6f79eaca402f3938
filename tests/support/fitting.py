"""Whether a page fits a small screen."""

# What on a table sticks out of the screen, or out of the box that is meant to hold it.
OVERFLOWING = """async () => {
  await document.fonts.ready;
  const page = document.documentElement;
  const found = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? ["the page"] : [];
  const parts = [[".controls > *", "body"], [".controls span", ".controls"], [".steal button", ".steal"],
    [".result > *", ".result"], [".news > *", ".news"], [".seat .card", ".seat"], [".aid > p", "body"]];
  for (const [part, box] of parts) for (const element of document.querySelectorAll(part)) {
    if (!element.checkVisibility()) continue;
    const [a, b] = [element, element.closest(box)].map((one) => one.getBoundingClientRect());
    if (Math.max(b.top - a.top, a.bottom - b.bottom, b.left - a.left, a.right - b.right) > 1) {
      found.push(part);
    }
  }
  const texts = ".controls button span, .signs > p, .piles small, .moments b";
  for (const label of document.querySelectorAll(texts)) {
    if (label.scrollHeight > label.clientHeight + 3) found.push(`cut: ${label.textContent}`);
  }
  for (const target of document.querySelectorAll(".steal button")) {
    if (Math.min(target.offsetWidth, target.offsetHeight) < 44) found.push("a small steal");
  }
  const box = (part) => document.querySelector(part)?.getBoundingClientRect();
  const [tip, cards, labels] = [".tip", ".near .layout", ".piles small"].map(box);
  if (tip?.bottom > cards.top + 3 || tip?.top < labels.bottom - 3) found.push("a tip in the way");
  return found;
}"""
# On any page: words that are off the screen, hidden by their box, or broken in two. A name may be cut short,
# and broken if it is long.
CUT_WORDS = """async () => {
  await document.fonts.ready;
  const found = new Set(document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : []);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  const excused = ".visually-hidden, .skip, code, kbd, [translate=no]:not(bdi), .is-cut, option, textarea";
  while (walker.nextNode()) {
    const text = walker.currentNode, element = text.parentElement;
    if (!/\\p{L}/u.test(text.data) || element.closest(excused)) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const boxes = [];
    for (let box = element; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      const scrolls = style.overflowY === "auto";
      if (style.overflowX !== "visible") boxes.push([box.getBoundingClientRect(), scrolls]);
    }
    if (boxes.some(([box]) => box.width <= 1)) continue;
    for (const word of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const [at, ...rest] = [...range.getClientRects()].filter((part) => part.width);
      if (!at) continue;
      const middle = (at.top + at.bottom) / 2;
      const hides = ([box, scrolls]) => at.left < box.left - 1 || at.right > box.right + 1
        || (!scrolls && (middle < box.top || middle > box.bottom));
      const button = !element.closest(".card") && element.closest("button, .button")?.getBoundingClientRect();
      const said = `${word[0]} in "${text.data.trim()}"`;
      const isName = element.closest("bdi"), isBroken = rest.some((part) => part.top > middle);
      if (isBroken && !(isName && word[0].length > 10)) found.add(`broken: ${said}`);
      if (isName) continue;
      if (at.left < -1 || at.right > innerWidth + 1) found.add(`off the screen: ${said}`);
      if (boxes.some(hides)) found.add(`cut: ${said}`);
      if (button && hides([button, false])) found.add(`out of its button: ${said}`);
    }
  }
  return [...found];
}"""


def with_large_type(page, percent):
    """Set the size of type as the browser's own settings do."""
    sizes = {"standard": 16 * percent // 100}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})
    return page
