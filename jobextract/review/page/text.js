// The open page's text: each fragment with its fields, selecting a run of them, and relabelling it.

const BRUSHES = [
  { key: "d", fields: ["duty"] },
  { key: "r", fields: ["requirement"] },
  { key: "e", fields: ["education"] },
  { key: "x", fields: ["experience"] },
  { key: "b", fields: ["benefit"] },
  { key: "a", fields: ["education", "experience"], name: "Edu. + exp." },
  { key: "t", fields: ["title"] },
  { key: "c", fields: ["company"] },
  { key: "l", fields: ["location"] },
  { key: "s", fields: ["salary"] },
  { key: "p", fields: ["post_date"] },
  { key: "n", fields: [], name: "No field" },
];
const FRAGMENTS_A_PAGE_KEY = 10;
const SHORTEST_FOLD = 6; // fragments

// `anchor` and `cursor` end the selection; `phrase` is the words dragged over within one fragment.
const reader = { page: null, detail: null, shown: [], anchor: -1, cursor: -1, phrase: "" };

const fragmentElement = (index) => byId(`fragment-${index}`);

function selectedFragments() {
  const [first, last] = [reader.anchor, reader.cursor].sort((a, b) => a - b);
  return reader.shown.filter((index) => first <= index && index <= last);
}

function openText(page, detail) {
  Object.assign(reader, { page, detail, anchor: -1, cursor: -1, phrase: "" });
  drawText();
  byId("text").scrollTop = 0;
}

function drawText() {
  const state = stateOf(reader.page);
  const { fragments } = reader.detail;
  const isAd = state.kind === "ad";
  reader.shown = isAd && !byId("whole-page").checked ? unfolded(state) : [...fragments.keys()];

  const children = [];
  let next = 0;
  for (const index of reader.shown) {
    children.push(index > next && gap(next, index), drawFragment(index, isAd ? state : null));
    next = index + 1;
  }
  children.push(next < fragments.length && gap(next, fragments.length));
  const { scrollTop } = byId("text");
  refill(byId("text"), children);
  byId("text").scrollTop = scrollTop;
  byId("palette").hidden = byId("whole-page-label").hidden = !isAd;
  drawSelection();
}

/** The ad, whatever else has or nearly had a field, and the short stretches between these. */
function unfolded(state) {
  const sources = [state, reader.page].flatMap(({ values }) => Object.values(values));
  const quoted = new Set(sources.map((item) => item?.fragment));
  const shown = [];
  reader.detail.fragments.forEach(({ inAd, nearMiss }, index) => {
    if (!(inAd || nearMiss || index in state.lists || quoted.has(index))) return;
    const afterLast = shown.at(-1) + 1;
    const start = index - afterLast < SHORTEST_FOLD ? afterLast : index;
    for (let between = start; between <= index; between++) shown.push(between);
  });
  return shown;
}

// For the mouse only: the keyboard and screen readers have the "Whole page" box.
function gap(start, end) {
  const onclick = () => {
    showWholePage(true);
    fragmentElement(start).scrollIntoView({ block: "center" });
  };
  return el(
    "div",
    { class: "gap", "aria-hidden": "true", onclick },
    `Show ${counted(end - start, "line")} outside the ad`,
  );
}

function showWholePage(isOn) {
  byId("whole-page").checked = isOn;
  drawText();
  fragmentElement(reader.cursor)?.scrollIntoView({ block: "center" });
}

function drawFragment(index, state) {
  const fragment = reader.detail.fragments[index];
  const lists = state?.lists[index] ?? [];
  const singles = SINGLE_FIELDS.filter((field) => state?.values[field]?.fragment === index);
  const isAsExtracted = state && state.lists[index] === reader.page.lists[index];
  const unsure = (confidence) => (confidence < UNSURE_BELOW && !state.checked ? "unsure" : null);
  const tags = [
    ...singles.map((field) => tag(field, unsure(state.values[field].confidence))),
    ...lists.map((field) => tag(field, isAsExtracted ? unsure(fragment.confidence) : null)),
    fragment.nearMiss && isAsExtracted && !state.checked ? tag(fragment.nearMiss, "left-out") : null,
  ];
  const classes = {
    fragment: true,
    heading: fragment.isHeading,
    item: fragment.isItem && !fragment.runsOn,
    "runs-on": fragment.runsOn,
    outside: state && !fragment.inAd,
  };
  const quotes = singles.map((field) => [field, quoteOf(field, state.values[field].value)]);
  return el(
    "div",
    {
      id: `fragment-${index}`,
      role: "option",
      "aria-selected": "false",
      class: Object.keys(classes)
        .filter((name) => classes[name])
        .join(" "),
      "data-index": index,
    },
    el("span", { class: "tags" }, tags),
    el("span", { class: "words", dir: "auto", "data-field": lists[0] }, marked(fragment.text, quotes)),
  );
}

/** A text with the words of each single value marked. */
function marked(text, quotes) {
  const found = quotes.map(([field, quote]) => ({ field, quote, start: text.indexOf(quote) }));
  const pieces = [];
  let end = 0;
  for (const { field, quote, start } of found.sort((a, b) => a.start - b.start)) {
    if (start < end) continue;
    pieces.push(text.slice(end, start), el("mark", { "data-field": field }, quote));
    end = start + quote.length;
  }
  return [...pieces, text.slice(end)];
}

function drawSelection() {
  const text = byId("text");
  const selected = selectedFragments();
  text
    .querySelectorAll('[aria-selected="true"]')
    .forEach((old) => old.setAttribute("aria-selected", "false"));
  selected.forEach((index) => fragmentElement(index).setAttribute("aria-selected", "true"));
  if (fragmentElement(reader.cursor)) text.setAttribute("aria-activedescendant", `fragment-${reader.cursor}`);
  else text.removeAttribute("aria-activedescendant");
  byId("text-hint").textContent = selectionHint(selected.length);
}

function selectionHint(count) {
  if (!reader.detail.fragments.length) return "This page has no text.";
  if (byId("palette").hidden) return "Only a job ad has fields.";
  if (reader.phrase) return `“${reader.phrase}” selected`;
  return count ? `${counted(count, "line")} selected` : "Select text, then give it a field.";
}

function selectFragments(anchor, cursor, phrase = "") {
  Object.assign(reader, { anchor, cursor, phrase });
  drawSelection();
}

function revealFragment(index) {
  selectFragments(index, index);
  fragmentElement(index).scrollIntoView({ block: "center" });
}

/** Give the selection these fields. */
function paint(fields) {
  const { page } = reader;
  const selected = selectedFragments();
  const state = stateOf(page);
  if (state.kind !== "ad") return;
  if (!selected.length) return toast("Select some text first.");
  if (SINGLE_FIELDS.includes(fields[0])) return takeAsValue(fields[0], selected);
  const lists = Object.fromEntries(selected.map((index) => [index, fields]));
  // A sentence may be a duty and name the company too, so a value goes only once no list is left to clear.
  const clearsValues = !fields.length && selected.every((index) => !state.lists[index]?.length);
  const cleared = SINGLE_FIELDS.filter(
    (field) => clearsValues && selected.includes(state.values[field]?.fragment),
  );
  correct(page, { lists, values: Object.fromEntries(cleared.map((field) => [field, null])) });
}

function takeAsValue(field, selected) {
  const { page, detail, phrase } = reader;
  const texts = selected
    .map((index) => detail.fragments[index])
    .map(({ text, valueStart }) => text.slice(valueStart));
  const [text, fragment] = [phrase || texts.join(" "), selected[0]];
  const take = (item) => correct(page, { values: { [field]: item } });
  if (field === "title" || field === "company") return take({ value: text, fragment });
  if (field === "location") return take({ value: phrase ? [phrase] : texts, fragment });
  const isSelected = (offer) =>
    selected.includes(offer.fragment) && (!phrase || phrase.includes(offer.value.text));
  const parsed = detail.offers[field].find(isSelected);
  if (parsed) take(parsed);
  else editValue(page, detail, field, { value: { text }, fragment });
}

function selectByMouse(event) {
  const indexAt = (node) =>
    Number((node?.closest ? node : node?.parentElement)?.closest(".fragment")?.dataset.index);
  const dragged = getSelection();
  const [from, to, clicked] = [dragged.anchorNode, dragged.focusNode, event.target].map(indexAt);
  if (event.shiftKey && reader.anchor >= 0 && clicked >= 0) selectFragments(reader.anchor, clicked);
  else if (!dragged.isCollapsed && from >= 0 && to >= 0) {
    const words = dragged.toString().trim();
    const isWithinOne = reader.detail.fragments[from].text.includes(words);
    selectFragments(from, isWithinOne ? from : to, isWithinOne ? words : "");
  } else if (clicked >= 0) selectFragments(clicked, clicked);
  if (!reader.phrase) dragged.removeAllRanges();
}

function moveByKey(event) {
  const { shown } = reader;
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: FRAGMENTS_A_PAGE_KEY, PageUp: -FRAGMENTS_A_PAGE_KEY };
  const jump = { Home: -Infinity, End: Infinity, ...step }[event.key];
  if (!jump || !shown.length) return;
  event.preventDefault();
  const cursor = shown[Math.max(0, Math.min(shown.length - 1, shown.indexOf(reader.cursor) + jump))];
  getSelection().removeAllRanges();
  selectFragments(event.shiftKey && reader.anchor >= 0 ? reader.anchor : cursor, cursor);
  fragmentElement(cursor).scrollIntoView({ block: "nearest" });
}

function brushButton({ key, fields, name = nameOf(fields[0]) }) {
  const onclick = () => {
    byId("text").focus({ preventScroll: true });
    paint(fields);
  };
  const shortcut = el("kbd", { "aria-hidden": "true" }, key.toUpperCase());
  return button({ "data-field": fields[0], "aria-keyshortcuts": key, onclick }, name, shortcut);
}

function setUpText() {
  refill(byId("palette"), BRUSHES.map(brushButton));
  byId("whole-page").addEventListener("change", (event) => showWholePage(event.target.checked));
  byId("text").addEventListener("mouseup", selectByMouse);
  byId("text").addEventListener("keydown", moveByKey);
}
