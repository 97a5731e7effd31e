// The parts of a place that a reviewer gives. The table of places is too large to travel in a report, so
// they come from the places that were read in it; failing that they are a guess, which the editor shows.

const PLACE_PARTS = ["city", "region", "region_code", "country"];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const COUNTRIES_BY_NAME = new Map([
  ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
    .filter((code) => COUNTRY_NAMES.of(code))
    .map((code) => [folded(countryName(code)), new Intl.Locale(`und-${code}`).region]),
  ...Object.entries({ uk: "GB", us: "US", usa: "US" }),
]);

/** The code of a country that is given by its name or its code. */
function countryCode(text) {
  const code = text.toUpperCase();
  return (
    COUNTRIES_BY_NAME.get(folded(text)) ?? ([...COUNTRIES_BY_NAME.values()].includes(code) ? code : null)
  );
}

/** A place that was read in this report, on the open page if it can be, whose `key` is this text. */
function knownPlace(key, text, detail, test = () => true) {
  const places = [
    ...(detail.offers.location ?? []).map((offer) => offer.values),
    ...pages.map((page) => page.record),
  ];
  return places.find((place) => place[key] && folded(place[key]) === folded(text) && test(place));
}

/** "Town, region, country", with any of them left out. */
function guessedPlace(text, detail) {
  const parts = text.split(",").map((part) => part.trim());
  const country = COUNTRIES_BY_NAME.get(folded(parts.at(-1)));
  const names = parts.slice(0, country ? -1 : undefined);
  const [city, region] = names.filter((name) => name && !FIELDS.work_mode.choices.includes(folded(name)));
  const isThere = (place) => !country || place.country === country;
  const kin = region
    ? knownPlace("region", region, detail, isThere)
    : city && knownPlace("city", city, detail, isThere);
  return { city, region, region_code: kin?.region_code, country: country ?? kin?.country };
}

/** The record's keys for these places. "Remote" says nothing against the job's country, so gives none. */
function placeValues(locations, detail) {
  const [location = null] = locations;
  const place = location ? (knownPlace("location", location, detail) ?? guessedPlace(location, detail)) : {};
  const { country, ...parts } = objectOf(PLACE_PARTS, (part) => place[part] ?? null);
  const isSomewhere = parts.city || parts.region || (country && guessedPlace(location, detail).country);
  return { location, locations, ...parts, ...(isSomewhere && { country }) };
}
