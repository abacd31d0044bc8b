// Measurements that run inside a page. layout.py calls them by name.
(() => {
  const modal = document.querySelector("dialog[open]");
  const all = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const buttons = () => all("button, .button, .tabs a", modal ?? document);
  const describe = (element) => `${element.localName}.${element.className} ${element.innerText?.slice(0, 40)}`;
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowX);

  // The label without its hint, after the name of the row that the button stands in.
  function name(button) {
    const copy = button.cloneNode(true);
    for (const hint of copy.querySelectorAll("small")) hint.remove();
    const label = button.ariaLabel ?? copy.textContent.trim().replace(/\s+/g, " ");
    const row = button.closest("tr [role=group]")?.ariaLabel;
    return row ? `${row}: ${label}` : label;
  }

  // The part of an element that the window and the scrolling boxes around it leave in sight.
  function inSight(element) {
    const boxes = [element.getBoundingClientRect(), new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let outer = element; outer !== modal && (outer = outer.parentElement); ) {
      if (scrolls(outer)) boxes.push(outer.getBoundingClientRect());
    }
    const edge = (pick, side) => pick(...boxes.map((box) => box[side]));
    const [left, top] = [edge(Math.max, "left"), edge(Math.max, "top")];
    return { left, top, width: edge(Math.min, "right") - left, height: edge(Math.min, "bottom") - top };
  }

  function takesTapAt(button, across, down) {
    const { left, top, width, height } = inSight(button);
    return button.contains(document.elementFromPoint(left + width * across, top + height * down));
  }

  const isTooWide = (element) => element.scrollWidth > element.clientWidth + 1;
  const isTooTall = (element) => element.scrollHeight > element.clientHeight + 2;

  // The pages let a word break anywhere, so a button that is too narrow for one does not overflow.
  function brokenWords(element) {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const [range, broken] = [new Range(), []];
    while (texts.nextNode()) {
      for (const { 0: word, index } of texts.currentNode.data.matchAll(/\p{L}+…?/gu)) {
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word);
      }
    }
    return broken;
  }

  return {
    boxes: () => Object.fromEntries(buttons().map((each) => [name(each), each.getBoundingClientRect().toJSON()])),

    covered: () =>
      buttons()
        .filter((each) => inSight(each).width > 8 && inSight(each).height > 8)
        .filter((each) => ![0.15, 0.5, 0.85].every((part) => takesTapAt(each, part, part)))
        .map(name),

    outOfReach: () =>
      buttons()
        .filter((each) => {
          each.scrollIntoView({ block: "center" });
          return inSight(each).height < 20 || !takesTapAt(each, 0.5, 0.5);
        })
        .map(name),

    spilling: () => buttons().filter((each) => isTooWide(each) || isTooTall(each)).map(name),

    brokenWords: () => [...new Set(buttons().flatMap(brokenWords))],

    cutHints: () => buttons().flatMap((each) => all("small", each)).filter(isTooWide).map((hint) => hint.innerText),

    // A button works without scripts if it submits a form, and a link if it leads somewhere.
    needingScripts: () =>
      buttons()
        .filter((each) => (each.localName === "a" ? !each.href : !(each.form && each.type === "submit")))
        .map(name),

    scrollingSideways: (but) =>
      [document.documentElement, ...all(`body :not(input, textarea, select, ${but})`).filter(scrolls)]
        .filter(isTooWide)
        .map(describe),

    scrollingDown: (but) =>
      [document.documentElement, ...all(`body :not(${but})`).filter(scrolls)].filter(isTooTall).map(describe),
  };
})()
