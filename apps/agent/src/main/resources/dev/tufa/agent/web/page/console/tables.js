// The table browser. A table's columns are read only when it is opened, as that may be slow.
import { banner } from '../banner.js';
import { element, fill } from '../dom.js';
import { quoted, tableName } from './sql.js';

const OPEN_AT_FIRST = 6;

export function tableBrowser(server, insert) {
  const list = element('div', { class: 'tables' }, element('p', { class: 'muted' }, 'Reading the tables…'));
  const search = element('input', { type: 'search', placeholder: 'Find a table', 'aria-label': 'Find a table', oninput: filter });
  let items = [];

  function filter() {
    const wanted = search.value.toLowerCase();
    for (const { table, node } of items) node.hidden = !`${tableName(table)} ${node.textContent}`.toLowerCase().includes(wanted);
    for (const section of list.querySelectorAll('section')) section.hidden = !section.querySelector('.table:not([hidden])');
  }

  /** Lists the tables, and gives the first few of the user's own with their columns. */
  async function load() {
    try {
      items = (await server.post('tables')).map((table) => item(table, server, insert));
    } catch (failure) {
      fill(list, banner(failure), element('button', { type: 'button', onclick: load }, 'Try again'));
      return [];
    }
    const own = items.filter(({ table }) => table.kind !== 'SYSTEM');
    const schemas = new Set([...own, ...items].map(({ table }) => table.schema));
    fill(
      list,
      own.length === 0 && element('p', { class: 'muted' }, 'There are no tables. Name a folder or a database after tufa serve.'),
      [...schemas].map((schema) => element(
        'section',
        {},
        element('h2', {}, schema === 'main' ? 'Tables' : schema),
        items.filter(({ table }) => table.schema === schema).map(({ node }) => node),
      )),
    );
    filter();
    return Promise.all(own.slice(0, OPEN_AT_FIRST).map(async ({ table, show }) => ({ ...table, columns: await show(true) })));
  }

  return { node: element('aside', { 'aria-label': 'Tables' }, search, list), load };
}

function item(table, server, insert) {
  const body = element('div', { hidden: true });
  const toggle = element('button', {
    type: 'button',
    class: 'toggle',
    'aria-expanded': 'false',
    'aria-label': `Columns of ${table.name}`,
    onclick: () => show(body.hidden),
  });
  let columns = null;

  async function show(open) {
    body.hidden = !open;
    toggle.ariaExpanded = String(open);
    if (open && !columns) {
      try {
        columns = await server.post('columns', { schema: table.schema, table: table.name });
        fill(body, table.remarks && element('p', { class: 'remarks' }, table.remarks), columns.map((column) => element(
          'button',
          { type: 'button', class: 'column', title: `Insert ${column.name}`, onclick: () => insert(quoted(column.name)) },
          element('span', {}, column.name),
          element('small', {}, column.type),
          column.remarks && element('span', { class: 'remarks' }, column.remarks),
        )));
      } catch (failure) {
        fill(body, banner(failure));
      }
    }
    return columns ?? [];
  }

  const name = element('button', { type: 'button', class: 'name', title: `Insert ${table.name}`, onclick: () => insert(tableName(table)) }, table.name);
  return { table, show, node: element('div', { class: 'table' }, element('div', { class: 'row' }, toggle, name), body) };
}
