// The tabs under the editor: rows, chart and plan, with the buttons that export.
import { count, element, fill } from '../dom.js';
import { csv, download, json } from '../export.js';
import { grid } from '../grid.js';
import { drawing } from './drawing.js';
import { PLAN_COLUMNS, planTree } from './plan.js';

/** A result, a plan or both. `allRows` fetches the whole result. */
export function output({ result, plan, allRows, onFailure }) {
  const explained = result?.columns.map(({ name }) => name).join() === PLAN_COLUMNS.join()
    && result.rows.every((row) => !row.includes(null));
  const views = [
    result && !explained && ['Rows', () => rowsOf(result)],
    result && !explained && ['Chart', () => drawing(result)],
    (explained || plan?.length > 0) && ['Plan', () => planTree(explained ? result.rows : plan)],
  ].filter(Boolean);
  if (!views.length) return null;
  const panel = element('div', { class: 'panel', role: 'tabpanel' });
  const made = [];
  const tabs = views.map(([name], i) => element('button', {
    type: 'button',
    role: 'tab',
    onclick: () => select(i),
    onkeydown({ key }) {
      const move = { ArrowLeft: views.length - 1, ArrowRight: 1 }[key];
      if (move) select((i + move) % views.length).focus();
    },
  }, name));

  function select(index) {
    tabs.forEach((tab, i) => Object.assign(tab, { ariaSelected: String(i === index), tabIndex: i === index ? 0 : -1 }));
    panel.ariaLabel = views[index][0];
    fill(panel, made[index] ??= views[index][1]());
    return tabs[index];
  }

  const exporter = (label, write) => element('button', {
    type: 'button',
    title: `Save all ${count(result.total, 'row')}`,
    async onclick({ target }) {
      target.disabled = true;
      try {
        const rows = result.total === result.rows.length ? result.rows : await allRows();
        if (rows.length !== result.total) throw new Error('The export was cut short, so nothing was saved. Try again.');
        download(`result.${label.toLowerCase()}`, write(result.columns, rows));
      } catch (failure) {
        onFailure(failure);
      }
      target.disabled = false;
    },
  }, label);

  select(0);
  const exports = result && (result.exportable || result.total === result.rows.length
    ? ['Export', exporter('CSV', csv), exporter('JSON', json)]
    : 'Too large to export here. Use tufa sql.');
  return element(
    'div',
    { class: 'card output' },
    element('div', { class: 'head' }, element('div', { role: 'tablist' }, tabs), element('div', { class: 'exports muted' }, exports)),
    panel,
  );
}

function rowsOf({ columns, rows, total }) {
  const shown = `The first ${rows.length.toLocaleString('en-US')} of ${count(total, 'row')} are shown.`;
  return element(
    'div',
    { class: 'rows' },
    grid(columns, rows),
    total === 0 && element('p', { class: 'empty' }, 'No rows.'),
    total > rows.length && element('p', { class: 'partial' }, shown),
  );
}
