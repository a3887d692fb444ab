// One conversation, drawn from its events. A reload draws the same from the same events.
import { element, fill } from '../dom.js';
import { answer, failure, notice } from './ending.js';
import { icon } from './icons.js';
import { prose } from './prose.js';
import { step } from './step.js';

/** `act(route, body)` posts to this conversation, and resolves to whether the server took it. */
export function thread(act) {
  const log = element('div', { class: 'log' });
  const [words, state] = [element('div', { class: 'words' }), element('div', { class: 'state' })];
  const node = element('div', { class: 'thread' }, log, words, state);
  const steps = new Map();
  const kept = new Map();
  let [asked, current, said, drawn] = [null, null, '', ''];

  function stepOf({ call, tool }) {
    if (!steps.has(call)) {
      steps.set(call, step(tool, (approved, reason) => act('decide', { call, approved, reason }), kept));
      log.append(steps.get(call).node);
    }
    current = steps.get(call);
    return current;
  }

  function end(ending) {
    steps.forEach((each) => each.fold());
    steps.clear();
    current = null;
    log.append(ending);
  }

  const draw = {
    asked(event) {
      asked = event;
      log.append(element('h2', { class: 'asked' }, event.question));
    },
    recalled({ memories }) {
      const title = `Recalled ${memories.length === 1 ? '1 memory' : `${memories.length} memories`}`;
      if (memories.length) log.append(remark(title, element('ul', {}, memories.map(({ text }) => element('li', {}, text)))));
    },
    turn({ text, calls, cutOff }) {
      // A turn without calls comes again as the answer.
      if (text.trim() && (calls.length || cutOff)) log.append(prose(text));
      if (cutOff) log.append(element('p', { class: 'muted' }, 'The model’s reply was cut off.'));
    },
    held: (event) => stepOf(event).held(event),
    decided: (event) => stepOf(event).decided(event),
    started: (event) => stepOf(event).started(event),
    result(event) {
      const { preview, sql } = event.outcome;
      if (preview?.table) kept.set(preview.table, sql);
      stepOf(event).result(event);
    },
    compacted: ({ summary }) => log.append(remark('Earlier turns were summarised for the model', prose(summary))),
    answered: (event) => end(answer(event, asked.sqlOnly, kept)),
    failed: (event) => end(failure(event)),
  };

  function describe({ status, fault, version }, thinking) {
    if (status === 'INTERRUPTED') {
      const button = (label, route, kind) => element('button', { type: 'button', class: kind, onclick: () => act(route) }, label);
      const message = fault || 'Tufa ended while it was answering. The steps so far are kept.';
      return notice('warning', 'This question was interrupted', message, button('Resume', 'resume', 'primary'), button('Give up', 'stop'));
    }
    const doing = version === 0 ? 'Another process is answering' : thinking && 'Thinking';
    return status === 'RUNNING' && doing && element('p', { class: 'thinking', role: 'status' }, element('i'), element('i'), element('i'), doing);
  }

  return {
    node,
    update(update) {
      update.events.forEach((event) => draw[event.kind]?.(event));
      node.dataset.status = update.status;
      current?.progress(update.progress);
      if (update.words !== said) fill(words, (said = update.words) ? prose(said) : null);
      const thinking = !said && current?.node.dataset.state !== 'running';
      // Drawn only on a change, so that a button is not replaced under the pointer.
      const now = [update.status, update.fault, update.version === 0, thinking].join();
      if (now !== drawn) fill(state, describe(update, thinking));
      drawn = now;
    },
  };
}

function remark(title, content) {
  return element('details', { class: 'remark' }, element('summary', {}, icon('remember'), title), content);
}
