// The tab's connection on the server, which holds what SET has changed.
import { post, stream } from '../api.js';

const GONE = '08006';

export function connection() {
  let opening = null;
  let id = null;

  async function using(request) {
    opening ??= post('/api/console/open');
    const mine = opening;
    try {
      id = (await mine).connection;
      return await request({ connection: id });
    } catch (failure) {
      if (opening === mine && (id === null || failure.state === GONE)) [opening, id] = [null, null];
      // Not tried again by itself, since a budget that SET had lowered went with the connection.
      throw failure.state === GONE
        ? new Error('The connection was idle too long, or the server has restarted, so whatever SET had changed is reset. Try again.')
        : failure;
    }
  }

  addEventListener('pagehide', () => {
    if (id) post('/api/console/close', { connection: id }, { keepalive: true }).catch(() => {});
  });
  return {
    post: (route, body) => using((own) => post(`/api/console/${route}`, { ...own, ...body })),
    stream: (route, body, onLine) => using((own) => stream(`/api/console/${route}`, { ...own, ...body }, onLine)),
  };
}
