// The work as a label file. Each line carries its page and the record as shown, so it needs nothing else.

const LABELS_NAME = `${about.name}.labels.jsonl`;
const PAY_PARTS = ["min", "max", "currency", "period"];

const stated = (parts) => Object.fromEntries(Object.entries(parts).filter(([, value]) => !isBlank(value)));

/** A field's value as labels give it. */
function labelValueOf(field, record) {
  const { label, type } = FIELDS[field];
  if (!wordingOf(field, record)) return undefined;
  if (field === "location") return record.locations;
  if (label === "post_date") return stated({ text: record.post_date_text, iso: record.post_date });
  if (label === "salary") {
    return stated({ text: record.salary, ...objectOf(PAY_PARTS, (part) => record[`salary_${part}`]) });
  }
  return label === "value" || type === "list" ? record[field] : [record[field]];
}

async function labelOf(page) {
  const { kind, checked, known, changed, row } = stateOf(page);
  const label = { file: page.source, kind };
  if (kind === "ad") {
    Object.assign(
      label,
      objectOf(known, (field) => labelValueOf(field, row)),
    );
    label.fields = [...known, "is_job"];
  }
  const isRepeat = (key) => ITEM_FIELDS.includes(key) && label[key];
  const keys = settledKeys({ checked, known }).filter((key) => !isRepeat(key));
  const review = { page: page.id, checked, changed, record: objectOf(keys, (key) => row[key]) };
  return JSON.stringify({ ...label, review, ...(await unpack(page.carried)) }) + "\n";
}

async function downloadLabels() {
  const worked = pages.filter((page) => stateOf(page).hasWork);
  if (!worked.length) return toast("No page is checked or corrected yet.");
  const lines = [];
  for (const page of worked) lines.push(await labelOf(page));
  download(LABELS_NAME, lines);
  const checked = worked.filter((page) => stateOf(page).checked).length;
  const others = worked.length - checked;
  const rest = others ? `, and the corrected fields of ${counted(others, "unchecked page")}` : "";
  toast(`${LABELS_NAME} holds ${counted(checked, "checked page")}${rest}.`);
}
