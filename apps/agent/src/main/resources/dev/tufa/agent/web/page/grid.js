import { kindOf, nameOf } from './columns.js';
import { element } from './dom.js';

const LONGEST_SHOWN = 400;

/** A table of rows, each an array of texts and nulls. Numbers come as texts, to keep their digits. */
export function grid(columns, rows) {
  const kinds = columns.map((column, i) => `${kindOf(column)} ${widthOf(rows, i)}`);
  const headings = columns.map((column, i) =>
    element('th', { scope: 'col', class: kinds[i] }, nameOf(column), column.type && element('small', {}, column.type)));
  const body = rows.map((row) => element('tr', {}, row.map((value, i) => element('td', { class: kinds[i] }, cell(value)))));
  return element(
    'div',
    { class: 'grid', tabindex: 0, role: 'region', 'aria-label': 'Rows' },
    element('table', {}, element('thead', {}, element('tr', {}, headings)), element('tbody', {}, body)),
  );
}

/** Prose gets room, or a table of many columns would squeeze it to a word a line. */
function widthOf(rows, index) {
  const longest = rows.reduce((most, row) => Math.max(most, String(row[index] ?? '').length), 0);
  return longest > 60 ? 'wide' : longest > 20 ? 'medium' : 'short';
}

function cell(value) {
  if (value === null) return element('span', { class: 'null' }, 'NULL');
  const text = String(value);
  if (text.length <= LONGEST_SHOWN) return text;
  const more = element('button', { type: 'button', class: 'link', onclick: () => more.parentNode.replaceChildren(text) }, 'Show all');
  return [`${text.slice(0, LONGEST_SHOWN)}… `, more];
}
