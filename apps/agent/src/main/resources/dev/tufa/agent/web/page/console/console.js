// The SQL console. A statement is priced first, and runs at once unless it is dear.
import { banner } from '../banner.js';
import { element, fill } from '../dom.js';
import { onHandover } from '../handover.js';
import { connection } from './connection.js';
import { editor } from './editor.js';
import { examples } from './examples.js';
import { output } from './output.js';
import { priceLine } from './plan.js';
import { closing, progressPanel } from './progress.js';
import { tableBrowser } from './tables.js';

const CANCELLED = '57014';
const MODEL_FAILURE = '38';

export async function mount(view) {
  const server = connection();
  const sql = editor({ onRun: () => start(true), onChange: forgetPrice });
  const tables = tableBrowser(server, sql.insertName);
  const button = (label, attributes) => element('button', { type: 'button', ...attributes }, label);
  const runButton = button('Run', { class: 'primary', title: 'Ctrl-Enter', onclick: () => start(true) });
  const priceButton = button('Price', { title: 'Plan it without asking the LLM', onclick: () => start(false) });
  const cancelButton = button('Cancel', { class: 'danger', hidden: true, onclick: cancel });
  const [price, question, status, changed, shown] = ['price', 'question', 'status', 'changed', 'shown'].map((name) => element('div', { class: name }));
  const starters = element('select', { 'aria-label': 'Add an example', hidden: true });
  let number = 0;
  let current = null;

  function forgetPrice() {
    fill(question);
    if (!current) fill(price, element('span', { class: 'hint' }, 'Ctrl-Enter prices and runs the statement under the cursor'));
  }

  function start(thenRun) {
    const text = sql.statement();
    if (!text) return fill(status, banner('Type a statement first, or pick an example.', 'note'));
    return busy(async () => {
      fill(price);
      const { plan, caution } = await follow('price', text, 'Pricing').catch(unpriced);
      fill(price, plan.length > 0 && priceLine(plan));
      if (thenRun && !caution && !current.cancelled) return run(text, plan);
      fill(status, !plan.length && !caution && banner('This statement asks no LLM.', 'note'));
      fill(shown, output({ plan }));
      return caution && ask(caution, () => busy(() => run(text, plan)));
    });
  }

  function ask(caution, onYes) {
    fill(question, element(
      'div',
      { class: 'banner warning', role: 'alert' },
      element('p', {}, element('b', {}, 'Not run yet. '), caution),
      button('Run it', { class: 'primary', onclick: onYes }),
      button('Not now', { onclick: () => fill(question) }),
    ));
  }

  async function run(text, plan) {
    fill(shown, output({ plan }));
    const { result, failure, bill, settings } = await follow('run', text, 'Running');
    const own = number;
    const allRows = async () => {
      const pages = [];
      await server.stream('rows', { number: own }, (line) => Array.isArray(line) && pages.push(line));
      return pages.flat();
    };
    fill(status, failure ? complaint(failure) : !result && banner('Done.', 'note'), closing(bill, result?.total));
    fill(shown, output({ result, plan, allRows, onFailure: (cause) => status.prepend(banner(cause)) }));
    server.holdsSettings = Object.keys(settings).length > 0;
    fill(changed, Object.entries(settings).map(([name, value]) => element('span', { class: 'chip' }, `${name} = ${value}`)));
    if (!failure && !plan.length) tables.load();
  }

  /** Shows a statement's progress, and gives its last line. */
  async function follow(route, text, title) {
    const panel = progressPanel(title);
    let last = null;
    fill(status, panel.node);
    await server.stream(route, { number: ++number, sql: text }, (line) => {
      if (line.progress) panel.update(line);
      // Asked at each sign of life, as the first click may come before the server has the statement.
      if (line.progress && current.cancelled) cancel();
      last = line.price ?? line.ending;
    });
    if (!last) throw new Error('The server stopped before the statement ended. The answers that had arrived are kept.');
    return last;
  }

  function cancel() {
    current.cancelled = true;
    cancelButton.disabled = true;
    // It fails only if the statement is not running, or with the stream, which then says why.
    server.post('cancel', { number }).catch(() => {});
  }

  async function busy(work) {
    if (current) return;
    const mark = (running) => {
      current = running ? { cancelled: false } : null;
      runButton.disabled = priceButton.hidden = running;
      cancelButton.hidden = cancelButton.disabled = !running;
    };
    mark(true);
    fill(question);
    try {
      await work();
    } catch (failure) {
      fill(status, complaint(failure));
      fill(shown);
      if (!server.holdsSettings) fill(changed);
    }
    mark(false);
  }

  forgetPrice();
  const toolbar = element('div', { class: 'toolbar' }, runButton, priceButton, cancelButton, price, changed, starters);
  view.append(tables.node, element('div', { class: 'desk' }, element('div', { class: 'card' }, sql.node, toolbar), question, status, shown));
  onHandover(sql.append);
  offer(examples(await tables.load()), starters, shown, sql.append);
}

/** A statement may run although its price needs a model that cannot be had, such as the embedder. */
function unpriced(failure) {
  if (!failure.state?.startsWith(MODEL_FAILURE)) throw failure;
  return { plan: [], caution: `Its price is not known. ${failure.message}` };
}

function complaint(failure) {
  return banner(failure, failure.state === CANCELLED ? 'note' : 'error');
}

/** Examples are in a menu, and fill the space of the first result until there is one. */
function offer(all, menu, space, pick) {
  fill(menu, element('option', { value: '' }, 'Examples'), all.map(({ title, sql }) => element('option', { value: sql }, title)));
  menu.hidden = !all.length;
  menu.addEventListener('change', () => {
    const { value } = menu;
    menu.value = '';
    pick(value);
  });
  if (all.length && !space.hasChildNodes()) {
    const cards = all.map(({ title, sql }) =>
      element('button', { type: 'button', class: 'card', onclick: () => pick(sql) }, element('b', {}, title), element('code', {}, sql)));
    fill(space, element('div', { class: 'examples' }, element('h2', {}, 'Start from your own tables'), cards));
  }
}
