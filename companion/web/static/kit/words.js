// The pages' words, in the language that the box is set to.

/** @type {Record<string, string>} */
const german = Object.create(null); // or "constructor" would be a known text

/** @param {string} url */
export async function learn(url) {
  Object.assign(german, await (await fetch(url)).json());
}

/** For a text that comes from the server. @param {string} text */
export function translated(text) {
  return (document.documentElement.lang === "de" && german[text]) || text;
}

/** Give it a literal, which a test looks for in de.json.
 * @param {string} text @param {Record<string, string | number>} values */
export function say(text, values = {}) {
  return translated(text).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} value @param {number} digits */
export function number(value, digits = 2) {
  return value.toLocaleString(document.documentElement.lang, { maximumFractionDigits: digits });
}

/** Such as 0:05, 1:02:03 or -0:12. @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.floor(Math.abs(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  const text = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
  return seconds <= -1 ? `-${text}` : text;
}

/** @param {string[]} names */
export function listed(names) {
  return names.length < 2
    ? names.join("")
    : say("{first} and {last}", {
        first: names.slice(0, -1).join(", "),
        last: names[names.length - 1] ?? "",
      });
}

/** Equal for texts that the box takes for one, such as "Grüße" and "GRÜSSE". @param {string} text */
export function caseless(text) {
  return text.toLowerCase().toUpperCase();
}

/** Equal for names that differ only in case, spacing or Unicode form. @param {string} name */
export function nameKey(name) {
  return caseless(name.normalize().trim().replace(/\s+/g, " "));
}
