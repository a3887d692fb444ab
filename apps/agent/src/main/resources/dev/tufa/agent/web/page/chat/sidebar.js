// The list of conversations.
import { element, fill } from '../dom.js';
import { deletion } from './deletion.js';
import { icon } from './icons.js';

const ACTIVITIES = { RUNNING: 'Answering', WAITING: 'Needs your approval' };
const PAGE = 100;

/** `onDelete(id)` is null if the server deletes nothing. */
export function sidebar(onMemories, onDelete) {
  const removal = element('div', { class: 'removal' });
  const list = element('nav', { class: 'conversations', 'aria-label': 'Conversations' });
  let [most, drawn, offered] = [PAGE, '', ''];

  function offerDeletion(id) {
    if (id !== offered) fill(removal, id ? deletion('Delete this conversation', () => onDelete(id)) : null);
    offered = id;
  }

  function show(conversations, current) {
    offerDeletion(onDelete && conversations.some(({ id, activity }) => id === current && activity === 'IDLE') ? current : '');
    const items = conversations.slice(0, most).map(({ id, title, updated, activity }) => [id, title, activity, ACTIVITIES[activity] ?? when(updated)]);
    // Drawn only on a change, which would lose the focus.
    const now = JSON.stringify([items, current]);
    if (now === drawn) return;
    drawn = now;
    const more = () => {
      most += PAGE;
      show(conversations, current);
    };
    fill(
      list,
      items.map(([id, title, activity, note]) => element(
        'a',
        { href: `#chat/${encodeURIComponent(id)}`, title, 'aria-current': id === current && 'page', 'data-activity': activity },
        element('span', {}, title),
        element('small', {}, note),
      )),
      !items.length && element('p', { class: 'muted' }, 'Your conversations will be listed here.'),
      conversations.length > most && element('button', { type: 'button', class: 'quiet', onclick: more }, 'Show older'),
    );
  }

  return {
    node: element(
      'aside',
      {},
      element('button', { type: 'button', onclick: () => location.assign('#chat/new') }, icon('plus'), 'New conversation'),
      list,
      removal,
      element('button', { type: 'button', class: 'quiet', onclick: onMemories }, icon('remember'), 'Memories'),
    ),
    show,
  };
}

/** The time if it is today, and else the day. */
export function when(instant) {
  const time = new Date(instant);
  return time.toLocaleString([], time.toDateString() === new Date().toDateString() ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}
