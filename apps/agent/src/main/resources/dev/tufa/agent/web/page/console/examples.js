// Queries to start from, made of the user's own tables and columns.
import { quoted, tableName } from './sql.js';

const PROSE = /body|text|content|comment|review|message|description|summary|note/i;
const CATEGORY = /category|channel|status|type|kind|country|region|stars|rating/i;

export function examples(tables) {
  const columns = tables.flatMap((table) => table.columns.map((column) => ({ ...column, table })));
  const texts = columns.filter((column) => column.type === 'VARCHAR');
  const prose = texts.find((column) => PROSE.test(column.name)) ?? texts.at(-1);
  const category = columns.find((column) => CATEGORY.test(column.name));
  const found = [];
  if (tables.length) {
    found.push({ title: 'Look at a table', sql: `SELECT * FROM ${tableName(prose?.table ?? tables[0])} LIMIT 100` });
  }
  if (category) {
    const name = quoted(category.name);
    found.push({ title: 'Count by group', sql: `SELECT ${name}, COUNT(*) AS n\nFROM ${tableName(category.table)}\nGROUP BY ${name} ORDER BY n DESC` });
  }
  if (prose) {
    const [text, table] = [quoted(prose.name), tableName(prose.table)];
    found.push(
      { title: 'Filter by meaning', sql: `SELECT ${text}\nFROM ${table}\nWHERE ${text} MEANS 'describes a problem'\nLIMIT 20` },
      { title: 'Sort into labels', sql: `SELECT CLASSIFY(${text} INTO 'positive', 'neutral', 'negative') AS tone, COUNT(*) AS n\nFROM ${table}\nGROUP BY tone ORDER BY n DESC` },
      { title: 'Search, with no LLM', sql: `SELECT ${text}\nFROM ${table}\nORDER BY SIMILARITY(${text}, 'poor quality') DESC\nLIMIT 10` },
    );
  }
  return found;
}
