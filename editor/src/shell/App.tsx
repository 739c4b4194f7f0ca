import './shell.css';
import { TextPane } from '../text/TextPane';
import { useDisk } from '../store/disk';
import { followAddress } from './address';
import { Dialogs } from './dialogs';
import { Dock } from './Dock';
import { Header } from './Header';
import { IconButton } from './Icon';
import { bindKeys } from './keys';
import { placePanels, useLayout } from './layout';
import { dismiss, useNotices } from './notices';
import { PANELS } from './panels';
import { Sidebar } from './Sidebar';
import { Splitter } from './Splitter';

placePanels(PANELS);
followAddress();
bindKeys();

function Notices() {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices" role="status">
      {notices.map((notice) => (
        <div key={notice.text} className={`notice notice-${notice.kind}`}>
          <span>{notice.text}</span>
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}

function Workspace() {
  const layout = useLayout();
  const { text, beside, below, filled, textWidth } = layout;
  const height = below === 'problems' ? 'aboveProblems' : 'abovePanel';
  const hasText = text && filled === null;
  const hasBeside = beside !== null && filled !== 'below';
  const splitsTop = hasText && hasBeside;
  const splitsHeight = below !== null && filled === null;
  return (
    <main className="workspace">
      <div className="top" hidden={filled === 'below'} style={splitsHeight ? { flex: `0 0 ${layout[height]}%` } : {}}>
        <div className="text-place" hidden={!hasText} style={splitsTop ? { flex: `0 0 ${textWidth}%` } : {}}>
          <TextPane />
        </div>
        {splitsTop && <Splitter label="Width of the text" share="textWidth" />}
        <Dock place="beside" hidden={!hasBeside} />
      </div>
      {splitsHeight && <Splitter label="Height of the text" share={height} />}
      <Dock place="below" hidden={filled === 'beside'} />
    </main>
  );
}

export function App() {
  const ready = useDisk((disk) => disk.project !== null);
  const trouble = useDisk((disk) => disk.trouble);
  const hasSidebar = useLayout((layout) => layout.sidebar && layout.filled === null);
  const sidebarWidth = useLayout((layout) => layout.sidebarWidth);
  if (!ready) return <div className="empty">{trouble ?? 'Reading the files…'}</div>;
  return (
    <>
      <Header />
      {trouble !== null && (
        <div className="banner banner-bad" role="alert">
          {trouble} Your unsaved text is kept in this browser.
        </div>
      )}
      <div className="frame">
        <div className="sidebar-place" hidden={!hasSidebar} style={{ flexBasis: `${sidebarWidth}%` }}>
          <Sidebar />
        </div>
        {hasSidebar && <Splitter label="Width of the sidebar" share="sidebarWidth" />}
        <Workspace />
      </div>
      <Dialogs />
      <Notices />
    </>
  );
}
