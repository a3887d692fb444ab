// Places values along an axis.

const DATE = /^\d{4}-\d\d-\d\d([ T][\d:.]+)?([-+]\d\d:\d\d|Z)?$/;

/** A scale over numbers, widened to round ticks. */
export function numbers(values, from, to) {
  let [low, high] = [Math.min(...values), Math.max(...values)];
  if (low === high) [low, high] = low ? [low - Math.abs(low) / 2, low + Math.abs(low) / 2] : [0, 1];
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const least = values.every(Number.isInteger) ? 1 : 0;
  const step = Math.max(least, power * [1, 2, 5, 10].find((factor) => factor * power >= rough));
  const first = Math.floor(low / step);
  const steps = Math.max(1, Math.ceil(high / step) - first);
  const at = (value) => from + ((value / step - first) / steps) * (to - from);
  const ticks = Array.from({ length: steps + 1 }, (_, i) => (first + i) * step);
  const notation = step >= 1000 && ticks.at(-1) < step * 100 ? 'compact' : 'standard';
  const spell = (tick) => tick.toLocaleString('en-US', { notation, maximumSignificantDigits: 12, useGrouping: step >= 100 });
  return { at, ticks: ticks.map((tick) => ({ at: at(tick), label: spell(tick) })) };
}

/** A slot for each label, in their order. */
export function slots(labels, from, to) {
  const width = (to - from) / labels.length;
  const places = labels.map((_, i) => from + (i + 0.5) * width);
  return { places, width, ticks: spaced(labels, places, 16) };
}

/** Numbers and dates lie by their values, and other labels in slots. A NULL among those has no place. */
export function continuous(labels, from, to) {
  const given = labels.filter((label) => label !== 'NULL');
  if (given.length && given.every((label) => label.trim() && Number.isFinite(Number(label)))) {
    const scale = numbers(given.map(Number), from, to);
    return { places: labels.map((label) => scale.at(Number(label))), ticks: scale.ticks };
  }
  if (given.length > 1 && given.every((label) => DATE.test(label))) {
    const times = labels.map((label) => Date.parse(label.replace(' ', 'T')));
    const known = times.filter(Number.isFinite);
    const [low, span] = [Math.min(...known), Math.max(...known) - Math.min(...known) || 1];
    const places = times.map((time) => from + ((time - low) / span) * (to - from));
    return { places, ticks: spaced(labels.map((label) => (span > 7 * 864e5 ? label.slice(0, 10) : label)), places, 130) };
  }
  const distinct = [...new Set(labels)];
  const scale = slots(distinct, from, to);
  return { places: labels.map((label) => scale.places[distinct.indexOf(label)]), ticks: scale.ticks };
}

function spaced(labels, places, gap) {
  const ticks = [];
  const all = labels.map((label, i) => ({ label, at: places[i] })).filter((tick) => Number.isFinite(tick.at));
  for (const tick of all.sort((one, other) => one.at - other.at)) {
    if (!ticks.length || tick.at - ticks.at(-1).at >= gap) ticks.push(tick);
  }
  return ticks;
}
