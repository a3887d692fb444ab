// The list of conversations.
import { element, fill } from '../dom.js';
import { icon } from './icons.js';

const ACTIVITIES = { RUNNING: 'Answering', WAITING: 'Needs your approval' };
const PAGE = 100;

export function sidebar(onMemories) {
  const list = element('nav', { class: 'conversations', 'aria-label': 'Conversations' });
  let [most, drawn] = [PAGE, ''];

  function show(conversations, current) {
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
