// The table of pages, with its search, filters, sorting and the share of ads that have each field.

const KEY_FIELDS = ["title", "company", "location", "duty"];
const KIND_NAMES = { listing: "A listing", not_ad: "Not a job ad", failed: "Could not be read" };

const lacks = (state, field) => state.kind === "ad" && !state.filled.has(field);

const FILTERS = [
  { name: "All", admits: () => true },
  { name: "To check", admits: (state) => !state.checked && state.kind !== "failed" },
  { name: "Checked", admits: (state) => state.checked },
  {
    name: "Low confidence",
    note: `with a certainty under ${percent(LOW_CERTAINTY)}`,
    admits: (state, page) => page.certainty < LOW_CERTAINTY,
  },
  {
    name: "Missing a field",
    note: "without a title, company, location or duty",
    admits: (state) => KEY_FIELDS.some((field) => lacks(state, field)),
  },
  { name: "Not a job ad", admits: (state) => state.kind === "listing" || state.kind === "not_ad" },
  { name: "Failed", admits: (state) => state.kind === "failed" },
];
const LACKING_FILTERS = [...SINGLE_FIELDS, ...LIST_FIELDS].map((field) => ({
  field,
  note: `with no ${nameOf(field).toLowerCase()}`,
  admits: (state) => lacks(state, field),
}));

const shownValue = (state, field) => (state.kind === "ad" ? state.values[field]?.value : undefined);
const cellText = (state, field) => wordingOf(field, shownValue(state, field));
const headingOf = (state) => KIND_NAMES[state.kind] ?? (cellText(state, "title") || "No title found");
const statusOf = (state) => (state.checked ? "Checked" : state.isCorrected ? "Corrected" : "");

// Only for putting pay in order; currencies are not converted.
const PERIODS_A_YEAR = { hour: 2080, day: 260, week: 52, fortnight: 26, month: 12, year: 1 };
const yearlyPay = (pay) => pay && (pay.min ?? pay.max) * PERIODS_A_YEAR[pay.period ?? "year"];

// By column, what a page is sorted by. Blanks go last in either direction.
const SORT_KEYS = {
  certainty: (state, page) => (state.kind === "failed" ? undefined : page.index),
  title: (state) => cellText(state, "title"),
  company: (state) => cellText(state, "company"),
  location: (state) => cellText(state, "location"),
  salary: (state) => yearlyPay(shownValue(state, "salary")),
  post_date: (state) => shownValue(state, "post_date")?.iso,
  status: statusOf,
};

const listing = { filter: FILTERS[0], column: "certainty", direction: 1, pages: [], current: null };
const rows = new Map();
const collator = new Intl.Collator(undefined, { numeric: true });
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const addressOf = (page) => `#${page.index + 1}`;

function drawRow(page) {
  const state = stateOf(page);
  const cell = (column, ...children) => el("td", { role: "cell", "data-column": column }, ...children);
  const line = (text, attributes = {}) => el("span", { class: "line", dir: "auto", ...attributes }, text);
  const valueCell = (field, text = cellText(state, field)) => cell(field, line(text, { title: text }));
  const file = page.source.slice(sharedFolder.length);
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
    valueCell("post_date", shownValue(state, "post_date")?.iso),
    cell(
      "status",
      statusOf(state) && el("span", { "aria-hidden": "true" }, state.checked ? "✓" : "✎"),
      el("span", { class: "word" }, statusOf(state)),
    ),
  ]);
  row.searchText = folded([file, page.error, ...SINGLE_FIELDS.map((f) => cellText(state, f))].join(" "));
}

function drawControls() {
  const states = pages.map(stateOf);
  const count = (filter) => states.filter((state, index) => filter.admits(state, pages[index])).length;
  const toggle = (filter, attributes, ...children) => {
    const isOn = listing.filter === filter;
    const onclick = () => relist({ filter: isOn ? FILTERS[0] : filter });
    const key = filter.field ?? filter.name;
    return button({ "aria-pressed": String(isOn), "data-key": key, onclick, ...attributes }, ...children);
  };
  refill(
    byId("filters"),
    FILTERS.map((filter) => toggle(filter, {}, filter.name, " ", el("b", {}, numeral(count(filter))))),
  );
  const ads = states.filter((state) => state.kind === "ad").length;
  byId("coverage").hidden = !ads;
  refill(
    byId("tiles"),
    LACKING_FILTERS.map((filter) => {
      const share = 1 - count(filter) / (ads || 1);
      const figure = el("b", {}, percent(share));
      return toggle(filter, { "data-field": filter.field }, nameOf(filter.field), " ", figure, meter(share));
    }),
  );
  refill(byId("columns"), Object.keys(SORT_KEYS).map(columnHeader));
}

function columnHeader(column) {
  const direction = listing.column === column ? listing.direction : 0;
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

/** Work out anew which pages are listed. Corrections alone never do, so no row moves under the reviewer. */
function relist(change = {}) {
  const { filter, column, direction } = Object.assign(listing, change);
  const words = folded(byId("search").value).split(/\s+/);
  const isBlank = (key) => key === undefined || key === "";
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  listing.pages = pages
    .filter((page) => words.every((word) => rows.get(page).searchText.includes(word)))
    .filter((page) => filter.admits(stateOf(page), page))
    .map((page) => [SORT_KEYS[column](stateOf(page), page), page])
    .sort(([a], [b]) => (isBlank(a) || isBlank(b) ? isBlank(a) - isBlank(b) : direction * compare(a, b)))
    .map(([, page]) => page);
  byId("rows").replaceChildren(...listing.pages.map((page) => rows.get(page)));
  const extent = `${numeral(listing.pages.length)} of ${counted(pages.length, "page")}`;
  byId("listed").textContent = listing.pages.length ? [extent, filter.note].join(" ") : "No page matches.";
  drawControls();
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

const linkOf = (page) => rows.get(page)?.querySelector("a");

// Tab passes the table in one step; the arrow keys move within it.
function placeTabStop() {
  byId("rows")
    .querySelectorAll('[tabindex="0"]')
    .forEach((link) => (link.tabIndex = -1));
  const page = listing.pages.includes(listing.current) ? listing.current : listing.pages[0];
  if (page) linkOf(page).tabIndex = 0;
}

function setUpTable() {
  const pageAt = (event) => pages[event.target.closest("tr")?.dataset.page];
  pages.forEach(drawRow);
  relist();
  byId("search").addEventListener("input", () => relist());
  byId("rows").addEventListener("click", (event) => {
    if (!event.target.closest("a") && pageAt(event)) location.hash = addressOf(pageAt(event));
  });
  byId("rows").addEventListener("keydown", (event) => {
    const at = listing.pages.indexOf(pageAt(event));
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: listing.pages.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    linkOf(listing.pages[to])?.focus();
  });
  onWork((changedPages) => {
    changedPages.forEach(drawRow);
    drawControls();
    placeTabStop();
  });
}
