# The native library of the C# packages: libgaskit, libgaskit-content and their dependencies as one
# file, so that a game needs nothing installed.
for_windows = host_machine.system() == 'windows'

archives = []
foreach name : content_library_names
  archives += dependency(name, static: true)
endforeach

link_args = []
if not for_windows
  # It calls its own functions, even in a process that has another copy of one of these libraries.
  link_args += ['-Wl,--exclude-libs,ALL', '-Wl,-Bsymbolic']
  # Debian's libjansson.a names stdin in a way that no shared library may. Only json_loadf does so,
  # and gaskit neither calls that nor reads stdin, so any address serves.
  link_args += ['-Wl,--wrap=stdin', '-Wl,--defsym=__wrap_stdin=json_loadf']
endif

shared_library('gaskit_native',
  objects: [libgaskit.extract_all_objects(recursive: true),
            libcontent.extract_all_objects(recursive: false)],
  name_prefix: for_windows ? '' : 'lib',
  link_args: link_args,
  dependencies: [archives, libm, content_threads],
  build_by_default: false)
