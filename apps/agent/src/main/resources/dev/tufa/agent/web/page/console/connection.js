// The tab's connection on the server, which holds what SET has changed.
import { post, stream } from '../api.js';

const GONE = '08006';

export function connection() {
  let opening = null;
  let id = null;
  const server = {
    holdsSettings: false,
    post: (route, body) => using((own) => post(`/api/console/${route}`, { ...own, ...body })),
    stream: (route, body, onLine) => using((own) => stream(`/api/console/${route}`, { ...own, ...body }, onLine)),
  };

  async function using(request, renewed = false) {
    const mine = (opening ??= post('/api/console/open').catch((failure) => {
      opening = null;
      throw failure;
    }));
    id = (await mine).connection;
    try {
      return await request({ connection: id });
    } catch (failure) {
      if (failure.state !== GONE || renewed) throw failure;
      if (opening === mine) opening = null;
      if (!server.holdsSettings) return using(request, true);
      // A budget that SET had lowered went with the connection, so the user must know before anything runs.
      server.holdsSettings = false;
      throw new Error('The connection was idle too long, or the server has restarted, so what SET had changed is reset. Set it again, and retry.');
    }
  }

  addEventListener('pagehide', () => {
    if (id) post('/api/console/close', { connection: id }, { keepalive: true }).catch(() => {});
  });
  return server;
}
