// Lists and deletes what the agent remembers.
import { get, post } from '../api.js';
import { banner } from '../banner.js';
import { element, fill } from '../dom.js';
import { code } from './code.js';
import { deletion } from './deletion.js';
import { when } from './sidebar.js';

export function memories(readOnly) {
  const [trouble, list] = [element('div'), element('ul')];
  const node = element(
    'dialog',
    { class: 'memories card', 'aria-label': 'Memories' },
    element('header', {}, element('h2', {}, 'Memories'), element('button', { type: 'button', onclick: () => node.close() }, 'Close')),
    element('p', { class: 'muted' }, 'Definitions, quirks and queries that the agent recalls when a question is about them. ', readOnly),
    trouble,
    list,
  );

  async function show(request) {
    try {
      const all = await request;
      fill(trouble);
      fill(list, all.length ? all.reverse().map(item) : element('li', { class: 'empty' }, 'Nothing is remembered yet.'));
    } catch (failure) {
      fill(trouble, banner(failure));
    }
  }

  function item({ id, kind, text, sql, time }) {
    const buttons = !readOnly && deletion('Delete', () => show(post('/api/chat/forget', { id })));
    return element(
      'li',
      {},
      element('header', {}, element('span', { class: 'chip' }, kind), element('small', { class: 'muted' }, when(time)), buttons),
      element('p', {}, text),
      sql ? code(sql) : null,
    );
  }

  return {
    node,
    open() {
      node.showModal();
      show(get('/api/chat/memories'));
    },
  };
}
