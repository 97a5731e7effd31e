// The open page's record. Choosing a value shows where it came from.

let chosenKey = null;
// Where the record stands above the text and not beside it, open lists would push the text out of reach.
const openGroups = new Set(matchMedia("(min-width: 800px)").matches ? LIST_FIELDS : []);

function openRecord() {
  chosenKey = null;
  drawRecord();
  byId("record-pane").scrollTop = 0;
}

function drawRecord() {
  const state = stateOf(reader.page);
  const fields =
    state.kind === "ad"
      ? [
          ...VALUE_FIELDS.map((field) => valueRow(state, field)),
          ...LIST_FIELDS.map((field) => listGroup(state, field)),
        ]
      : [
          el(
            "p",
            { class: "quiet" },
            "A listing of many jobs, an expired ad or any other page has no fields.",
          ),
        ];
  const { scrollTop } = byId("record-pane");
  refill(byId("record"), [...fields, othersGroup()]);
  byId("record-pane").scrollTop = scrollTop;
}

function originOf({ origin, fragment, xpath, confidence }) {
  if (!origin) return fragment >= 0 ? "Set by you, from the text." : "Set by you.";
  const sure = `${percent(confidence)} confident.`;
  if (origin === "embedded") return `From the page's embedded data at ${xpath}, ${sure}`;
  if (origin === "rule") return `Read by a rule from ${fragment >= 0 ? "one line" : "the whole ad"}, ${sure}`;
  return `Found in the text by the labeler, ${sure}`;
}

/** A button that shows an item's place in the text and, below itself, how it was found. */
function chooser(key, item, ...children) {
  const onclick = () => {
    chosenKey = key;
    drawRecord();
    if (item.fragment >= 0) revealFragment(item.fragment);
    else selectFragments(-1, -1);
  };
  const isChosen = chosenKey === key;
  return button(
    { class: "value", "data-key": key, "aria-current": isChosen && "true", onclick },
    ...children,
    isChosen && el("span", { class: "origin" }, originOf(item)),
  );
}

function confidenceNote(item, isCorrected) {
  if (isCorrected) return el("span", { class: "note mine" }, "corrected");
  if (!item) return null;
  const isUnsure = item.confidence < UNSURE_BELOW;
  return el(
    "span",
    { class: isUnsure ? "note unsure" : "note" },
    isUnsure && "unsure, ",
    percent(item.confidence),
  );
}

function valueRow(state, field) {
  const { page, detail } = reader;
  const item = state.values[field];
  const meaning = item && meaningOf(field, item.value);
  const edit = {
    class: "plain",
    "data-key": `edit-${field}`,
    "aria-label": `Edit ${nameOf(field).toLowerCase()}`,
    onclick: () => editValue(page, detail, field, item),
  };
  return el(
    "div",
    { class: "field", role: "group", "aria-label": nameOf(field) },
    el(
      "div",
      { class: "field-head" },
      tag(field),
      confidenceNote(item, item !== page.values[field]),
      button(edit, "Edit"),
    ),
    item
      ? chooser(
          field,
          item,
          el("bdi", {}, wordingOf(field, item.value)),
          meaning && el("span", { class: "quiet" }, meaning),
        )
      : el("p", { class: "blank" }, "Not stated"),
  );
}

function listGroup(state, field) {
  const items = itemsOf(state, field).map((index) => {
    const { text, confidence } = reader.detail.fragments[index];
    const origin = reader.page.lists[index]?.includes(field) && "labeler";
    return el(
      "li",
      {},
      chooser(`${field}-${index}`, { origin, confidence, fragment: index }, el("bdi", {}, text)),
    );
  });
  const count = el("span", { class: "note" }, items.length ? counted(items.length, "line") : "none");
  return group(field, [tag(field), count], el("ul", {}, items));
}

function othersGroup() {
  const others = Object.entries(reader.detail.others);
  const pairs = others.flatMap(([key, value]) => [
    el("dt", {}, nameOf(key)),
    el("dd", { dir: "auto" }, value),
  ]);
  return others.length > 0 && group("others", "Also extracted, not part of labels", el("dl", {}, pairs));
}

function group(key, summary, body) {
  const ontoggle = ({ target }) => (target.open ? openGroups.add(key) : openGroups.delete(key));
  return el(
    "details",
    { open: openGroups.has(key), ontoggle },
    el("summary", { "data-key": key }, summary),
    body,
  );
}
