import { render } from 'preact';
import { App } from './app.tsx';
import { workOffline } from './offline.ts';
import { Playground } from './playground.ts';
import './page.css';

const playground = new Playground();
render(<App playground={playground} />, document.getElementById('app') ?? document.body);
playground.start();
// Storing the site must not slow its first start.
playground.tables.engine.then(() => workOffline(playground.notices));
