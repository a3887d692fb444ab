import { shape } from '../dom.js';

const PATHS = {
  catalog: 'M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.5 10.5l3 3',
  query: 'M2.5 3h11v10h-11zM2.5 6.5h11M6.5 6.5V13',
  change: 'M2.5 13.5l.8-3.3l7.7-7.7l2.5 2.5l-7.7 7.7zM9.5 4l2.5 2.5',
  chart: 'M3.5 13V8M8 13V3M12.5 13V6',
  remember: 'M4 2.5h8v11l-4-3l-4 3z',
  plus: 'M8 3v10M3 8h10',
  promise: 'M8 2l5 2v4c0 3-2.2 5-5 6c-2.8-1-5-3-5-6V4zM6 8l1.5 1.5L10.5 6.5',
  other: 'M3 8h10',
};

export function icon(name) {
  const d = Object.hasOwn(PATHS, name) ? PATHS[name] : PATHS.other;
  return shape('svg', { class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': 'true' }, shape('path', { d }));
}
