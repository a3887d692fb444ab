// Turns columns and rows, as grid.js takes them, into files.
import { kindOf, nameOf } from './columns.js';
import { element } from './dom.js';

/** What a spreadsheet would run: a text that starts as a formula does, and is no number. */
const FORMULA = /^(?![-+][\d., ]*$)\s*[-+=@]./s;
const JSON_NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;

/** NULL is an empty field, and a text is always quoted. The mark at the start tells Excel that it is UTF-8. */
export function csv(columns, rows) {
  const plain = columns.map((column) => ['number', 'boolean', 'time'].includes(kindOf(column)));
  const field = (value, i) => (value === null ? '' : plain[i] ? value : quoted(String(value)));
  const heading = columns.map((column) => quoted(nameOf(column))).join(',');
  return new Blob([`\ufeff${heading}\r\n`].concat(rows.map((row) => `${row.map(field).join(',')}\r\n`)), { type: 'text/csv' });
}

/** Where the list separator is a semicolon or a tab, a spreadsheet may start a cell inside a text. */
function quoted(text) {
  const guarded = (FORMULA.test(text) ? `'${text}` : text).replace(/([;\t\r\n])(?=[ "]*(=|[-+@][\w.]*[(|]))/g, "$1'");
  return `"${guarded.replaceAll('"', '""')}"`;
}

/** An array of objects. Numbers are written digit for digit. */
export function json(columns, rows) {
  const keys = distinct(columns.map(nameOf)).map((key) => JSON.stringify(key));
  const kinds = columns.map(kindOf);
  const line = (row, n) => `${n ? ',' : ''}\n{${row.map((value, i) => `${keys[i]}:${literal(value, kinds[i])}`).join(',')}}`;
  return new Blob(['['].concat(rows.map(line), '\n]\n'), { type: 'application/json' });
}

function literal(value, kind) {
  if (typeof value !== 'string') return JSON.stringify(value);
  const isJson = kind === 'number' ? JSON_NUMBER.test(value) : kind === 'boolean' || (kind === 'nested' && parses(value));
  return isJson ? value : JSON.stringify(value);
}

function parses(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Readers keep only one value for a repeated key, so a second `id` is `id_2`. */
function distinct(names) {
  const keys = [];
  for (const name of names) {
    let key = name;
    for (let n = 2; keys.includes(key) || (key !== name && names.includes(key)); n++) key = `${name}_${n}`;
    keys.push(key);
  }
  return keys;
}

/** Has the browser save a Blob. */
export function download(name, blob) {
  const address = URL.createObjectURL(blob);
  element('a', { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
