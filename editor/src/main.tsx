import './shell/theme.css';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App';
import { followDisk } from './store/disk';
import { currentDoc, edit, useDocuments } from './store/documents';
import { followProblems } from './store/problems';
import { loadSchema } from './store/schema';

/** For the browser's console and the tests. */
const gaskit = { currentDoc, edit, useDocuments };
declare global {
  interface Window {
    gaskit: typeof gaskit;
  }
}
window.gaskit = gaskit;

followProblems();
followDisk();
loadSchema();
createRoot(document.getElementById('editor')!).render(<App />);
