// Makes elements. Text only ever goes in as text, so no name or remark can become markup.

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {string} colour
 * @param {T} element
 */
export function coloured(colour, element) {
  element.style.setProperty("--colour", `var(--${colour})`);
  element.style.setProperty("--contrast", `var(--on-${colour}, var(--on-colour))`);
  element.style.setProperty("--outline", `var(--around-${colour})`);
  return element;
}

/**
 * A picture of one cell, to stand in a line of text.
 * @param {SVGElement[]} shapes
 */
export function swatch(shapes) {
  return svg("svg", { class: "swatch", viewBox: "0 0 1 1", "aria-hidden": "true" }, shapes);
}
