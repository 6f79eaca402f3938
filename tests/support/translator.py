"""A stand-in for Chrome's translator, whose language is capitals, with # for each digit.

As Chrome does, it changes <html lang>, puts each text in two <font> tags, rewrites labels, and goes on to
whatever is added later.
"""

TRANSLATOR = r"""addEventListener("load", () => {
  const translated = (text) => text.toUpperCase().replace(/\d/g, "#");
  const isOpen = (element) => element.translate && !element.closest("script, style, textarea, option, font");

  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((text) => text.data.trim() && isOpen(text.parentElement))) {
      const [outer, inner] = [document.createElement("font"), document.createElement("font")];
      outer.appendChild(inner).textContent = translated(text.data);
      text.replaceWith(outer);
    }
    for (const element of [...document.querySelectorAll("[aria-label]")].filter(isOpen)) {
      element.ariaLabel = translated(element.ariaLabel);
    }
  }

  document.documentElement.lang = "xx";
  document.documentElement.classList.add("translated-ltr");
  translate();
  const changes = { childList: true, characterData: true, subtree: true };
  new MutationObserver(translate).observe(document.body, changes);
});"""


def translated(page):
    page.add_init_script(TRANSLATOR)
    return page
