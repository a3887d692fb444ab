// One tool call: what it would do, a person's decision, its progress and its outcome.
import { chart } from '../chart.js';
import { progressBar } from '../console/progress.js';
import { count, element, fill } from '../dom.js';
import { grid } from '../grid.js';
import { code, consoleButton } from './code.js';
import { icon } from './icons.js';

const TITLES = new Map([['catalog', 'Catalog'], ['query', 'Query'], ['change', 'Change'], ['chart', 'Chart'], ['remember', 'Remember']]);

/** `decide(approved, reason)` is bound to this call, and resolves to whether the server took it. */
export function step(tool, decide, kept) {
  const [gist, verdict] = ['gist', 'verdict'].map((name) => element('span', { class: name }));
  const [shown, below] = [element('div'), element('div')];
  const summary = element('summary', {}, icon(tool), element('b', {}, TITLES.get(tool) ?? 'Unknown tool'), gist, verdict);
  const details = element('details', { open: true }, summary, shown, below);
  const node = element('div', { class: 'call card' }, details);
  let [approved, touched] = [null, false];
  summary.addEventListener('click', (event) => {
    // A call cannot be approved with its SQL folded away.
    if (node.dataset.state === 'held') event.preventDefault();
    touched = true;
  });

  function show(text) {
    gist.textContent = text.slice(0, 200);
    fill(shown, code(text, tool !== 'catalog' && tool !== 'remember'));
  }

  function become(state, words, ...content) {
    node.dataset.state = state;
    verdict.textContent = words;
    fill(below, content);
  }

  return {
    node,
    held(event) {
      show(event.shown);
      become('held', 'Needs your approval', gate(event.change, decide));
    },
    decided(event) {
      ({ approved } = event);
      become(approved ? 'running' : 'denied', approved ? 'Approved' : 'Denied');
    },
    started(event) {
      show(event.shown);
      become('running', 'Running');
    },
    progress(steps) {
      if (node.dataset.state === 'running') fill(below, element('div', { class: 'tasks' }, steps.map(bar)));
    },
    result({ outcome }) {
      const { error, sql, preview, warnings } = outcome;
      if (!shown.hasChildNodes() && sql) show(sql);
      if (error) {
        become(approved === false ? 'denied' : 'failed', approved === false ? 'Denied' : 'Failed', element(error.includes('\n') ? 'pre' : 'p', { class: 'reason' }, error), footer(outcome, kept));
        return;
      }
      const size = preview?.columns.length > 0 && count(preview.rowCount, 'row');
      const found = size ? rows(preview) : tool === 'catalog' && element('pre', { class: 'code reply', tabindex: 0 }, indented(outcome.text));
      const words = [approved && 'Approved', size || 'Done', warnings.length > 0 && count(warnings.length, 'warning')];
      become('done', words.filter(Boolean).join(' · '), !outcome.chart && found, cautions(outcome), footer(outcome, kept));
      if (outcome.chart) node.append(chart(outcome.chart));
      if (tool === 'catalog' && !touched) details.open = false;
    },
    /** Makes room for the answer, unless the reader has taken an interest. */
    fold() {
      if (!touched) details.open = false;
    },
  };
}

function bar(task) {
  return progressBar({ ...task, unit: task.unit.toLowerCase() });
}

function gate(isChange, decide) {
  const reason = element('input', { 'aria-label': 'Reason for denying', placeholder: 'If you deny it, say why (optional)', maxlength: 2000 });
  const button = (label, approved) => element('button', {
    type: 'button',
    class: approved ? 'primary' : null,
    async onclick(event) {
      // The second half of a double click may land on the next call, which nobody has read.
      if (event.detail > 1) return;
      form.disabled = true;
      form.disabled = await decide(approved, approved ? '' : reason.value);
    },
  }, label);
  const words = isChange ? 'This makes a change. Approve runs exactly what is shown, once.' : 'This changes nothing stored, but it may cost money. Approve runs it once.';
  const form = element('fieldset', { class: 'gate' }, element('p', { role: 'alert' }, words), button('Approve', true), button('Deny', false), reason);
  return form;
}

function rows({ columns, rows: first, rowCount, table }) {
  const cells = first.map((row) => row.map((value) => (value !== null && typeof value === 'object' ? JSON.stringify(value) : value)));
  const rest = `The first ${first.length} of ${count(rowCount, 'row')}${table && `, kept as ${table}`}`;
  return [grid(columns, cells), first.length < rowCount && element('p', { class: 'rest' }, rest)];
}

function indented(text) {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

/** The promises that a statement makes, and its warnings. */
export function cautions({ promises, warnings }) {
  return promises.length + warnings.length > 0 && element(
    'ul',
    { class: 'cautions' },
    promises.map((promise) => element('li', { class: 'promised' }, icon('promise'), element('b', {}, 'Promise'), promise)),
    warnings.map((warning) => element('li', { class: 'warned' }, warning)),
  );
}

/** A statement's cost, less the promises, which are shown on their own. */
export function footer({ sql, cost, promises }, kept) {
  const figures = promises.reduce((rest, promise) => rest.replace(` | ${promise}`, ''), cost).replaceAll(' | ', ' · ');
  return Boolean(sql || figures) && element('footer', {}, element('span', {}, figures), sql ? consoleButton(sql, kept) : null);
}
