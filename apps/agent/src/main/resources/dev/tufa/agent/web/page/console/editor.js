// A plain text area over a coloured copy of its text, so that typing, undo and screen readers work as ever.
import { element, fill } from '../dom.js';
import { statementAt, tokens } from './sql.js';

const DRAFT = 'tufa.draft.1';
const LONGEST_COLOURED = 30_000;

export function editor({ onRun, onChange }) {
  const colours = element('pre', { 'aria-hidden': 'true' });
  const area = element('textarea', {
    id: 'sql',
    'aria-label': 'SQL',
    placeholder: "SELECT * FROM … WHERE … MEANS 'what you are looking for'",
    spellcheck: 'false',
    autocapitalize: 'off',
    autocomplete: 'off',
    oninput() {
      paint();
      stored((storage) => storage.setItem(DRAFT, area.value));
      onChange();
    },
    onkeydown(event) {
      if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        onRun();
      }
    },
  });

  function paint() {
    const pieces = area.value.length > LONGEST_COLOURED ? [{ text: area.value }] : tokens(area.value);
    fill(colours, pieces.map(({ text, kind }) => (kind ? element('span', { class: kind }, text) : text)), '\n');
  }

  function insert(text) {
    area.focus();
    // Only this command keeps the history of undo.
    if (!document.execCommand('insertText', false, text)) {
      area.setRangeText(text, area.selectionStart, area.selectionEnd, 'end');
      area.dispatchEvent(new Event('input'));
    }
  }

  area.value = stored((storage) => storage.getItem(DRAFT)) ?? '';
  paint();
  return {
    node: element('div', { class: 'editor' }, element('div', {}, colours, area)),
    /** The selection, or else the statement under the cursor. */
    statement: () => area.value.slice(area.selectionStart, area.selectionEnd).trim() || statementAt(area.value, area.selectionStart),
    insertName: (name) => insert(/[^\s(.]/.test(area.value[area.selectionStart - 1] ?? '') ? ` ${name}` : name),
    /** Adds a statement below the draft, none of which is lost. */
    append(sql) {
      const last = tokens(area.value).findLast(({ text }) => text.trim());
      const ending = !last || last.text === ';' ? '' : last.kind === 'comment' ? '\n;' : ';';
      area.setSelectionRange(area.value.trimEnd().length, area.value.length);
      insert(last ? `${ending}\n\n${sql}` : sql);
    },
  };
}

/** The tab's own draft comes first, so that two tabs do not trade theirs. A browser may refuse to store. */
function stored(action) {
  try {
    return [sessionStorage, localStorage].map(action).find((value) => value !== null);
  } catch {
    return null;
  }
}
