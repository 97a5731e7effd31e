// Building elements. Strings only ever become text nodes and attribute values, never markup.

const byId = (id) => document.getElementById(id);

/** An element. An attribute named "on..." is a listener; unset attributes and children are left out. */
function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  const isSet = (value) => value !== false && value !== null && value !== undefined;
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isSet(value)) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(isSet));
  return element;
}

const button = (attributes, ...children) => el("button", { type: "button", ...attributes }, ...children);

/** Replace an element's children. Focus passes to the control with the same `data-key`, else to its heir. */
function refill(element, children) {
  const controls = () => [...element.querySelectorAll("[data-key]")];
  const focused = document.activeElement;
  const place = element.contains(focused) ? controls().indexOf(focused) : -1;
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
  if (place < 0) return;
  const twin = controls().find((control) => control.dataset.key === focused.dataset.key);
  const inSight = controls().filter((control, at) => at <= place && control.checkVisibility?.() !== false);
  (twin ?? inSight.at(-1))?.focus({ preventScroll: Boolean(twin) });
}

function meter(share) {
  const bar = el("span");
  bar.style.setProperty("--share", share);
  return el("span", { class: "meter", "aria-hidden": "true" }, bar);
}

/** Only all is 100%, and only none 0%. */
const percent = (share) => `${share % 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : share * 100}%`;
const numeral = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${numeral(number)} ${noun}${number === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const objectOf = (keys, valueOf) => Object.fromEntries(keys.map((key) => [key, valueOf(key)]));

const BLOB_LIFE_MILLISECONDS = 60_000;

function download(name, lines) {
  const address = URL.createObjectURL(new Blob(lines, { type: "application/octet-stream" }));
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), BLOB_LIFE_MILLISECONDS);
}

const TOAST_MILLISECONDS = 8000;
let toastTimer;

/** Say something in passing, on the screen and to screen readers. */
function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MILLISECONDS);
}

/** Say something that stays until it is taken back with "". */
function warn(message) {
  byId("warning").hidden = !message;
  byId("warning").textContent = message;
}
