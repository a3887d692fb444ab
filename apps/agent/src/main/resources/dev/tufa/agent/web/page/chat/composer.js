// The box for a question, with the approval mode and Stop.
import { count, element } from '../dom.js';

const MODES = [['changes', 'Ask before changes'], ['always', 'Ask before every call'], ['never', 'Run everything']];
const READ_ONLY_MODES = [['changes', 'Run queries without asking'], MODES[1]];

/** `onAsk(question, approval)` resolves to whether the server took it. If not, the text stays. */
export function composer({ obstacle, readOnly }, onAsk, onStop) {
  const area = element('textarea', {
    id: 'question',
    rows: 2,
    'aria-label': 'Question',
    placeholder: obstacle ? 'The chat needs another model' : 'Ask about your data in plain words',
    disabled: Boolean(obstacle),
    oninput: refresh,
    onkeydown(event) {
      if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) {
        event.preventDefault();
        ask();
      }
    },
  });
  const modes = readOnly ? READ_ONLY_MODES : MODES;
  const mode = element('select', { id: 'approval', 'aria-label': 'Approval mode', onchange: refresh }, modes.map(([value, label]) => element('option', { value }, label)));
  const hint = element('span', { class: 'hint' });
  const tally = element('span', { class: 'spent' });
  const send = element('button', { type: 'button', class: 'primary', onclick: ask }, 'Ask');
  const stop = element('button', { type: 'button', class: 'danger', onclick: (event) => event.detail > 1 || onStop() }, 'Stop');
  const drafts = new Map();
  let [shown, busy, waiting, sending, bills] = [null, false, false, false, []];

  function refresh() {
    send.disabled = sending || !area.value.trim();
    [send.hidden, stop.hidden, mode.disabled] = [busy, !busy, busy || Boolean(obstacle)];
    hint.textContent = busy && waiting ? 'A call above needs your approval.' : mode.value === 'never' ? 'Changes will be made without asking you.' : '';
    tally.textContent = busy ? soFar(bills) : '';
  }

  async function ask() {
    if (busy || send.disabled) return;
    const [question, from] = [area.value, shown];
    sending = true;
    refresh();
    if (await onAsk(question.trim(), mode.value)) {
      if (drafts.get(from) === question) drafts.delete(from);
      if (area.value === question) area.value = '';
    }
    sending = false;
    refresh();
  }

  refresh();
  return {
    node: element(
      'div',
      { class: 'composer' },
      element('div', { class: 'card' }, area, element('div', { class: 'controls' }, mode, hint, tally, send, stop)),
      element('p', { class: 'small-print' }, readOnly || 'The model sees your questions and samples of your data, and can be wrong. Check the SQL under its answer.'),
    ),
    /** Each conversation has its own draft, and starts from the default mode. */
    turnTo(conversation) {
      drafts.set(shown, area.value);
      [shown, busy, mode.value, area.value] = [conversation, false, 'changes', drafts.get(conversation) ?? ''];
      refresh();
      area.focus();
    },
    /** Goes on in the mode of the conversation's last question, if this server has it. */
    update({ status, events }) {
      const last = events.findLast(({ kind }) => kind === 'asked')?.approval;
      if (modes.some(([value]) => value === last)) mode.value = last;
      for (const event of events) {
        bills = event.kind === 'asked' ? [] : bills.concat(event.bill ?? event.outcome?.bill ?? []);
      }
      waiting = status === 'WAITING';
      busy = waiting || status === 'RUNNING';
      refresh();
    },
    suggest(question) {
      area.value = question;
      refresh();
      area.focus();
    },
  };
}

function soFar(bills) {
  const [tokens, dollars] = ['tokens', 'dollars'].map((name) => bills.reduce((sum, bill) => sum + bill[name], 0));
  const assumed = bills.some((bill) => bill.assumed) ? ' at an assumed price' : '';
  const price = dollars > 0 ? ` · $${dollars.toFixed(dollars < 0.01 ? 4 : 2)}${assumed}` : '';
  return tokens ? `Finished steps: ${count(tokens, 'token')}${price}` : '';
}
