// How a running statement is going, and what one that has ended cost.
import { banner } from '../banner.js';
import { count, element, fill } from '../dom.js';

const TIERS = ['rewrite', 'embedding filter', 'small model', 'LLM'];

function tierOf({ task, unit }) {
  if (unit === 'bytes') return 'download';
  if (unit === 'texts') return 'embedding filter';
  if (/^Waiting/.test(task)) return 'waiting';
  return TIERS.find((tier) => task.includes(tier)) ?? 'LLM';
}

/** A bar for each task, under its tier, and what has been spent so far. */
export function progressPanel(title) {
  const started = Date.now();
  const steps = new Map();
  const spent = element('span', { class: 'muted' });
  const tasks = element('div', { class: 'tasks' });
  return {
    node: element('div', { class: 'card running' }, element('p', {}, element('b', { role: 'status' }, title), spent), tasks),
    update({ progress, judgments, tokens, dollars }) {
      const time = `${Math.floor((Date.now() - started) / 1000)} s`;
      spent.textContent = tokens ? [count(judgments, 'judgment'), count(tokens, 'token'), dollars, time].join(' · ') : time;
      progress.forEach((step) => steps.set(step.task, step));
      if (progress.length) fill(tasks, [...steps.values()].map(progressBar));
    },
  };
}

export function progressBar(step) {
  const { task, done, total, unit } = step;
  const spell = (number) => (unit === 'bytes' ? Math.round(number / 1e6) : number).toLocaleString('en-US');
  return [
    element('span', { class: 'chip' }, tierOf(step)),
    element('span', {}, task),
    element('progress', { 'aria-label': task, max: total || null, value: total ? done : null }),
    element('span', { class: 'muted' }, total > 0 && `${spell(done)} of ${spell(total)} ${unit === 'bytes' ? 'MB' : unit}`),
  ];
}

/** The closing line, with the promises, the share of each tier and the warnings. */
export function closing({ line, promises, warnings, tiers }, total) {
  const figures = promises.reduce((rest, promise) => rest.replace(` | ${promise}`, ''), line)
    .split(' | ').filter((part) => !part.startsWith('rows decided by'));
  const decided = Object.entries(tiers).map(([tier, rows]) =>
    element('span', {}, element('span', { class: `swatch series-${3 - TIERS.indexOf(tier)}` }), `${tier} ${rows.toLocaleString('en-US')}`));
  return [
    element(
      'div',
      { class: 'cost', role: 'status' },
      element('span', {}, total !== undefined && [element('b', {}, count(total, 'row')), ' · '], figures.join(' · ')),
      decided.length > 0 && element('span', { class: 'tiers' }, 'Rows decided by', decided),
      promises.map((promise) => element('span', { class: 'chip promise' }, promise)),
    ),
    warnings.map((warning) => banner(warning, 'warning')),
  ];
}
