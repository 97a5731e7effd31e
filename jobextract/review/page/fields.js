// The record's fields, as the table in record.py describes them, and how their values read.

const FIELDS = Object.fromEntries(schema.fields.map((field) => [field.name, field]));
const keysWhere = (test) => schema.fields.filter(test).map((field) => field.name);

const MADE_KEYS = keysWhere((field) => field.made_by);
const LABELLED_FIELDS = keysWhere((field) => field.label);
const SINGLE_FIELDS = keysWhere((field) => field.learned === "single");
// Duties and requirements make most of an ad, so they come first.
const LIST_FIELDS = [...new Set(["duty", "requirement", ...keysWhere((field) => field.learned === "list")])];
// Sentences that keep their list field, as the preferred ones do.
const MARK_FIELDS = keysWhere((field) => field.label === "pieces" && !field.learned);
const SENTENCE_FIELDS = [...LIST_FIELDS, ...MARK_FIELDS];
const PHRASE_FIELDS = keysWhere((field) => field.label === "phrases");
const ITEM_FIELDS = [...PHRASE_FIELDS, ...SENTENCE_FIELDS];
const OTHER_FIELDS = LABELLED_FIELDS.filter((field) => ![...SINGLE_FIELDS, ...ITEM_FIELDS].includes(field));

const UNSURE_BELOW = 0.6; // confidence in one value or sentence
const LOW_CERTAINTY = 0.85; // of a whole page

/** A field and the keys that follow from it. */
const KEYS_OF = objectOf(LABELLED_FIELDS, (field) => [field, ...keysWhere((key) => key.follows === field)]);

const blankOf = (key) => (FIELDS[key].type === "list" ? [] : null);
const isBlank = (value) => value === null || value === undefined || value.length === 0;
const BLANK_RECORD = objectOf(Object.keys(FIELDS), blankOf);
const valuesOf = (field, record) => objectOf(KEYS_OF[field], (key) => record[key]);
const agreeOn = (field, one, other) => KEYS_OF[field].every((key) => same(one[key], other[key]));

for (const page of pages) {
  for (const part of ["record", "otherwise"]) page[part] = { ...BLANK_RECORD, ...page[part] };
}

const SPECIAL_NAMES = { experience_years: "Years of experience", job_id: "Job ID", url: "URL" };
const capitalised = (key) => key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");

/** "post_date" as "Post date". */
const nameOf = (key) => (Object.hasOwn(SPECIAL_NAMES, key) ? SPECIAL_NAMES[key] : capitalised(key));

const COUNTRY_NAMES = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
const countryName = (code) => (/^[A-Z]{2}$/.test(code) && COUNTRY_NAMES.of(code)) || code;

function amountsOf({ salary_min: min, salary_max: max, salary_currency: currency, salary_period: period }) {
  if (min === null && max === null) return "";
  const range = [...new Set([min ?? max, max ?? min])].map(numeral).join("–");
  const bound = min === null ? "up to" : max === null && "from";
  return [bound, range, currency, period && `per ${period}`].filter(Boolean).join(" ");
}

/** A field's value in the page's own words, as far as it has any. */
function wordingOf(field, record) {
  const value = record[field];
  if (field === "post_date") return record.post_date_text ?? value ?? "";
  if (isBlank(value)) return "";
  if (field === "location") return record.locations.join("; ");
  if (field === "occupation") return record.occupation_name;
  if (FIELDS[field].type === "boolean") return value ? "Yes" : "No";
  return [value]
    .flat()
    .map(FIELDS[field].choices.length ? nameOf : String)
    .join(", ");
}

/** What the words were taken to mean. */
function meaningOf(field, record) {
  const parts = {
    salary: () => [amountsOf(record), record.salary_pro_rata && "pro rata"],
    post_date: () => [record.post_date_text && record.post_date],
    location: () => [record.city, record.region_code ?? record.region],
    country: () => [countryName(record.country)],
    occupation: () => [`ISCO-08 ${record.occupation}`],
  };
  const meaning = parts[field]?.().filter(Boolean).join(", ");
  return meaning && meaning !== wordingOf(field, record) ? meaning : null;
}

/** Values that a reviewer gave a field, with what follows from them in this record. */
function withFollowers(field, values, record) {
  const all = { ...valuesOf(field, BLANK_RECORD), ...values };
  if (field === "salary" && all.salary) {
    const periods = schema.periodsAYear[all.salary_period];
    const annual = (pay) => (pay && periods ? Math.round(pay * periods * 100) / 100 : null);
    all.salary_annual_min = annual(all.salary_min);
    all.salary_annual_max = annual(all.salary_max);
    all.salary_pro_rata ??= false;
  }
  if (field === "country" && !record.region_code?.startsWith(`${all.country}-`)) all.region_code = null;
  if (field === "occupation") all.occupation_name = schema.occupations[all.occupation] ?? null;
  if (FIELDS[field].type === "boolean") all[field] ??= false;
  return all;
}

/** A field's name in its colour. */
function tag(field, doubt = null) {
  return el("span", { class: "tag", "data-field": field, "data-doubt": doubt }, nameOf(field), doubt && "?");
}
