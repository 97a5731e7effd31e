// Which pages are listed, and in what order. Each facet narrows the list by one choice, such as a bar.

const KEY_FIELDS = ["title", "company", "location", "duty"];
const SEARCHED_FIELDS = [...SINGLE_FIELDS, "occupation", ...PHRASE_FIELDS];
const VIEW_KEY = `jobextract-review:view:${location.pathname}`;

const isToCheck = (page) => page.kind !== "failed" && !stateOf(page).checked;
const lacks = ({ kind, row }, field) => kind === "ad" && isBlank(row[field]);
const fileOf = (page) => page.source.slice(sharedFolder.length);

const STATUSES = {
  "To check": { admits: (state, page) => isToCheck(page) },
  Checked: { admits: (state) => state.checked },
  "Low confidence": {
    note: `certainty under ${percent(LOW_CERTAINTY)}`,
    admits: (state, page) => page.certainty < LOW_CERTAINTY,
  },
  "Missing a field": {
    note: "title, company, location or duty",
    admits: (state) => KEY_FIELDS.some((field) => lacks(state, field)),
  },
  "Not a job ad": { admits: (state) => state.kind === "listing" || state.kind === "not_ad" },
  Failed: { admits: (state) => state.kind === "failed" },
};

const searchTexts = new WeakMap();

/** It goes by the page as an ad, so that one that was wrongly dismissed is found too. */
function searchTextOf(state, page) {
  if (!searchTexts.has(state)) {
    const { record } = state;
    const words = SEARCHED_FIELDS.map((field) => wordingOf(field, record));
    const all = [fileOf(page), page.error, record.post_date, record.occupation, record.job_id, ...words];
    searchTexts.set(state, folded(all.join(" ")));
  }
  return searchTexts.get(state);
}

// How each facet's choice reads, and whether it admits a page. charts.js adds one for each chart.
const FACETS = {
  search: {
    describe: (words) => `“${words}”`,
    admits: (words, state, page) =>
      folded(words)
        .split(/\s+/)
        .every((word) => searchTextOf(state, page).includes(word)),
  },
  status: {
    describe: (name) => (STATUSES[name].note ? `${name} (${STATUSES[name].note})` : name),
    admits: (name, state, page) => STATUSES[name].admits(state, page),
  },
  lacking: {
    describe: (field) => `No ${nameOf(field).toLowerCase()}`,
    admits: (field, state) => lacks(state, field),
  },
};

const statusOf = (state) => (state.checked ? "Checked" : state.isCorrected ? "Corrected" : "");

// By column, what a page is sorted by. Blanks go last in either direction, and currencies are not converted.
const SORT_KEYS = {
  certainty: (state, page) => (state.kind === "failed" ? null : page.index),
  title: ({ row }) => row.title,
  company: ({ row }) => row.company,
  location: ({ row }) => row.location,
  salary: ({ row }) => row.salary_annual_min ?? row.salary_annual_max ?? row.salary_min ?? row.salary_max,
  post_date: ({ row }) => row.post_date,
  status: statusOf,
};

const FIRST_VIEW = { choices: {}, column: "certainty", direction: 1 };
const view = { ...FIRST_VIEW, currency: null }; // outlives a reload
const listing = { pages: [], current: null };
const listListeners = [];
const collator = new Intl.Collator(undefined, { numeric: true });

const onList = (listener) => listListeners.push(listener);

/** The pages that every choice admits. A facet's own counts leave its choice out, to show the alternatives. */
function admitted(leftOut = null) {
  const choices = Object.entries(view.choices).filter(([facet]) => facet !== leftOut);
  return pages.filter((page) =>
    choices.every(([facet, choice]) => FACETS[facet].admits(choice, stateOf(page), page)),
  );
}

/** Work out anew which pages are listed. Corrections alone never do, so no row moves under the reviewer. */
function relist(change = {}) {
  const { column, direction } = Object.assign(view, change);
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  listing.pages = admitted()
    .map((page) => [SORT_KEYS[column](stateOf(page), page), page])
    .sort(([a], [b]) => (isBlank(a) || isBlank(b) ? isBlank(a) - isBlank(b) : direction * compare(a, b)))
    .map(([, page]) => page);
  try {
    sessionStorage.setItem(VIEW_KEY, JSON.stringify(view));
  } catch {} // storage.js warns of it
  for (const listener of listListeners) listener();
}

/** A blank choice lifts the facet. */
const choose = (facet, choice) => relist({ choices: stated({ ...view.choices, [facet]: choice }) });

/** A button that makes a choice, or lifts it if it is made. */
function toggle(facet, choice, attributes, ...children) {
  const isOn = (view.choices[facet] ?? null) === choice;
  const onclick = () => choose(facet, isOn ? null : choice);
  const key = `${facet} ${choice}`;
  return button({ "aria-pressed": String(isOn), "data-key": key, onclick, ...attributes }, ...children);
}

function restoreView() {
  try {
    Object.assign(view, JSON.parse(sessionStorage.getItem(VIEW_KEY)));
  } catch {} // storage.js warns of it
}
