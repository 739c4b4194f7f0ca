import type { Panel } from '../shell/panels';
import { GraphPanel } from './GraphPanel';
import './graphs.css';

export const panels: Panel[] = [{ id: 'graph', title: 'Graph', place: 'beside', order: 10, component: GraphPanel, follows: ['graphs'] }];
