// Lays out a model's text: paragraphs, lists, bold and code. There are no links and no images, as
// data could have the model write one that carries other data away.
import { element } from '../dom.js';

const FENCE = /^\s*```[\w-]*\s*$/;
const ITEM = /^\s*(?:[-*•]|(\d{1,4})[.)])\s+(.*)/;
const HEADING = /^#{1,6}\s+(.*)/;
const MARKED = /(`[^`\n]+`|\*\*[^*\n]+\*\*)/;

export function prose(text) {
  const blocks = [];
  let [open, fenced] = [null, false];
  const into = (tag, attributes) => {
    if (open?.localName !== tag) blocks.push((open = element(tag, attributes)));
    return open;
  };
  const addLine = (tag, ...parts) => into(tag).append(open.hasChildNodes() ? '\n' : '', ...parts);
  for (const line of text.split(/\r?\n/)) {
    const [item, heading] = [ITEM.exec(line), HEADING.exec(line)];
    if (FENCE.test(line)) {
      [open, fenced] = [null, !fenced];
    } else if (fenced || line.startsWith('|')) {
      addLine('pre', line);
    } else if (item) {
      // An item keeps the model's own number, which may be a rank or an id.
      into(item[1] ? 'ol' : 'ul').append(element('li', { value: item[1] }, inline(item[2])));
    } else if (heading) {
      blocks.push(element('p', {}, element('strong', {}, inline(heading[1]))));
      open = null;
    } else if (line.trim()) {
      addLine('p', element('span', {}, inline(line)));
    } else {
      open = null;
    }
  }
  return element('div', { class: 'prose' }, blocks);
}

function inline(text) {
  return text.split(MARKED).map((part, i) => {
    if (i % 2 === 0) return part;
    return part.startsWith('`') ? element('code', {}, part.slice(1, -1)) : element('strong', {}, inline(part.slice(2, -2)));
  });
}
