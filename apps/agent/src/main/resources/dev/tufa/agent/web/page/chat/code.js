// Shows SQL, and readies it for the console.
import { tokens } from '../console/sql.js';
import { element } from '../dom.js';
import { openInConsole } from '../handover.js';

const LONGEST_COLOURED = 30_000;
/** What would not show, or would reorder what does. */
const UNSEEN = /((?![\n\t])(?!\r\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;
const QUERY = /^(SELECT|WITH|VALUES|\()$/i;

/** Every character is there to be seen, since people approve what this shows. */
export function code(text, isSql = true) {
  const pieces = isSql && text.length <= LONGEST_COLOURED ? tokens(text) : [{ text }];
  return element('pre', { class: 'code' }, pieces.map((piece) => element('span', { class: piece.kind }, revealed(piece.text))));
}

function revealed(text) {
  return text.split(UNSEEN).map((part, i) =>
    (i % 2 === 0 ? part : element('mark', {}, `U+${part.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}`)));
}

/** `kept` maps the name of each of the conversation's results to its query, oldest first. */
export function consoleButton(sql, kept = new Map()) {
  return element('button', { type: 'button', class: 'link', onclick: () => openInConsole(standalone(sql, kept)) }, 'Open in console');
}

/** The console cannot read a conversation's results, so each that a query needs goes into its WITH. */
function standalone(sql, kept) {
  const needed = new Set();
  const local = (text) => tokens(text).map(({ text: piece }, i, all) => {
    const name = all.slice(i, i + 3).map((each) => each.text.replaceAll('"', '')).join('').toLowerCase();
    if (!kept.has(name)) return piece === ';' ? '' : piece;
    needed.add(name);
    all[i + 1].text = '';
    return '';
  }).join('').trim();
  const query = local(sql);
  const parts = [...kept].reverse().flatMap(([name, source]) =>
    (needed.has(name) ? [`${name.split('.')[1]} AS (\n${local(source)}\n)`] : [])).reverse().join(',\n');
  const [first, second] = tokens(query).filter(({ text, kind }) => kind !== 'comment' && text.trim());
  if (!parts || !QUERY.test(first.text)) return sql;
  if (first.text.toUpperCase() !== 'WITH') return `WITH ${parts}\n${query}`;
  const last = second.text.toUpperCase() === 'RECURSIVE' ? second : first;
  const end = last.index + last.text.length;
  return `${query.slice(0, end)} ${parts},\n${query.slice(end).trimStart()}`;
}
