// Bar, line and scatter charts.
import { count, shape } from '../dom.js';
import { continuous, numbers, slots } from './scale.js';

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [760, 64, 724, 12, 250];
const LETTER = 6.8;
const LONGEST_LABEL = 20;

export function plot(points, { kind, x, series }) {
  const values = points.flatMap((point) => point.values).filter((value) => value !== null);
  if (!values.length) return {};
  const up = numbers(kind === 'bar' ? [0, ...values] : values, BOTTOM, TOP);
  const along = (kind === 'bar' ? slots : continuous)(points.map((point) => point.label), LEFT, RIGHT);
  const placed = points.map((point, i) => ({ ...point, at: along.places[i] })).filter((point) => Number.isFinite(point.at));
  const marks = series.map((name, s) => {
    const own = placed.map(({ at, label, values: all }) => ({ at, value: all[s], tip: `${label}: ${name} ${all[s]}` }));
    const drawn = kind === 'bar' ? bars(own, up, along.width, s, series.length) : dots(own, up, kind === 'line');
    return shape('g', { class: `series-${s % 8}` }, drawn);
  });
  const { labels, depth } = labelsOf(along.ticks);
  const picture = shape(
    'svg',
    { viewBox: `0 0 ${WIDTH} ${BOTTOM + depth + 24}` },
    up.ticks.map((tick) => [
      shape('line', { class: 'rule', x1: LEFT, x2: RIGHT, y1: tick.at, y2: tick.at }),
      shape('text', { x: LEFT - 8, y: tick.at + 4, 'text-anchor': 'end' }, tick.label),
    ]),
    labels,
    shape('text', { class: 'name', x: (LEFT + RIGHT) / 2, y: BOTTOM + depth + 18, 'text-anchor': 'middle' }, x),
    marks,
  );
  const missing = points.length * series.length - placed.flatMap((point) => point.values).filter((value) => value !== null).length;
  return { picture, legend: series.length > 1 ? series : [], notes: missing ? [`Not drawn: ${count(missing, 'NULL value')}.`] : [] };
}

function bars(points, up, slot, index, many) {
  const width = Math.min(64, (slot * 0.72) / many);
  return points.filter((point) => point.value !== null).map(({ at, value, tip }) => {
    const [top, foot] = [up.at(Math.max(0, value)), up.at(Math.min(0, value))];
    const box = { x: at + (index - many / 2) * width, y: top, width: width * 0.94, height: foot - top, rx: 2 };
    return shape('rect', box, shape('title', {}, tip));
  });
}

/** A line breaks at a NULL. */
function dots(points, up, joined) {
  const sorted = [...points].sort((one, other) => one.at - other.at);
  const path = sorted.map(({ at, value }, i) =>
    value === null ? '' : `${i && sorted[i - 1].value !== null ? 'L' : 'M'}${at} ${up.at(value)}`);
  const r = joined && points.length > 60 ? 1.5 : 3.5;
  return [
    joined && shape('path', { class: 'stroke', d: path.join('') }),
    sorted.filter((point) => point.value !== null)
      .map(({ at, value, tip }) => shape('circle', { cx: at, cy: up.at(value), r }, shape('title', {}, tip))),
  ];
}

/** Labels that would touch are slanted. */
function labelsOf(ticks) {
  const texts = ticks.map(({ label }) => (label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label));
  const longest = Math.max(0, ...texts.map((text) => text.length)) * LETTER;
  const slanted = ticks.some((tick, i) => i && tick.at - ticks[i - 1].at < longest + 6);
  const labels = ticks.map(({ at }, i) => shape(
    'text',
    { transform: `translate(${at} ${BOTTOM + (slanted ? 12 : 18)}) rotate(${slanted ? -50 : 0})`, 'text-anchor': slanted ? 'end' : 'middle' },
    texts[i],
  ));
  return { labels, depth: slanted ? 16 + longest * 0.77 : 22 };
}
