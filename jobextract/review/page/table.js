// The table of the listed pages.

const KIND_NAMES = { listing: "A listing", not_ad: "Not a job ad", failed: "Could not be read" };

const rows = new Map();
const headingOf = (state) => KIND_NAMES[state.kind] ?? state.row.title ?? "No title found";
const addressOf = (page) => `#${page.index + 1}`;
const linkOf = (page) => rows.get(page)?.querySelector("a");

function drawRow(page) {
  const state = stateOf(page);
  const cell = (column, ...children) => el("td", { role: "cell", "data-column": column }, ...children);
  const line = (text, attributes = {}) => el("span", { class: "line", dir: "auto", ...attributes }, text);
  const valueCell = (field, text = wordingOf(field, state.row)) => cell(field, line(text, { title: text }));
  const file = fileOf(page);
  if (!rows.has(page)) rows.set(page, el("tr", { role: "row", "data-page": page.index }));
  const row = rows.get(page);
  row.dataset.kind = state.kind;
  row.classList.toggle("low", page.certainty < LOW_CERTAINTY);
  refill(row, [
    cell("certainty", state.kind === "failed" ? "–" : [percent(page.certainty), meter(page.certainty)]),
    cell(
      "title",
      el("a", { href: addressOf(page), tabindex: -1, "data-key": "link" }, line(headingOf(state))),
      line(page.error ? `${file}: ${page.error}` : file, { class: "line quiet" }),
    ),
    ...["company", "location", "salary"].map((field) => valueCell(field)),
    valueCell("post_date", state.row.post_date ?? ""),
    cell(
      "status",
      statusOf(state) && el("span", { "aria-hidden": "true" }, state.checked ? "✓" : "✎"),
      el("span", { class: "word" }, statusOf(state)),
    ),
  ]);
}

function columnHeader(column) {
  const direction = view.column === column ? view.direction : 0;
  const order = { 1: "ascending", "-1": "descending" }[direction];
  return el(
    "th",
    { role: "columnheader", scope: "col", "data-column": column, "aria-sort": order },
    button(
      { "data-key": column, onclick: () => relist({ column, direction: -direction || 1 }) },
      el("span", { class: "word" }, nameOf(column)),
      el("span", { "aria-hidden": "true" }, { 1: " ↑", "-1": " ↓" }[direction]),
    ),
  );
}

function drawTable() {
  byId("rows").replaceChildren(...listing.pages.map((page) => rows.get(page)));
  refill(byId("columns"), Object.keys(SORT_KEYS).map(columnHeader));
  placeTabStop();
}

/** Mark the row of the page that is open, or was last. */
function markRow(page) {
  rows.get(listing.current)?.removeAttribute("aria-current");
  listing.current = page;
  rows.get(page).setAttribute("aria-current", "true");
  rows.get(page).scrollIntoView({ block: "nearest" });
  placeTabStop();
}

// Tab passes the table in one step; the arrow keys move within it.
function placeTabStop() {
  byId("rows")
    .querySelectorAll('[tabindex="0"]')
    .forEach((link) => (link.tabIndex = -1));
  const page = listing.pages.includes(listing.current) ? listing.current : listing.pages[0];
  if (page) linkOf(page).tabIndex = 0;
}

/** Focus the row at this place in the list or, if none is listed, the line that says so. */
function focusTable(place = 0) {
  (linkOf(listing.pages[Math.max(0, place)] ?? listing.pages.at(-1)) ?? byId("listed")).focus();
}

function setUpTable() {
  const pageAt = (event) => pages[event.target.closest("tr")?.dataset.page];
  pages.forEach(drawRow);
  onList(drawTable);
  byId("rows").addEventListener("click", (event) => {
    if (!event.target.closest("a") && pageAt(event)) location.hash = addressOf(pageAt(event));
  });
  byId("rows").addEventListener("keydown", (event) => {
    const at = listing.pages.indexOf(pageAt(event));
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: Infinity }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    focusTable(to);
  });
  onWork((changedPages) => {
    changedPages.forEach(drawRow);
    placeTabStop();
  });
}
