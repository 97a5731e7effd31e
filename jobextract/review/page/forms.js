// For each kind of field, the inputs that show its value, and how valid values are read from them.
//
// A form has `inputs(record)` and `read(inputs, record)`, which gives keys of the record. One whose words
// mean something also has `follow(text, record, detail)`, which gives what its other inputs then hold.

const MOST_YEARS = 60;
const DAYS = { type: "date", min: "1900-01-01", max: "2999-12-31" };

/** A fault in what was typed, and the input to mend it in. */
class Problem extends Error {
  constructor(input, message) {
    super(message);
    this.input = input;
  }
}

const captioned = (caption, control, wide = true) => el("label", { class: wide && "wide" }, caption, control);
const input = (name, value, attributes = {}) =>
  el("input", { name, value, dir: "auto", autocomplete: "off", ...attributes });
const wordsInput = (text) => captioned("As the page spells it", input("text", text));
const numberInput = (name, value) => input(name, value, { inputmode: "decimal" });
const checkbox = (name, value, checked, caption) =>
  el("label", { class: "choice" }, input(name, value, { type: "checkbox", checked }), caption);
const hint = (text) => el("p", { class: "quiet wide" }, text);

const tidy = (text) => text.trim().replace(/\s+/g, " ");
const typed = (control) => tidy(control.value) || null;
const itemsIn = (text, separator) => [...new Set(text.split(separator).map(tidy).filter(Boolean))];
const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);

function select(name, choices, chosen) {
  const option = (value) => el("option", { value, selected: value === chosen }, nameOf(value));
  const all = [...new Set([...choices, chosen])].filter(Boolean);
  return el("select", { name }, el("option", { value: "" }, "Not stated"), all.map(option));
}

// "52.000" and "17,50" mean different things in different countries, so they are refused, not guessed at.
function typedNumber(control) {
  const text = typed(control)?.replaceAll(" ", "");
  if (text === undefined) return null;
  if (text !== control.defaultValue && !/^(\d{1,12}|\d{1,3}(,\d{3}){1,3})(\.\d\d?)?$/.test(text)) {
    throw new Problem(control, "Write a plain number, such as 52000 or 17.50.");
  }
  return Number(text.replaceAll(",", ""));
}

function typedDay(control) {
  if (!control.validity.valid) throw new Problem(control, "Give a whole day that exists, or leave it empty.");
  return typed(control);
}

function typedCountry(control) {
  const code = typed(control) && countryCode(typed(control));
  if (typed(control) && !code)
    throw new Problem(control, "Give a country's English name, or its code, such as DE.");
  return code;
}

/** The offer that these words state, such as "3 days ago" in "Posted 3 days ago". */
function offerIn(text, field, record, detail) {
  const figuresOf = (words) => words.replace(/\D/g, "");
  const isStated = (values) => {
    const wording = folded(wordingOf(field, values));
    return wording && folded(text).includes(wording) && figuresOf(text) === figuresOf(wording);
  };
  return [record, ...(detail.offers[field] ?? []).map((offer) => offer.values)].find(isStated);
}

/** The day of "2024-01-05" or "5 January 2024". Browsers find a date in almost any text, so it is read back. */
function dayIn(text) {
  if (isDay(text)) return text;
  const plain = text.replace(/(\d)(st|nd|rd|th)\b/i, "$1");
  const iso = new Date(`${plain} UTC`).toJSON()?.slice(0, 10);
  if (!iso || !isDay(iso)) return null;
  const parts = [iso.slice(0, 4), monthName(iso.slice(0, 7)), `0?${Number(iso.slice(8))}\\b`];
  return parts.every((part) => new RegExp(`\\b${part}`, "i").test(plain)) ? iso : null;
}

const SALARY_FORM = {
  inputs: (record) => [
    wordsInput(record.salary),
    captioned("Lowest", numberInput("min", record.salary_min), false),
    captioned("Highest", numberInput("max", record.salary_max), false),
    captioned("Currency", input("currency", record.salary_currency), false),
    captioned("Period", select("period", FIELDS.salary_period.choices, record.salary_period), false),
    checkbox("pro_rata", "yes", record.salary_pro_rata, "Pro rata"),
    hint("The amounts are what counts. For one figure, give it twice; for “up to”, only the highest."),
  ],
  follow(text, record, detail) {
    const pay = offerIn(text, "salary", record, detail);
    // Words that were added may name another period: "$5,000" becomes "$5,000 per month".
    const named = FIELDS.salary_period.choices.find((period) => new RegExp(`\\b${period}`, "i").test(text));
    const parts = objectOf(PAY_PARTS, (part) => pay?.[`salary_${part}`]);
    return pay?.salary === text ? parts : { ...parts, period: named ?? parts.period };
  },
  read({ text, min, max, currency, period, pro_rata }) {
    const [low, high] = [min, max].map(typedNumber);
    if (low === null && high === null) {
      if (typed(text))
        throw new Problem(min, "Give an amount for this text. Pay without one counts as not stated.");
      return {};
    }
    if (low === 0 || high === 0) throw new Problem(low === 0 ? min : max, "Leave an open end empty, not 0.");
    if (high !== null && low > high) throw new Problem(max, "The highest amount is below the lowest.");
    const code = typed(currency)?.toUpperCase() ?? null;
    if (code && !/^[A-Z]{3}$/.test(code)) {
      throw new Problem(currency, "Write the currency as three letters, such as USD or EUR.");
    }
    const pay = { salary_min: low, salary_max: high, salary_currency: code, salary_period: typed(period) };
    return { salary: typed(text) ?? amountsOf(pay), ...pay, salary_pro_rata: pro_rata.checked };
  },
};

const POST_DATE_FORM = {
  inputs: (record) => [
    wordsInput(record.post_date_text),
    captioned("Day", input("iso", record.post_date, DAYS)),
    hint("The day is what counts. It may stay empty for a date that the page gives but does not settle."),
  ],
  follow: (text, record, detail) => ({
    iso: offerIn(text, "post_date", record, detail)?.post_date ?? dayIn(text),
  }),
  read(inputs, record, detail) {
    const [text, day] = [typed(inputs.text), typedDay(inputs.iso)];
    if (text && !day && !offerIn(text, "post_date", record, detail)) {
      throw new Problem(inputs.iso, "This text is no date that the page gives. Give its day.");
    }
    return { post_date: day, post_date_text: text ?? day };
  },
};

const LOCATION_FORM = {
  inputs: (record) => [
    wordsInput(record.locations.join("; ")),
    hint("Part several places with semicolons. The parts below are those of the first; check them."),
    PLACE_PARTS.map((part) => captioned(nameOf(part), input(part, record[part]), false)),
  ],
  follow(text, record, detail) {
    const places = itemsIn(text, ";");
    const place = places[0] === record.location ? record : { ...record, ...placeValues(places, detail) };
    return objectOf(PLACE_PARTS, (part) => place[part]);
  },
  read(inputs) {
    const locations = itemsIn(inputs.text.value, ";");
    const code = typed(inputs.region_code)?.toUpperCase() ?? null;
    const country = typedCountry(inputs.country) ?? code?.slice(0, 2) ?? null;
    if (code && !(/^[A-Z]{2}-[A-Z\d]{1,3}$/.test(code) && code.startsWith(country))) {
      throw new Problem(inputs.region_code, "Write the region's code after its country's, such as US-CA.");
    }
    const parts = { city: typed(inputs.city), region: typed(inputs.region), region_code: code, country };
    return locations.length ? { location: locations[0], locations, ...parts } : {};
  },
};

const occupationEntry = (code) => `${code} ${schema.occupations[code]}`;
const OCCUPATION_FORM = {
  inputs: ({ occupation }) => [
    captioned(
      "Its ISCO-08 name or code",
      input("text", occupation && occupationEntry(occupation), { list: "codes" }),
    ),
    el(
      "datalist",
      { id: "codes" },
      Object.keys(schema.occupations)
        .sort()
        .map((code) => el("option", {}, occupationEntry(code))),
    ),
  ],
  read({ text }) {
    if (!typed(text)) return {};
    const words = folded(typed(text));
    const codes = Object.keys(schema.occupations);
    const named = codes.find((code) => words === code || words === folded(schema.occupations[code]));
    const fitting = named ? [named] : codes.filter((code) => folded(occupationEntry(code)).includes(words));
    if (fitting.length !== 1)
      throw new Problem(text, "Choose one of the occupations that appear as you type.");
    return { occupation: fitting[0] };
  },
};

/** The form of a field that is just its type and its choices. */
function plainForm(field) {
  const { type, choices } = FIELDS[field];
  const name = field.split("_").at(-1);
  const form = (draw, read) => ({
    inputs: (record) => [draw(record[field])],
    read: (inputs) => ({ [field]: read(inputs[0], inputs) }),
  });
  const caption = (control) => captioned(nameOf(field), control);
  if (type === "list" && choices.length) {
    return form(
      (chosen) => choices.map((choice) => checkbox(name, choice, chosen.includes(choice), nameOf(choice))),
      (first, all) => [...all].filter((box) => box.checked).map((box) => box.value),
    );
  }
  if (type === "list") {
    return form(
      (items) =>
        captioned("One to a line", el("textarea", { name: "text", rows: 10, dir: "auto" }, items.join("\n"))),
      (area) => itemsIn(area.value, "\n"),
    );
  }
  if (choices.length) return form((chosen) => caption(select(field, choices, chosen)), typed);
  if (type === "boolean")
    return form(
      (isSo) => checkbox(name, "yes", isSo, nameOf(field)),
      (box) => box.checked,
    );
  if (type === "date") return form((day) => caption(input("iso", day, DAYS)), typedDay);
  if (type === "number") return form((number) => caption(numberInput(name, number)), typedQuantity);
  return field === "country"
    ? form((code) => caption(input("text", code)), typedCountry)
    : form(wordsInput, typed);
}

function typedQuantity(control) {
  const number = typedNumber(control);
  if (control.name === "years" && number > MOST_YEARS)
    throw new Problem(control, `Give at most ${MOST_YEARS} years.`);
  return number;
}

const OWN_FORMS = {
  location: LOCATION_FORM,
  salary: SALARY_FORM,
  post_date: POST_DATE_FORM,
  occupation: OCCUPATION_FORM,
};
const formOf = (field) => OWN_FORMS[field] ?? plainForm(field);
