// Shows the view that the address names. A view is mounted once, and keeps running when hidden.
import { get } from './api.js';
import { banner } from './banner.js';
import { element } from './dom.js';

const mounted = new Set();

async function show() {
  const name = location.hash.startsWith('#chat') ? 'chat' : 'console';
  for (const link of document.querySelectorAll('.top nav a')) {
    link.ariaCurrent = link.hash === `#${name}` ? 'page' : null;
    document.querySelector(link.hash).hidden = link.hash !== `#${name}`;
  }
  if (!mounted.has(name)) {
    mounted.add(name);
    const view = document.getElementById(name);
    try {
      await (await import(`./${name}/${name}.js`)).mount(view);
    } catch (failure) {
      view.prepend(banner(failure));
    }
  }
}

async function describeServer() {
  const about = await get('/api/about');
  document.getElementById('about').append(
    element('span', { class: 'chip', title: 'The language model' }, `model ${about.model}`),
    element('span', { class: 'chip', title: 'The most that one statement may spend' }, `budget ${about.budget}`),
    element('span', { class: 'chip' }, about.writable ? 'writable' : 'read-only'),
  );
}

addEventListener('hashchange', show);
show();
describeServer().catch((failure) => document.querySelector('main').prepend(banner(failure)));
