// Carries SQL from the chat to the console, which may not be mounted yet. It never travels in the
// address, so a link from elsewhere cannot put a statement in the editor.
const waiting = [];

export function openInConsole(sql) {
  waiting.push(sql);
  location.hash = '#console';
}

export function onHandover(take) {
  const drain = () => waiting.splice(0).forEach((sql) => take(sql));
  addEventListener('hashchange', drain);
  drain();
}
