// The dialog in which one value is edited. What it saves is always a valid label value.

const MOST_OFFERS = 5;
const MOST_YEARS = 60;

/** A fault in what was typed, and the name of the input to mend it in. */
class Problem extends Error {
  constructor(input, message) {
    super(message);
    this.input = input;
  }
}

const captioned = (caption, control, wide = true) => el("label", { class: wide && "wide" }, caption, control);
const input = (name, value, attributes = {}) =>
  el("input", { name, value, dir: "auto", autocomplete: "off", ...attributes });
const hint = (text) => el("p", { class: "quiet wide" }, text);
const typed = (form, name) => form.get(name).trim().replace(/\s+/g, " ") || undefined;

function select(name, chosen) {
  const option = (value) => el("option", { value, selected: value === chosen }, nameOf(value));
  return el("select", { name }, el("option", { value: "" }, "Not stated"), options[name].map(option));
}

// "52.000" and "17,50" mean different things in different countries, so they are refused, not guessed at.
function typedNumber(form, name) {
  const text = typed(form, name)?.replaceAll(" ", "");
  if (text === undefined) return undefined;
  const wasGiven = text === byId("editor-form").elements[name].defaultValue;
  if (!wasGiven && !/^(\d{1,12}|\d{1,3}(,\d{3}){1,3})(\.\d\d?)?$/.test(text)) {
    throw new Problem(name, "Write a plain number, such as 52000 or 17.50.");
  }
  return Number(text.replaceAll(",", ""));
}

function readSalary(form) {
  const [min, max] = [typedNumber(form, "min"), typedNumber(form, "max")];
  const [text, currency] = [typed(form, "text"), typed(form, "currency")?.toUpperCase()];
  if (min === undefined && max === undefined) {
    if (text) throw new Problem("min", "Give an amount. Pay without one counts as not stated.");
    return undefined;
  }
  if (min === 0 || max === 0) throw new Problem(min === 0 ? "min" : "max", "Leave an open end empty, not 0.");
  if (min > max) throw new Problem("max", "The highest amount is below the lowest.");
  if (currency && !/^[A-Z]{3}$/.test(currency)) {
    throw new Problem("currency", "Write the currency as three letters, such as USD or EUR.");
  }
  const pay = { min, max, currency, period: typed(form, "period") };
  return { text: text ?? amountsOf(pay), ...pay };
}

function readDate(form) {
  const [text, iso] = [typed(form, "text"), typed(form, "iso")];
  if (!byId("editor-form").elements.iso.validity.valid) {
    throw new Problem("iso", "Give a whole day that exists, or leave it empty.");
  }
  return text || iso ? { text: text ?? iso, iso } : undefined;
}

const unlessEmpty = (list) => (list.length ? list : undefined);
const NAME_FORM = {
  inputs: (value) => [captioned("As the page spells it", input("text", value))],
  read: (form) => typed(form, "text"),
};

// By field: the inputs that show a value, and how to read one from them. Undefined is "not stated".
const FORMS = {
  title: NAME_FORM,
  company: NAME_FORM,
  location: {
    inputs: (places) => [NAME_FORM.inputs(places?.join("; ")), hint("Part several places with semicolons.")],
    read: (form) =>
      unlessEmpty(
        form
          .get("text")
          .split(";")
          .map((place) => place.trim())
          .filter(Boolean),
      ),
  },
  salary: {
    inputs: (pay = {}) => [
      NAME_FORM.inputs(pay.text),
      captioned("Lowest", input("min", pay.min, { inputmode: "decimal" }), false),
      captioned("Highest", input("max", pay.max, { inputmode: "decimal" }), false),
      captioned("Currency", input("currency", pay.currency), false),
      captioned("Period", select("period", pay.period), false),
      hint("The amounts are what counts. For one figure, give it twice; for “up to”, only the highest."),
    ],
    read: readSalary,
  },
  post_date: {
    inputs: (day = {}) => [
      NAME_FORM.inputs(day.text),
      captioned("Day", input("iso", day.iso, { type: "date", min: "1900-01-01", max: "2999-12-31" })),
      hint("The day is what counts. Leave it empty if the page does not settle it."),
    ],
    read: readDate,
  },
  employment_type: {
    inputs: (types = []) =>
      options.employment_type.map((type) => {
        const box = input("type", type, { type: "checkbox", checked: types.includes(type) });
        return el("label", { class: "choice" }, box, nameOf(type));
      }),
    read: (form) => unlessEmpty(form.getAll("type")),
  },
  education_level: {
    inputs: (level) => [captioned("The lowest level required", select("education_level", level))],
    read: (form) => typed(form, "education_level"),
  },
  experience_years: {
    inputs: (years) => [
      captioned("The least years required", input("years", years, { inputmode: "decimal" })),
    ],
    read(form) {
      const years = typedNumber(form, "years");
      if (years > MOST_YEARS) throw new Problem("years", `Give at most ${MOST_YEARS} years.`);
      return years;
    },
  },
};

/** Edit a page's value, starting from `draft`, which is a { value, fragment } or nothing. */
function editValue(page, detail, field, draft) {
  const form = byId("editor-form");
  const finish = (item) => {
    byId("editor").close();
    correct(page, { values: { [field]: item } });
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      const value = FORMS[field].read(new FormData(form));
      finish(value === undefined ? null : { value, fragment: findFragment(detail, field, value, draft) });
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      byId("editor-problem").textContent = problem.message;
      form.elements[problem.input].focus();
    }
  };
  byId("editor-clear").onclick = () => finish(null);
  byId("editor-cancel").onclick = () => byId("editor").close();
  byId("editor-title").textContent = nameOf(field);
  byId("editor-problem").textContent = "";
  refill(byId("editor-inputs"), FORMS[field].inputs(draft?.value).flat());
  refill(byId("editor-offers"), offerButtons(field, detail.offers[field] ?? [], draft, finish));
  byId("editor").showModal();
  form.elements[0].select?.();
}

function offerButtons(field, offers, draft, choose) {
  const byWording = new Map(offers.map((offer) => [wordingOf(field, offer.value), offer]));
  byWording.delete(wordingOf(field, draft?.value));
  const buttons = [...byWording]
    .slice(0, MOST_OFFERS)
    .map(([wording, offer]) => button({ dir: "auto", onclick: () => choose(offer) }, wording));
  return buttons.length ? [hint("Or take another from the page"), ...buttons] : [];
}

/** The words by which a value is found in the text. */
const quoteOf = (field, value) => (field === "location" ? value[0] : wordingOf(field, value));

/** The fragment that states a typed value, or -1. */
function findFragment({ fragments }, field, value, draft) {
  if (!SINGLE_FIELDS.includes(field)) return -1;
  const states = (fragment) => fragment?.text.includes(quoteOf(field, value));
  return states(fragments[draft?.fragment]) ? draft.fragment : fragments.findIndex(states);
}
