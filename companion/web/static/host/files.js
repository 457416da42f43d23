// The host's section for word lists, and for the other files that the games read.

import { h, submitted } from "../kit/dom.js";
import { caseless, say } from "../kit/words.js";
import {
  answers,
  call,
  dismissing,
  filePicker,
  MULTIPLE_CHOICES,
  outcome,
  report,
  section,
} from "./api.js";

const LARGEST = 1 << 20;
const LONGEST_NAME = 30;

/** The stored file whose name the server would give this one too. @param {FileKind} kind @param {string} name */
function namesake({ names, noun }, name) {
  const words = caseless(name.replace(/\.[^.]*$/, "")).match(/[\p{L}\p{N}_]+/gu);
  const stem = words?.join("-").slice(0, LONGEST_NAME) ?? caseless(noun);
  return names.find((each) => caseless(each) === stem);
}

/** Whether the file is there, and no setting has another in its place.
 * @param {You} you @param {string} folder @param {string} name */
function isChosen({ files, settings }, folder, name) {
  const kind = files.find((each) => each.folder === folder);
  const stored = kind && namesake(kind, name);
  const offering = settings.filter(({ names }) => names.some(([value]) => value === stored));
  return stored && (!offering.length || offering.some(({ value }) => value === stored));
}

/** @param {Context} context @param {string} control the name of its outcome
 * @param {FileKind} kind @param {string} name @param {Blob} body @param {() => void} [saved] */
function upload(context, control, kind, name, body, saved) {
  const [folder, known] = [kind.folder, namesake(kind, name)];
  if (known && !confirm(say("Replace {name}?", { name: known }))) return;
  if (body.size > LARGEST) {
    const text = say("That is too large. The limit is {n} MB.", { n: 1 });
    report(context, control, text, { failed: true });
    return;
  }
  const url = `/api/files/${folder}?name=${encodeURIComponent(name)}${known ? "&replace" : ""}`;

  /** Where the file can be read in several ways, the server asks, and it is sent once more. */
  async function send(choice = "") {
    const response = await call(context, control, url + choice, { method: "PUT", body });
    if (response?.status === MULTIPLE_CHOICES) {
      /** @type {{ question: string, choices: string[] }} */
      const { question, choices } = await response.json();
      const buttons = choices.map((label, at) =>
        h("button.quiet", { type: "button", onclick: () => send(`&choice=${at}`) }, label),
      );
      report(context, control, question, { answers: h("div.field", {}, buttons) });
    } else if (response) {
      const text = `${say("Saved and chosen.")}\n${await response.text()}`;
      report(context, control, text, { applies: ({ you }) => isChosen(you, folder, name) });
      saved?.();
    }
  }
  send();
}

/** @param {Context} context @param {FileKind} kind @param {string} name */
function stored(context, { folder }, name) {
  const control = `remove ${folder}/${name}`;
  function remove() {
    const url = `/api/files/${folder}?name=${encodeURIComponent(name)}`;
    if (confirm(say("Remove {name}?", { name }))) call(context, control, url, { method: "DELETE" });
  }
  return h(
    "li",
    { key: name },
    h("span.name", {}, name),
    h("button.quiet.small", { onclick: remove }, say("Remove")),
    outcome(control),
  );
}

/** @param {Context} context @param {FileKind} kind */
export function files(context, kind) {
  const { folder, noun, suffixes, names } = kind;
  const [picked, pasted] = [`upload ${folder}`, `paste ${folder}`];
  const paste = submitted(({ name, text }, form) => {
    const file = `${name || noun}${suffixes[suffixes.length - 1]}`;
    upload(context, pasted, kind, file, new Blob([`\ufeff${text}`]), () => form.reset());
  });
  return section(
    folder,
    kind.heading,
    names.length > 0 &&
      h(
        "ul.rows",
        {},
        names.map((name) => stored(context, kind, name)),
      ),
    filePicker(say("Upload a file"), (file) => upload(context, picked, kind, file.name, file)),
    outcome(picked),
    answers(picked),
    h(
      "form",
      { key: "paste", onsubmit: paste, oninput: dismissing(context, pasted) },
      h(
        "label.field",
        {},
        say("Or paste its text"),
        h("textarea", { name: "text", rows: 4, required: true }),
      ),
      h(
        "label.field",
        {},
        say("A name for it"),
        h("input", { name: "name", maxlength: LONGEST_NAME }),
      ),
      h("button", {}, say("Save")),
      outcome(pasted),
      answers(pasted),
    ),
  );
}
