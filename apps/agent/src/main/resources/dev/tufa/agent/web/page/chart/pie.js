// A ring of the first series. Past the seventh largest, the slices become one.
import { count, shape } from '../dom.js';

const MOST_SLICES = 8;

export function pie(points) {
  const slices = points
    .map(({ label, values }) => ({ label, value: values[0] }))
    .filter((slice) => slice.value > 0)
    .sort((one, other) => other.value - one.value);
  if (!slices.length) return {};
  const left = points.length - slices.length;
  if (slices.length > MOST_SLICES) {
    const small = slices.splice(MOST_SLICES - 1);
    slices.push({ label: count(small.length, 'other'), value: sum(small) });
  }
  const shares = slices.map((slice) => (100 * slice.value) / sum(slices));
  const legend = slices.map(({ label, value }, i) => `${label}: ${value.toLocaleString('en-US', { maximumSignificantDigits: 12 })} (${shares[i].toFixed(1)}%)`);
  const arcs = shares.map((share, i) => shape(
    'circle',
    {
      class: `slice series-${i}`,
      r: 80,
      pathLength: 100,
      'stroke-dasharray': `${share} 100`,
      'stroke-dashoffset': -shares.slice(0, i).reduce((all, earlier) => all + earlier, 0),
      transform: 'rotate(-90)',
    },
    shape('title', {}, legend[i]),
  ));
  const notes = left ? [`Not drawn: ${count(left, 'row')} with no value above zero.`] : [];
  return { picture: shape('svg', { viewBox: '-105 -105 210 210' }, arcs), legend, notes };
}

function sum(slices) {
  return slices.reduce((all, slice) => all + slice.value, 0);
}
