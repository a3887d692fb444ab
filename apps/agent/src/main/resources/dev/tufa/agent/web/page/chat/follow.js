// Keeps up with one conversation. The server holds a request until it has news, for a second at most.
import { post } from '../api.js';

/** Milliseconds until the next request. */
const PAUSE = { live: 50, elsewhere: 1000, lost: 2000, hidden: 3000, idle: 60_000 };

/** `onFailure` hears why a request failed. It is tried again, and `onUpdate` then misses nothing. */
export function follow(conversation, onUpdate, onFailure) {
  const aborter = new AbortController();
  let [sequence, version, woken, endPause] = [0, 0, false, () => {}];

  async function once() {
    try {
      const update = await post('/api/chat/updates', { conversation, sequence, version }, { signal: aborter.signal });
      const quiet = !update.events.length && update.version === version;
      sequence = update.events.at(-1)?.sequence ?? sequence;
      ({ version } = update);
      if (!aborter.signal.aborted) onUpdate(update);
      if (update.status === 'IDLE' || update.status === 'INTERRUPTED') return PAUSE.idle;
      if (document.hidden) return PAUSE.hidden;
      // A server with too many requests to hold answers at once, and must not be flooded.
      return version === 0 ? PAUSE.elsewhere : quiet ? 5 * PAUSE.live : PAUSE.live;
    } catch (failure) {
      if (!aborter.signal.aborted) onFailure(failure);
      return failure.state ? PAUSE.idle : PAUSE.lost;
    }
  }

  (async () => {
    while (!aborter.signal.aborted) {
      woken = false;
      const pause = await once();
      if (!woken) {
        await new Promise((resolve) => {
          endPause = resolve;
          setTimeout(resolve, pause);
        });
      }
    }
  })();

  return {
    /** Asks again now, as something may have begun. */
    wake() {
      woken = true;
      endPause();
    },
    close: () => aborter.abort(),
  };
}
