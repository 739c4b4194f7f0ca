import './try.css';
import type { Panel } from '../shell/panels';
import { SimulatePanel } from './SimulatePanel';
import { TryPanel } from './TryPanel';

export const panels: Panel[] = [
  { id: 'try', title: 'Try', place: 'below', order: 10, component: TryPanel },
  { id: 'simulate', title: 'Simulate', place: 'below', order: 20, component: SimulatePanel },
];
