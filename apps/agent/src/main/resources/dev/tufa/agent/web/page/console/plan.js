// Shows the rows of EXPLAIN: step, rows, judgments, tokens, dollars and time.
import { element } from '../dom.js';

export const PLAN_COLUMNS = ['step', 'rows', 'judgments', 'tokens', 'dollars', 'time'];

export function planTree(rows) {
  const heading = PLAN_COLUMNS.map((name, i) => element('th', { scope: 'col', class: i > 0 && 'number' }, name));
  return element(
    'div',
    { class: 'grid plan', tabindex: 0, role: 'region', 'aria-label': 'Plan' },
    element('table', {}, element('thead', {}, element('tr', {}, heading)), element('tbody', {}, rows.map(line))),
  );
}

function line([step, ...figures]) {
  const [, lead, note, text] = step.match(/^((?:[│├└ ] )*)(· )?(.*)$/s);
  const kind = note ? 'note' : step === 'Total' ? 'total' : /^(Rule|Rewrite): /.test(step) ? 'rule' : figures[1] && 'asks';
  const twigs = [...lead].filter((_, i) => i % 2 === 0)
    .map((sign) => element('i', { class: { '│': 'stem', '├': 'stem twig', '└': 'twig' }[sign] }));
  return element(
    'tr',
    { class: kind || null },
    element('td', { class: 'step' }, element('div', {}, twigs, element('span', {}, text))),
    figures.map((figure) => element('td', { class: 'number' }, parts(figure))),
  );
}

/** The likeliest value, and less loudly its range. */
function parts(figure) {
  const [, likely, range] = figure.match(/^(.*?)(?: \((.*)\))?$/);
  return [element('b', {}, likely), range && element('small', {}, range)];
}

/** The total of a plan, in a line. */
export function priceLine(rows) {
  const [, , judgments, tokens, dollars, time] = rows.findLast(([step]) => step === 'Total');
  if (!/[1-9]/.test(judgments + tokens)) return ['Free: it asks no LLM.'];
  const likely = (value) => value.split(' (')[0];
  const figure = (value, noun) => element('span', { class: 'figure' }, parts(value).toSpliced(1, 0, noun));
  return [element('span', {}, 'Expected'), figure(dollars, ''), figure(judgments, ' judgments'), figure(likely(tokens), ' tokens'), figure(likely(time), '')];
}
