// Each list shows the details of one entry: beside it on a wide screen, and under it on a narrow one.
const narrow = matchMedia("(width < 60rem)");

for (const list of document.querySelectorAll(".browser")) {
  const entries = [...list.querySelectorAll(":scope > .entry")];

  const show = (chosen) => {
    for (const entry of entries) {
      entry.setAttribute("aria-expanded", entry === chosen);
      entry.nextElementSibling.hidden = entry !== chosen;
      if (chosen) entry.tabIndex = entry === chosen ? 0 : -1;
    }
  };

  entries.forEach((entry, at) => {
    entry.addEventListener("click", () => {
      show(narrow.matches && entry.ariaExpanded === "true" ? null : entry);
      entry.scrollIntoView({ block: "nearest" });
    });
    entry.addEventListener("keydown", (event) => {
      const next = entries[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: entries.length - 1 }[event.key]];
      if (!next) return;
      event.preventDefault();
      show(next);
      next.focus();
    });
  });

  show(narrow.matches ? null : entries[0]);
}
