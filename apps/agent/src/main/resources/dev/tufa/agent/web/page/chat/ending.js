// How a question ended. The SQL, cost and promises come from the tools, never from the model's words.
import { count, element } from '../dom.js';
import { code } from './code.js';
import { prose } from './prose.js';
import { cautions, footer } from './step.js';

const CAUSES = {
  stopped: ['note', 'Stopped'],
  steps: ['warning', 'Step limit reached'],
  budget: ['warning', 'Budget reached'],
  time: ['warning', 'Out of time'],
  error: ['error', 'No answer'],
};
const MOST_UNFOLDED = 2;

export function answer({ text, evidence, cost }, sqlOnly, kept) {
  const { statements } = evidence;
  const all = (name) => [...new Set(statements.flatMap((statement) => statement[name]))];
  const sources = element(
    'details',
    { open: statements.length <= MOST_UNFOLDED },
    element('summary', {}, element('b', {}, 'SQL'), element('span', {}, count(statements.length, 'statement'))),
    statements.map((statement) => [code(statement.sql), footer(statement, kept)]),
  );
  return element(
    'article',
    { class: 'answer card', 'aria-label': 'Answer' },
    prose(sqlOnly ? 'Only the SQL was asked for, so it has not run.' : text),
    cautions({ promises: all('promises'), warnings: all('warnings') }),
    statements.length > 0 && sources,
    element('footer', { class: 'total' }, element('span', {}, statements.length ? 'The whole question, with the model’s turns' : 'No SQL ran for this answer'), spent(cost)),
  );
}

export function failure({ cause, message, cost }) {
  const [kind, title] = CAUSES[cause] ?? CAUSES.error;
  return notice(kind, title, message, spent(cost));
}

/** A banner that stays for as long as it is true, so it has no button to dismiss it. */
export function notice(kind, title, message, ...more) {
  return element(
    'div',
    { class: `banner ${kind}`, role: kind === 'note' ? 'status' : 'alert' },
    element('p', {}, element('b', {}, title), message),
    more,
  );
}

function spent(cost) {
  return element('span', { class: 'spent' }, cost.replaceAll(' | ', ' · '));
}
