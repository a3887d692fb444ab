// A Delete button that asks again.
import { element, fill } from '../dom.js';

export function deletion(label, onDelete) {
  const buttons = element('span', { class: 'buttons' });
  const button = (words, look, onclick) => element('button', { type: 'button', class: look, onclick }, words);
  const offer = () => fill(buttons, button(label, 'quiet', confirm));
  // The second half of a double click may land on this button, and must delete nothing.
  const erase = (event) => event.detail > 1 || onDelete();
  const confirm = () => fill(buttons, button('Delete for good', 'danger', erase), button('Keep', null, offer)).lastChild.focus();
  return offer();
}
