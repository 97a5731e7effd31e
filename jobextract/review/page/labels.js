// The checked pages as a label file. Each line carries its page, so the file works wherever it is saved.

const LABELS_NAME = `${about.name}.labels.jsonl`;
const BLOB_LIFE_MILLISECONDS = 60_000;

/** The indices of the fragments in a list field, in the page's order. */
function itemsOf(state, field) {
  return Object.keys(state.lists)
    .filter((index) => state.lists[index].includes(field))
    .map(Number);
}

async function labelOf(page) {
  const state = stateOf(page);
  const [{ fragments }, carried] = await Promise.all([unpack(page.detail), unpack(page.carried)]);
  const label = { file: page.source, kind: state.kind };
  if (state.kind === "ad") {
    for (const field of VALUE_FIELDS) {
      const value = state.values[field]?.value;
      label[field] = typeof value === "string" && SINGLE_FIELDS.includes(field) ? [value] : value;
    }
    for (const field of LIST_FIELDS) {
      const texts = new Set(itemsOf(state, field).map((index) => fragments[index].text));
      if (texts.size) label[field] = [...texts];
    }
  }
  return JSON.stringify({ ...label, ...carried }, (key, value) => value ?? undefined) + "\n";
}

async function downloadLabels() {
  const checked = pages.filter((page) => stateOf(page).checked);
  if (!checked.length) return toast("No page is checked yet. Only checked pages become labels.");
  const lines = [];
  for (const page of checked) lines.push(await labelOf(page));
  const address = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
  el("a", { href: address, download: LABELS_NAME }).click();
  setTimeout(() => URL.revokeObjectURL(address), BLOB_LIFE_MILLISECONDS);
  const leftOut = pages.map(stateOf).filter((state) => state.isCorrected && !state.checked).length;
  const reminder = leftOut ? ` Left out: ${counted(leftOut, "page")} corrected but not checked.` : "";
  toast(`${LABELS_NAME} holds ${counted(checked.length, "checked page")}.${reminder}`);
}
