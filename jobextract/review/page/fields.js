// The fields, and how their values read.

const SINGLE_FIELDS = ["title", "company", "location", "salary", "post_date"];
const DERIVED_FIELDS = ["employment_type", "education_level", "experience_years"];
const VALUE_FIELDS = [...SINGLE_FIELDS, ...DERIVED_FIELDS];
const LIST_FIELDS = ["duty", "requirement", "education", "experience", "benefit"];

const UNSURE_BELOW = 0.6; // confidence in one value or sentence
const LOW_CERTAINTY = 0.85; // of a whole page

const SPECIAL_NAMES = { experience_years: "Years of experience", job_id: "Job ID", url: "URL" };

/** "post_date" as "Post date". */
const nameOf = (key) => SPECIAL_NAMES[key] ?? key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");

function amountsOf({ min, max, currency, period }) {
  let range = [...new Set([min, max])]
    .filter((end) => end !== undefined)
    .map(numeral)
    .join("–");
  if (min === undefined) range = `up to ${range}`;
  else if (max === undefined) range = `from ${range}`;
  return [range, currency, period && `per ${period}`].filter(Boolean).join(" ");
}

/** A value in the page's own words, as far as it has any. */
function wordingOf(field, value) {
  if (value === undefined) return "";
  if (field === "location") return value.join("; ");
  if (field === "employment_type") return value.map(nameOf).join(", ");
  if (field === "education_level") return nameOf(value);
  return value.text ?? String(value);
}

/** What the words of a salary or a date were taken to mean. */
function meaningOf(field, value) {
  if (field === "salary") return amountsOf(value);
  return field === "post_date" && value.iso !== value.text ? (value.iso ?? null) : null;
}

/** A field's name in its colour. */
function tag(field, doubt = null) {
  return el("span", { class: "tag", "data-field": field, "data-doubt": doubt }, nameOf(field), doubt && "?");
}
