// Builds elements. A child that is a string becomes a text node, so nothing is ever read as markup.

/**
 * An HTML element. An attribute such as `onclick` is a listener, `true` is an empty attribute, and
 * `false`, `null` and `undefined` leave an attribute or a child out. Arrays of children are flattened.
 */
export function element(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** An SVG element, made in the same way. */
export function shape(tag, attributes, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** Replaces an element's children, by the same rules. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(isGiven));
  return node;
}

/** A number with its noun, such as "1,200 rows". */
export function count(number, noun) {
  return `${number.toLocaleString('en-US')} ${noun}${number === 1 ? '' : 's'}`;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (isGiven(value) && name.startsWith('on')) {
      node.addEventListener(name.slice(2), value);
    } else if (isGiven(value)) {
      node.setAttribute(name, value === true ? '' : value);
    }
  }
  return fill(node, children);
}

function isGiven(value) {
  return value !== null && value !== undefined && value !== false;
}
