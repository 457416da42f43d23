// Fail if a page's script has syntax, or uses a part of the DOM, that the oldest browsers lack.
// TypeScript says what each name refers to, and MDN's data says since when browsers have had it.
// The language's own library is held by `lib` in tsconfig.json, and the CSS by stylelint.

import { createRequire } from "node:module";
import { relative } from "node:path";
import { parse } from "acorn";
import {
  isBindingElement,
  isIdentifier,
  isNewExpression,
  isTypeReferenceNode,
} from "typescript/ast";
import { API } from "typescript/sync";

const { api: DOM } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { chrome: 80, safari_ios: 15 }; // as `browserslist` in package.json
const BEHIND_A_GUARD = ["WakeLock", "WakeLockSentinel"]; // only `navigator.wakeLock?.` leads there

/** Chromium 80 reads ES2020, and so does iOS 15 but for a lookbehind in a regular expression. */
function syntaxFaults({ fileName, text }) {
  const faults = [];
  function onToken({ start, value }) {
    if (/\(\?<[=!]/.test(value?.pattern)) faults.push([start, "iOS 15 has no lookbehind"]);
  }
  const isForAll = fileName.endsWith("/too-old.js");
  const edition = isForAll ? { ecmaVersion: 5 } : { ecmaVersion: 2020, sourceType: "module" };
  try {
    parse(text, { ...edition, onToken });
  } catch (error) {
    faults.push([error.pos, `this syntax is newer than ES${edition.ecmaVersion}`]);
  }
  return faults;
}

function symbolOf(node, checker) {
  const { parent } = node;
  if (!isBindingElement(parent) || node !== (parent.propertyName ?? parent.name)) {
    return checker.getSymbolAtLocation(node);
  }
  return checker.getPropertyOfType(checker.getTypeAtLocation(parent.parent), node.text);
}

/** MDN's entry for a name. For a mixin's member, only its link says under which interface. */
function featureOf(node, checker) {
  const symbol = symbolOf(node, checker);
  if (!symbol?.declarations.some(({ path }) => path.includes("/lib.dom."))) return undefined;
  const [name, owner] = [symbol.name, symbol.getParent()?.name];
  if (BEHIND_A_GUARD.includes(owner)) return undefined;
  const construction = isNewExpression(node.parent) ? DOM[name]?.[name] : undefined;
  if (!owner) return construction ?? DOM[name] ?? DOM.Window[name];
  const link = /Web\/API\/(\w+)\/(\w+)/.exec(symbol.getDocumentationComment(checker));
  return DOM[owner]?.[name] ?? DOM[link?.[1]]?.[link?.[2]];
}

function isSupported(feature, browser) {
  return [feature.__compat.support[browser]].flat().some((each) => {
    const since = Number.parseFloat(String(each.version_added).replace("≤", ""));
    const until = Number.parseFloat(each.version_removed ?? "Infinity");
    const isPlain = !each.prefix && !each.alternative_name && !each.flags;
    return isPlain && since <= OLDEST[browser] && OLDEST[browser] < until;
  });
}

/** A name before `?.`, as in `navigator.vibrate?.()`, may be missing. */
function domFaults(file, checker) {
  const faults = [];
  function visit(node) {
    if (isTypeReferenceNode(node)) return; // in a comment
    const isAsked = isIdentifier(node) && !/^\s*\?\./.test(file.text.slice(node.end));
    const feature = isAsked && featureOf(node, checker);
    for (const [browser, version] of feature ? Object.entries(OLDEST) : []) {
      if (!isSupported(feature, browser)) {
        faults.push([node.end, `${browser} ${version} has no ${node.text}`]);
      }
    }
    node.forEachChild(visit);
  }
  visit(file);
  return faults;
}

const compiler = new API({ cwd: process.cwd() });
const [project] = compiler.createSnapshot({ openProjects: ["tsconfig.json"] }).getProjects();
for (const name of project.program.getSourceFileNames().filter((each) => each.endsWith(".js"))) {
  const file = project.program.getSourceFile(name);
  for (const [at, fault] of [...syntaxFaults(file), ...domFaults(file, project.checker)]) {
    console.error(`${relative(".", name)}:${file.text.slice(0, at).split("\n").length}: ${fault}`);
    process.exitCode = 1;
  }
}
compiler.close();
