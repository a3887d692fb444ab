import { element } from './dom.js';

/** A banner for a text or an Error. Its kind is error, warning or note. */
export function banner(message, kind = 'error') {
  const node = element(
    'div',
    { class: `banner ${kind}`, role: kind === 'error' ? 'alert' : 'status' },
    element('span', { class: 'sign', 'aria-hidden': 'true' }, kind === 'note' ? 'i' : '!'),
    element('p', {}, message?.message ?? String(message)),
    element('button', { type: 'button', class: 'quiet', 'aria-label': 'Dismiss', onclick: () => node.remove() }, '×'),
  );
  return node;
}
