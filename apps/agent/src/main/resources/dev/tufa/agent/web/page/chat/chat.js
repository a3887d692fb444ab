// The chat. The address names the conversation that is shown, so a reload comes back to it.
import { get, post } from '../api.js';
import { banner } from '../banner.js';
import { element, fill } from '../dom.js';
import { composer } from './composer.js';
import { notice } from './ending.js';
import { follow } from './follow.js';
import { memories } from './memories.js';
import { sidebar } from './sidebar.js';
import { thread } from './thread.js';
import { hindrance, welcome } from './welcome.js';

const LIST_PERIOD = 3000;
const LOST = 'Check that tufa serve is still running. This page keeps trying, and will catch up.';
const NEAR_THE_END = 80;

export async function mount(view) {
  const about = await get('/api/chat/about');
  const panel = memories(about.readOnly);
  const side = sidebar(panel.open, about.readOnly ? null : remove);
  const box = composer(about, ask, () => act('stop'));
  const [scroller, alerts, complaint, connection, model] = ['scroller', 'alerts', '', '', ''].map((name) => element('div', { class: name }));
  let [id, follower, listed, listing] = [null, null, [], false];

  function route() {
    const named = /^#chat(?:\/([\w-]*))?/.exec(location.hash);
    if (!named) return;
    // The link at the top names none, and returns to the one that was shown.
    const wanted = named[1] === 'new' ? '' : named[1] || id || '';
    history.replaceState(null, '', `#chat/${wanted || 'new'}`);
    if (wanted !== id) turnTo(wanted);
  }

  function turnTo(conversation) {
    id = conversation;
    follower?.close();
    follower = null;
    fill(complaint);
    fill(model, id && about.obstacle ? hindrance(about.obstacle) : null);
    box.turnTo(id);
    side.show(listed, id);
    if (!id) {
      fill(scroller, welcome(about.obstacle, box.suggest));
      return;
    }
    const shown = thread((name, body) => act(name, body, conversation));
    fill(scroller, shown.node);
    follower = follow(id, (update) => show(shown, update), complain);
  }

  function show(shown, update) {
    const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END;
    const before = shown.node.dataset.status;
    fill(connection);
    box.update(update);
    shown.update(update);
    if (atEnd || update.events.some(({ kind }) => kind === 'asked')) scroller.scrollTop = scroller.scrollHeight;
    if (update.status !== before) list();
  }

  function complain(failure) {
    if (failure.state) {
      fill(complaint, banner(failure));
    } else if (!connection.hasChildNodes()) {
      fill(connection, notice('error', 'The connection is lost', failure.cause ? LOST : failure.message));
    }
  }

  /** Resolves to the reply, or to null once a banner says why there is none. */
  async function send(name, body) {
    fill(complaint);
    try {
      return await post(`/api/chat/${name}`, body);
    } catch (failure) {
      fill(complaint, banner(failure));
      return null;
    } finally {
      follower?.wake();
    }
  }

  async function act(name, body, conversation = id) {
    return (await send(name, { ...body, conversation })) !== null;
  }

  async function ask(question, approval) {
    const from = id;
    const reply = await send('ask', { conversation: from, question, approval });
    if (reply && !from && !id) {
      if (!view.hidden) history.replaceState(null, '', `#chat/${reply.conversation}`);
      turnTo(reply.conversation);
    }
    return reply !== null;
  }

  async function remove(conversation) {
    if (!(await act('delete', {}, conversation))) return;
    listed = listed.filter((each) => each.id !== conversation);
    if (id !== conversation) return;
    if (!view.hidden) history.replaceState(null, '', '#chat/new');
    turnTo('');
  }

  /** Also finds what other tabs and processes have begun in the conversation that is shown. */
  async function list() {
    if (listing || view.hidden || document.hidden) return;
    const own = () => JSON.stringify(listed.find((each) => each.id === id));
    listing = true;
    try {
      const before = own();
      listed = await get('/api/chat/conversations');
      side.show(listed, id);
      if (own() !== before || connection.hasChildNodes()) follower?.wake();
      fill(connection);
    } catch (failure) {
      complain(failure);
    }
    listing = false;
  }

  view.append(side.node, element('div', { class: 'talk' }, scroller, fill(alerts, model, connection, complaint), box.node), panel.node);
  addEventListener('hashchange', route);
  document.addEventListener('visibilitychange', () => follower?.wake());
  setInterval(list, LIST_PERIOD);
  route();
  await list();
}
