import type { Panel } from '../shell/panels';
import { GraphPanel } from './GraphPanel';
import './graphs.css';
import { MapPanel } from './map/MapPanel';

export const panels: Panel[] = [
  { id: 'graph', title: 'Graph', place: 'beside', order: 10, component: GraphPanel, follows: ['graphs'] },
  { id: 'map', title: 'Map', place: 'beside', order: 20, component: MapPanel, follows: ['paths', 'volumes'] },
];
