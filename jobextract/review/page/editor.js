// The dialog in which one field is edited. What it saves is always a valid label value.

const MOST_OFFERS = 5;

function setValue(page, field, values) {
  const name = `the change of ${nameOf(field).toLowerCase()}`;
  correct(page, name, withFollowers(field, values, stateOf(page).record));
}

/** Edit a field of the opened page. `text` takes the place of its words, as if it were typed. */
function editValue({ page, detail }, field, text = null) {
  const { record } = stateOf(page);
  const { inputs, read, follow } = formOf(field);
  const form = byId("editor-form");
  const touched = new Set();
  const finish = (values) => {
    byId("editor").close();
    if (values) setValue(page, field, values);
  };
  const followText = () => {
    const parts = follow?.(tidy(form.elements.text.value), record, detail) ?? {};
    for (const [name, value] of Object.entries(parts))
      if (!touched.has(name)) form.elements[name].value = value ?? "";
  };
  form.oninput = ({ target }) => {
    touched.add(target.name);
    if (target.name === "text") followText();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      finish(touched.size ? read(form.elements, record, detail) : null);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      byId("editor-problem").textContent = problem.message;
      problem.input.focus();
    }
  };
  byId("editor-clear").onclick = () => finish({});
  byId("editor-cancel").onclick = () => finish(null);
  byId("editor-title").textContent = nameOf(field);
  byId("editor-problem").textContent = "";
  refill(byId("editor-inputs"), inputs(record).flat());
  refill(byId("editor-offers"), offerButtons(field, detail.offers[field] ?? [], record, finish));
  if (text !== null) {
    form.elements.text.value = text;
    form.oninput({ target: form.elements.text });
  }
  byId("editor").showModal();
  form.elements[0].select?.();
}

function offerButtons(field, offers, record, take) {
  const byWording = new Map(offers.map(({ values }) => [wordingOf(field, values), values]));
  byWording.delete(wordingOf(field, record));
  const buttons = [...byWording]
    .slice(0, MOST_OFFERS)
    .map(([wording, values]) => button({ dir: "auto", onclick: () => take(values) }, wording));
  return buttons.length ? [hint("Or take another from the page"), ...buttons] : [];
}
