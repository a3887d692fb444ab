// Reads SQL well enough to colour it, and to find the statement under the cursor.

const words = (list) => new Set(list.split(/\s+/));

const SEMANTIC = words(`MEANS MATCHES CLASSIFY INFER SCORE CLUSTER SUMMARIZE RESOLVE SIMILARITY ACQUIRE WHY
  ESTIMATE_COUNT AI_COMPLETE TEACH FORGET REMEMBER`);
const KEYWORDS = words(`ALL ANALYZE AND ANY AS ASC BETWEEN BY CASE CAST COMMENT COPY CREATE CROSS DESC DESCRIBE DISTINCT
  DROP ELSE END EXCEPT EXISTS EXPLAIN FALSE FETCH FILTER FROM FULL GROUP HAVING ILIKE IN INDEX INNER INTERSECT INTERVAL
  INTO IS JOIN LATERAL LEFT LIKE LIMIT MATERIALIZED NOT NULL NULLS OFFSET ON OR ORDER OUTER OVER PARTITION QUALIFY
  RECURSIVE REFRESH RESET RIGHT SAMPLE SELECT SET SHOW TABLE THEN TRUE UNION UNNEST USING VALUES VIEW WHEN WHERE WINDOW WITH`);
const TOKEN = /(?<comment>--.*|\/\*[^]*?(?:\*\/|$))|(?<string>'[^']*'?)|"[^"]*"?|(?<number>\d[\d.]*)|(?<word>[\p{L}_][\p{L}\d_]*)|\s+|[^]/gu;

/** Pieces that together are the text. The kind is comment, string, number, keyword, semantic or none. */
export function tokens(sql) {
  return [...sql.matchAll(TOKEN)].map(({ 0: text, index, groups }) => {
    const word = groups.word?.toUpperCase();
    const kind = SEMANTIC.has(word) ? 'semantic' : KEYWORDS.has(word) ? 'keyword' : ['comment', 'string', 'number'].find((name) => groups[name]);
    return { text, index, kind };
  });
}

/** The statement at this place of a script. Between two statements, it is the earlier one. */
export function statementAt(sql, place) {
  const statements = [];
  let [from, first] = [0, null];
  for (const { text, index, kind } of [...tokens(sql), { text: ';', index: sql.length }]) {
    if (text === ';') {
      if (first !== null) statements.push({ first, text: sql.slice(from, index) });
      [from, first] = [index + 1, null];
    } else if (kind !== 'comment' && text.trim()) {
      first ??= index;
    }
  }
  return (statements.findLast((statement) => statement.first <= place) ?? statements[0])?.text.trim() ?? '';
}

/** A name as SQL must spell it. */
export function quoted(name) {
  return /^[a-z_]\w*$/i.test(name) && !KEYWORDS.has(name.toUpperCase()) && !SEMANTIC.has(name.toUpperCase())
    ? name
    : `"${name.replaceAll('"', '""')}"`;
}

export function tableName({ schema, name }) {
  return schema === 'main' ? quoted(name) : `${quoted(schema)}.${quoted(name)}`;
}
