export { GraphViewer } from './GraphViewer';
