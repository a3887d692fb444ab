import { plot } from './chart/plot.js';
import { pie } from './chart/pie.js';
import { nameOf } from './columns.js';
import { count, element } from './dom.js';

const MOST_POINTS = { bar: 60, line: 1000, scatter: 1000, pie: 1000 };

/**
 * Draws { kind, title, x, series, rows }. The kind is bar, line, scatter or pie; `x` and `series`
 * are names; and each row holds its x, then a number or null for each series.
 */
export function chart(spec) {
  const series = spec.series.map(nameOf);
  const points = spec.rows.slice(0, MOST_POINTS[spec.kind]).map(([x, ...values]) => ({
    label: x === null ? 'NULL' : String(x),
    values: values.map(numberOf),
  }));
  const title = spec.title || `${series.join(', ')} by ${nameOf(spec.x)}`;
  const { picture, legend = [], notes = [] } = (spec.kind === 'pie' ? pie : plot)(points, { kind: spec.kind, x: nameOf(spec.x), series });
  if (points.length < spec.rows.length) notes.push(`Only the first ${count(points.length, 'row')} are drawn.`);
  picture?.setAttribute('role', 'img');
  picture?.setAttribute('aria-label', `A ${spec.kind} chart: ${title}`);
  const keys = legend.map((name, i) => element('li', {}, element('span', { class: `swatch series-${i % 8}` }), name));
  return element(
    'figure',
    { class: `chart ${spec.kind}` },
    element('figcaption', {}, title),
    keys.length > 0 && element('ul', { class: 'legend' }, keys),
    picture ?? element('p', { class: 'empty' }, 'There are no numbers to draw.'),
    notes.length > 0 && element('p', { class: 'muted' }, notes.join(' ')),
  );
}

function numberOf(value) {
  return value !== null && value !== '' && Number.isFinite(Number(value)) ? Number(value) : null;
}
