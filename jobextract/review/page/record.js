// The open page's record. Choosing a value shows where it came from.

let chosenKey = null;
// Where the record stands above the text and not beside it, open lists would push the text out of reach.
const openGroups = new Set(matchMedia("(min-width: 50em)").matches ? ["terms", ...ITEM_FIELDS] : []);

function openRecord() {
  chosenKey = null;
  drawRecord();
  byId("record-pane").scrollTop = 0;
}

function drawRecord() {
  const state = stateOf(reader.page);
  const rowsOf = (fields) => fields.map((field) => valueRow(state, field));
  const fields =
    state.kind === "ad"
      ? [
          ...rowsOf(SINGLE_FIELDS),
          group("terms", "Terms and profile", rowsOf(OTHER_FIELDS)),
          ...ITEM_FIELDS.map((field) => listGroup(state, field)),
        ]
      : [
          el(
            "p",
            { class: "quiet" },
            "A listing of many jobs, an expired ad or any other page has no fields.",
          ),
        ];
  const { scrollTop } = byId("record-pane");
  refill(byId("record"), [...fields, fixedGroup(state)]);
  byId("record-pane").scrollTop = scrollTop;
}

function originOf(ground, { line, words }) {
  if (!ground) return line >= 0 ? "Set by you, from the text." : "Set by you.";
  const { origin, fragment, xpath, confidence } = ground;
  const sure = `${percent(confidence)} confident.`;
  if (origin === "embedded") {
    const sight = line >= 0 ? "The page shows it too, on the selected line." : "No line is known to show it.";
    return `The page's embedded data says “${ground.text || words}”, ${sure} ${sight} (${xpath})`;
  }
  if (origin === "rule") return `Read by a rule from ${fragment >= 0 ? "one line" : "the whole ad"}, ${sure}`;
  return `Found by the labeler, ${sure}`;
}

/** A button that shows the place of a field's value or item in the text and, below itself, how it was found. */
function chooser({ record }, field, item, ...children) {
  const key = item === undefined ? field : `${field} ${item}`;
  const place = () => placeOf(reader, record, field, item);
  const onclick = () => {
    chosenKey = key;
    drawRecord();
    revealFragment(place().line);
  };
  const onkeydown = (event) => {
    if (!["Delete", "Backspace"].includes(event.key)) return;
    event.stopPropagation();
    if (event.repeat) return; // the focus passes to the next item
    if (item === undefined) setValue(reader.page, field, {});
    else removeItem(field, item);
  };
  const isChosen = chosenKey === key;
  return button(
    { class: "value", "data-key": key, "aria-current": isChosen && "true", onclick, onkeydown },
    ...children,
    isChosen && el("span", { class: "origin" }, originOf(groundOf(reader, record, field, item), place())),
  );
}

function removeItem(field, item) {
  const { record } = stateOf(reader.page);
  const values = withMarks(record, { [field]: record[field].filter((other) => other !== item) });
  correct(reader.page, `removing “${item}”`, values);
}

function confidenceNote(state, field) {
  if (state.corrected.includes(field)) return el("span", { class: "note mine" }, "corrected");
  const ground =
    !ITEM_FIELDS.includes(field) && wordingOf(field, state.record) && groundOf(reader, state.record, field);
  if (!ground) return null;
  const isUnsure = ground.confidence < UNSURE_BELOW;
  return el(
    "span",
    { class: isUnsure ? "note unsure" : "note" },
    isUnsure && "unsure, ",
    percent(ground.confidence),
  );
}

function editButton(field) {
  const name = `Edit ${nameOf(field).replace(/^.(?=[a-z])/, (first) => first.toLowerCase())}`;
  const onclick = () => editValue(reader, field);
  return button({ class: "plain", "data-key": `edit-${field}`, "aria-label": name, onclick }, "Edit");
}

function valueRow(state, field) {
  const wording = wordingOf(field, state.record);
  const meaning = wording && meaningOf(field, state.record);
  return el(
    "div",
    { class: "field", role: "group", "aria-label": nameOf(field) },
    el("div", { class: "field-head" }, tag(field), confidenceNote(state, field), editButton(field)),
    wording
      ? chooser(
          state,
          field,
          undefined,
          el("bdi", {}, wording),
          meaning && el("span", { class: "quiet" }, meaning),
        )
      : el("p", { class: "blank" }, "Not stated"),
  );
}

function listGroup(state, field) {
  const isPhrases = PHRASE_FIELDS.includes(field);
  const itemRow = (item) => {
    const remove = { class: "plain", "aria-label": `Remove ${item}`, "data-key": `remove ${field} ${item}` };
    return el(
      "li",
      {},
      chooser(state, field, item, el("bdi", {}, item)),
      chosenKey === `${field} ${item}` &&
        button({ ...remove, onclick: () => removeItem(field, item) }, "Remove"),
    );
  };
  const items = state.record[field].map(itemRow);
  const count = items.length ? counted(items.length, isPhrases ? "phrase" : "line") : "none";
  const summary = [tag(field), el("span", { class: "note" }, count), confidenceNote(state, field)];
  return group(field, summary, [
    el("ul", { class: isPhrases && "phrases" }, items),
    isPhrases && editButton(field),
  ]);
}

/** What is shown but not corrected, as labels have no place for it. */
function fixedGroup({ kind, row }) {
  const isFixed = ({ name, label, follows }) => (kind !== "ad" || !(label || follows)) && !isBlank(row[name]);
  const keys = keysWhere(isFixed).filter((key) => !["source", "is_job"].includes(key));
  const pair = (key) => [el("dt", {}, nameOf(key)), el("dd", { dir: "auto" }, [row[key]].flat().join(", "))];
  return (
    keys.length > 0 && group("others", "Also extracted, not part of labels", el("dl", {}, keys.map(pair)))
  );
}

function group(key, summary, body) {
  const ontoggle = ({ target }) => (target.open ? openGroups.add(key) : openGroups.delete(key));
  return el(
    "details",
    { open: openGroups.has(key), ontoggle },
    el("summary", { "data-key": `group-${key}` }, summary),
    body,
  );
}
