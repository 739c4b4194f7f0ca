tool_sources += files(
  'call.c',
  'check.c',
  'command.c',
  'endpoints.c',
  'files.c',
  'names.c',
  'games.c',
  'paths.c',
  'plays.c',
  'process_posix.c',
  'process_windows.c',
  'worker.c',
)
tool_objects += serve_objects
tool_libraries += civetweb

# The command finds its page from where it is itself, so that an install can be moved.
installed_page = get_option('datadir') / 'gaskit/editor'
way_up = '.'
foreach folder : get_option('bindir').split('/')
  way_up = way_up / '..'
endforeach
tool_args += '-DEDIT_INSTALLED_PAGE="@0@"'.format(way_up / installed_page / 'page')
