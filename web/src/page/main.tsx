import { render } from 'preact';
import { App } from './app.tsx';
import { Playground } from './playground.ts';
import './page.css';

const playground = new Playground();
render(<App playground={playground} />, document.getElementById('app') ?? document.body);
playground.start();
