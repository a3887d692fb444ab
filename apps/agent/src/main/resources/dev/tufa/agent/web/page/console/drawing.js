// Lets the user pick a chart of a result.
import { chart } from '../chart.js';
import { kindOf } from '../columns.js';
import { count, element, fill } from '../dom.js';

export function drawing({ columns, rows, total }) {
  const all = columns.map((_, i) => i);
  const numeric = all.filter((i) => kindOf(columns[i]) === 'number');
  if (!numeric.length || !rows.length) {
    return element('p', { class: 'empty' }, 'A chart needs rows with a column of numbers, such as a COUNT(*).');
  }
  const along = all.find((i) => !numeric.includes(i)) ?? 0;
  const option = (i, chosen) => element('option', { value: i, selected: i === chosen }, columns[i].name);
  const usual = kindOf(columns[along]) === 'time' ? 'line' : 'bar';
  const kind = element('select', { id: 'chart-kind' }, ['bar', 'line', 'scatter', 'pie'].map((name) => element('option', { selected: name === usual }, name)));
  const x = element('select', {}, all.map((i) => option(i, along)));
  const boxes = numeric.map((i) => element('input', { type: 'checkbox', value: i, checked: i === numeric.at(-1) }));
  const canvas = element('div');

  function draw() {
    const ticked = boxes.filter((box) => box.checked).map((box) => Number(box.value));
    const series = kind.value === 'pie' ? ticked.slice(0, 1) : ticked;
    fill(canvas, chart({
      kind: kind.value,
      x: columns[x.value].name,
      series: series.map((i) => columns[i].name),
      rows: rows.map((row) => [row[x.value], ...series.map((i) => row[i])]),
    }));
  }

  draw();
  return element(
    'div',
    { class: 'drawing' },
    element(
      'div',
      { class: 'choices', onchange: draw },
      element('label', {}, 'Chart', kind),
      element('label', {}, 'Along', x),
      element('div', { role: 'group', 'aria-label': 'Values' }, 'Values', boxes.map((box) => element('label', {}, box, columns[box.value].name))),
      total > rows.length && element('span', { class: 'partial' }, `From the first ${count(rows.length, 'row')} only`),
    ),
    canvas,
  );
}
