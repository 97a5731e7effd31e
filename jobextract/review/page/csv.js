// The records as CSV, written as export/cells.py and export/lines.py write it.

const CSV_NAME = `${about.name}.csv`;
const UNPRINTABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\p{Surrogate}]/gu;
const FORMULA = /^\p{White_Space}*(?:[=@]|[-+](?![\p{Nd}.]+$))/u; // a signed number is no formula

function cellOf(value) {
  const text = [value ?? ""].flat().join("\n").replace(UNPRINTABLE, "");
  const guarded = FORMULA.test(text) ? `'${text}` : text;
  return /[",\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** These pages' rows, in the order of the input. */
function downloadCsv(chosen) {
  const columns = Object.keys(FIELDS);
  const inOrder = [...chosen].sort((one, other) => one.place - other.place);
  const rows = inOrder.map((page) => columns.map((key) => stateOf(page).row[key]));
  download(
    CSV_NAME,
    [columns, ...rows].map((cells) => cells.map(cellOf).join(",") + "\n"),
  );
  const isPartial = chosen === pages && pages.length < about.pagesRead;
  const advice = isPartial
    ? ` For all ${numeral(about.pagesRead)}, give the labels to extract --labels.`
    : "";
  toast(`${CSV_NAME} holds ${counted(rows.length, "row")}.${advice}`);
}
