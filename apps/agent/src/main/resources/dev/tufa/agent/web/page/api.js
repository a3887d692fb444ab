// Calls the server. Each function rejects with an Error whose message is fit to show, and whose
// `state` is the SQLState if the server gave one. Options go to fetch, such as { signal }.

const UNREACHABLE = 'The server cannot be reached. Check that tufa serve is still running, and try again.';

export async function get(path, options) {
  return (await request(path, options)).json();
}

export async function post(path, body, options) {
  return (await request(path, { ...sending(body), ...options })).json();
}

/** Posts, and hands each JSON line of the response to `onLine` as it arrives. */
export async function stream(path, body, onLine, options) {
  const response = await request(path, { ...sending(body), ...options });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (;;) {
    const { done, value } = await reader.read().catch(lost);
    if (done) return;
    const lines = value.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines.filter(Boolean).map((text) => JSON.parse(text))) {
      if (line.fault) throw failure(line.fault);
      onLine(line);
    }
  }
}

function sending(body) {
  return { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body ?? {}) };
}

async function request(path, options) {
  // The page's own address may hold a password, which fetch refuses.
  const response = await fetch(new URL(path, location.origin), options).catch(lost);
  if (response.ok) return response;
  throw response.headers.get('Content-Type') === 'application/json'
    ? failure((await response.json()).fault)
    : failure({ message: (await response.text()).trim() || `The server answered ${response.status}.` });
}

function lost(cause) {
  throw cause.name === 'AbortError' ? cause : new Error(UNREACHABLE, { cause });
}

function failure({ message, state }) {
  return Object.assign(new Error(message), { state });
}
