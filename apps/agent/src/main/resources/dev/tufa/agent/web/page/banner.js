import { element } from './dom.js';

/** A banner for a text or an Error. Its kind is error, warning or note. */
export function banner(message, kind = 'error') {
  // An error in SQL ends with the line and a pointer, which line up only in a fixed-width font.
  const [words, place] = (message?.message ?? String(message)).split(/\n(?=.*\n *\^+\s*$)/);
  const node = element(
    'div',
    { class: `banner ${kind}`, role: kind === 'error' ? 'alert' : 'status' },
    element('span', { class: 'sign', 'aria-hidden': 'true' }, kind === 'note' ? 'i' : '!'),
    element('p', {}, words, place && element('code', {}, place)),
    element('button', { type: 'button', class: 'quiet', 'aria-label': 'Dismiss', onclick: () => node.remove() }, '×'),
  );
  return node;
}
