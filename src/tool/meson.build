tool_sources = files(
  'check.c',
  'curve.c',
  'graph.c',
  'header.c',
  'load.c',
  'main.c',
  'plugin.c',
  'pose.c',
  'run.c',
  'schema.c',
  'sim.c',
  'system_posix.c',
  'system_windows.c',
  'tags.c',
)

# On Windows it starts at wmain, expands wildcards, and has as much stack as on Linux.
tool_link_args = []
if is_windows and cc.get_argument_syntax() == 'msvc'
  tool_link_args = ['wsetargv.obj', '/STACK:8388608']
elif is_windows
  tool_link_args = ['-municode', '-Wl,--stack,8388608']
endif

tool_objects = []
tool_libraries = []
tool_args = []
if has_civetweb
  subdir('edit')
endif
tool_sources += files('edit/missing.c')
