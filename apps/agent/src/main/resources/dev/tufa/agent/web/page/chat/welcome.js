// What a new conversation shows.
import { element } from '../dom.js';
import { notice } from './ending.js';
import { icon } from './icons.js';

const STARTERS = [
  ['catalog', 'Find your way', 'What data is here, and how do the tables connect?'],
  ['chart', 'Read the free text', 'What are the main themes in the free text? Chart them.'],
  ['query', 'Check the data', 'Are there duplicates or missing values that I should know about?'],
];

export function welcome(obstacle, onPick) {
  const starters = STARTERS.map(([picture, title, question]) =>
    element('button', { type: 'button', class: 'card', onclick: () => onPick(question) }, icon(picture), element('b', {}, title), element('span', {}, question)));
  return element(
    'div',
    { class: 'welcome' },
    element('img', { src: '/icon.svg', alt: '', width: 48, height: 48 }),
    element('h1', {}, 'What would you like to know?'),
    element('p', { class: 'muted' }, 'The agent looks at your tables, writes the SQL and runs it. Every answer shows its SQL and what it cost.'),
    obstacle
      ? [hindrance(obstacle), element('p', { class: 'muted' }, 'The ', element('a', { href: '#console' }, 'console'), ' works as it is.')]
      : element('div', { class: 'starters' }, starters),
  );
}

export function hindrance(obstacle) {
  // What is to be typed must not break at a hyphen.
  const parts = obstacle.split(/(--set \S*\w)/).map((part, i) => (i % 2 ? element('code', {}, part) : part));
  return notice('warning', 'The chat needs another model', parts);
}
