debugger_libraries = [civetweb, is_windows ? [] : dependency('threads')]

libgaskit_debugger = library('gaskit-debugger',
  'debugger.c',
  'monitor.c',
  objects: [utility_objects, serve_objects],
  include_directories: private_includes,
  c_args: library_args + posix_args,
  link_with: libgaskit,
  dependencies: [debugger_libraries, libm],
  gnu_symbol_visibility: 'hidden',
  kwargs: installed_library)

gaskit_debugger_dep = declare_dependency(link_with: libgaskit_debugger, dependencies: gaskit_dep)
meson.override_dependency('gaskit-debugger', gaskit_debugger_dep)

pkgconfig.generate(libgaskit_debugger, requires: this_runtime,
  description: 'Shows a running gaskit game in the page of gaskit edit')
