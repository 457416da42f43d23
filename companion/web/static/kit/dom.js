// Describe a page as plain values, and bring the document in line with them. Text stays text.

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Drawn>} */
const drawnAs = new WeakMap();

/** @param {Child[]} children @returns {(Drawn | string)[]} */
function flattened(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flattened(child);
    if (child === null || child === undefined || child === false) return ""; // it keeps its place
    return typeof child === "object" ? child : String(child);
  });
}

/**
 * An element, such as h("p.note", { id: "a" }, "text"). One whose `key` changes is made anew,
 * and one with a `key` is kept wherever it moves among its siblings.
 * @param {string} selector @param {Props} props @param {Child[]} children @returns {Drawn}
 */
export function h(selector, props = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const named = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: named || null }, children: flattened(children) };
}

/** @param {HTMLElement | SVGElement} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
  if (name === "style") {
    element.removeAttribute("style");
    for (const [key, each] of Object.entries(value ?? {})) element.style.setProperty(key, each);
  } else if (name.startsWith("on") || name === "value" || name === "checked") {
    Reflect.set(element, name, value ?? (name === "value" ? "" : null));
  } else if (value === null || value === undefined || value === false) {
    element.removeAttribute(name);
  } else if (name !== "key") {
    element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** What tells an element from its siblings. A choice or a tick belongs to its value.
 * @param {Drawn | string | undefined} drawn */
function keyOf(drawn) {
  if (typeof drawn !== "object") return undefined;
  const { key, type, value } = drawn.props;
  if (drawn.tag === "option") return key ?? value ?? drawn.children.join("");
  return key ?? (type === "checkbox" || type === "radio" ? value : undefined);
}

/** @param {HTMLSelectElement} select */
function presetOf(select) {
  return [...select.options].find((option) => option.defaultSelected)?.value;
}

/** A browser would put the first option in the place of a choice that has gone. This leaves none.
 * @param {HTMLSelectElement} select @param {Child} options */
function patchOptions(select, options) {
  const [isNew, preset, chosen] = [!select.length, presetOf(select), select.selectedOptions[0]];
  patch(select, options);
  const presetAnew = ![undefined, preset].includes(presetOf(select));
  if (isNew || presetAnew || select.multiple) return;
  const at = [...select.options].findIndex((option) => option.value === chosen?.value);
  if (select.selectedIndex !== at) select.selectedIndex = at;
}

/** Only what has changed is touched, so half-typed text and the focus survive.
 * @param {HTMLElement | SVGElement} element @param {Drawn} drawn */
function update(element, drawn) {
  const before = drawnAs.get(element)?.props ?? {};
  if (element instanceof HTMLSelectElement) patchOptions(element, drawn.children);
  else patch(element, drawn.children);
  for (const name of new Set([...Object.keys(before), ...Object.keys(drawn.props)])) {
    const [was, value] = [before[name], drawn.props[name]];
    const same = name === "style" ? JSON.stringify(was) === JSON.stringify(value) : was === value;
    const strayed =
      drawn.tag === "select" && name === "value" && Reflect.get(element, name) !== value;
    if (!same || strayed) setProp(element, name, value);
  }
  drawnAs.set(element, drawn);
}

/** @param {Element} parent @param {Node | undefined} node @param {Drawn | string} drawn */
function nodeFor(parent, node, drawn) {
  if (typeof drawn === "string") {
    if (!(node instanceof Text)) return new Text(drawn);
    if (node.data !== drawn) node.data = drawn;
    return node;
  }
  const was = node && drawnAs.get(node);
  const kept = was?.tag === drawn.tag && keyOf(was) === keyOf(drawn);
  const space = drawn.tag === "svg" ? SVG : parent.namespaceURI;
  const element = kept ? node : document.createElementNS(space, drawn.tag);
  update(/** @type {HTMLElement} */ (element), drawn);
  return /** @type {Node} */ (element);
}

/** @param {Element} parent @param {Child} children */
export function patch(parent, children) {
  const before = [...parent.childNodes];
  const keys = before.map((node) => keyOf(drawnAs.get(node)));
  const unused = new Set(before);
  const nodes = flattened([children]).map((drawn, at) => {
    const key = keyOf(drawn);
    const old = before[key === undefined || keys[at] === key ? at : keys.indexOf(key)];
    const free = old && unused.has(old) && keyOf(drawnAs.get(old)) === key;
    const node = nodeFor(parent, free ? old : undefined, drawn);
    if (node === old) unused.delete(old);
    return node;
  });
  // These go first, so that the rest need not move past them, which would cost one its focus.
  for (const node of unused) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** A form's handler that is given its fields, and keeps the page from loading again.
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} take */
export function submitted(take) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    take(Object.fromEntries([...new FormData(form)].map(([k, v]) => [k, String(v)])), form);
  };
}

/** A clicked button that kept the focus would take the next Enter. @param {Event} event */
export function dropFocus(event) {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
