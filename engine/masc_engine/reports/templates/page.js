// Each list shows the details of one entry: beside it on a wide screen, and under it on a narrow one.
const narrow = matchMedia("(width < 60rem)");
const MARGIN = 16; // pixels above the details
const entriesOf = (list) => [...list.querySelectorAll(":scope > .entry")];

function show(list, chosen) {
  for (const entry of entriesOf(list)) {
    entry.setAttribute("aria-expanded", entry === chosen);
    entry.nextElementSibling.hidden = entry !== chosen;
    if (chosen) entry.tabIndex = entry === chosen ? 0 : -1;
  }
  chosen?.nextElementSibling.querySelectorAll(".drawing[open]").forEach(scrollToCut);
}

// Shows an entry, and brings the top of its details onto the screen.
function open(entry) {
  show(entry.parentElement, entry);
  entry.focus({ preventScroll: true });
  entry.scrollIntoView({ block: "nearest" });
  const top = entry.nextElementSibling.getBoundingClientRect().top;
  if (narrow.matches && top > innerHeight / 2) entry.scrollIntoView({ block: "start" });
  else if (!narrow.matches && top < MARGIN) scrollBy(0, top - MARGIN); // the end of the list has pushed them up
}

// A tree is drawn at full size, so a long one opens at its first cut: in the middle if it fits, or else at its start.
function scrollToCut(drawing) {
  const frame = drawing.querySelector("div");
  const groups = [...frame.querySelectorAll("g")];
  const first = groups.findIndex((group) => group.matches(".faded") && /[\p{L}\p{N}]/u.test(group.textContent));
  if (first < 0) return;
  const after = groups.findIndex((group, at) => at > first && !group.matches(".faded"));
  const boxes = groups.slice(first, after < 0 ? undefined : after).map((group) => group.querySelector("text").getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left));
  const spare = frame.clientWidth - (Math.max(...boxes.map((box) => box.right)) - left);
  frame.scrollLeft += left - frame.getBoundingClientRect().left - (spare > 0 ? spare / 2 : frame.clientWidth / 4);
}

// A document stands in the page once, however many sentences cite it.
function fillInDocument(details) {
  if (details.querySelector(".document")) return;
  const original = details.closest("section").querySelectorAll(".cited > .document")[details.dataset.document];
  const copy = details.appendChild(original.cloneNode(true));
  for (const mark of copy.querySelectorAll("mark")) {
    if (mark.dataset.end === details.dataset.end) copy.scrollTop = mark.offsetTop - copy.clientHeight / 3;
    else mark.replaceWith(mark.textContent);
  }
}

// Names sort from A and figures from the largest. A second click turns the order round.
function sort(list, button) {
  const { column, order } = button.dataset;
  const descending = order ? order === "ascending" : column !== undefined;
  const sign = descending ? -1 : 1;
  const name = (entry) => entry.querySelector("b").textContent;
  const figure = (entry) => Number(entry.querySelector(".columns").children[column].dataset.value ?? sign * Number.MAX_SAFE_INTEGER);
  const compare = (one, other) => (column === undefined ? name(one).localeCompare(name(other)) : figure(one) - figure(other));
  for (const entry of entriesOf(list).sort((one, other) => sign * compare(one, other))) list.append(entry, entry.nextElementSibling);
  for (const each of list.querySelectorAll(".sorting button")) delete each.dataset.order;
  button.dataset.order = descending ? "descending" : "ascending";
  if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
}

function followLink() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (target?.matches(".entry")) open(target);
}

for (const list of document.querySelectorAll(".browser")) {
  for (const entry of entriesOf(list)) {
    entry.addEventListener("click", () => (narrow.matches && entry.ariaExpanded === "true" ? show(list, null) : open(entry)));
    entry.addEventListener("keydown", (event) => {
      const entries = entriesOf(list);
      const at = entries.indexOf(entry);
      const next = entries[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: entries.length - 1 }[event.key]];
      if (!next) return;
      event.preventDefault();
      open(next);
    });
  }
  for (const button of list.querySelectorAll(".sorting button")) button.addEventListener("click", () => sort(list, button));
  show(list, narrow.matches ? null : entriesOf(list)[0]);
}

// The entry that a link stands in goes into the history first, so that Back returns to it.
for (const link of document.querySelectorAll(".panel a")) {
  link.addEventListener("click", () => history.replaceState(null, "", `#${link.closest(".panel").previousElementSibling.id}`));
}
for (const drawing of document.querySelectorAll(".drawing")) {
  for (const event of ["toggle", "change"]) drawing.addEventListener(event, () => drawing.open && scrollToCut(drawing));
}
for (const whole of document.querySelectorAll(".whole")) whole.addEventListener("toggle", () => fillInDocument(whole));
addEventListener("hashchange", followLink);
followLink();
