// embed.html: one example that fills an iframe. Its address holds the query as `q`, and the element's attributes.
import { settingNames } from './markup.ts';

function show(): void {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const embed = document.createElement('ppl-playground');
  embed.textContent = parameters.get('q');
  for (const name of [...settingNames, 'theme']) {
    const value = parameters.get(name);
    if (value !== null) embed.setAttribute(name, value);
  }
  embed.setAttribute('height', '100dvh');
  embed.setAttribute('autorun', '');
  embed.style.margin = '0';
  document.querySelector('main')?.replaceChildren(embed);
}

document.body.style.margin = '0';
addEventListener('hashchange', show);
show();
