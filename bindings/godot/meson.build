# The extension's library. build.sh configures this, with what Godot and gaskit's own build give it.
project('gaskit-godot', 'c',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'optimization=2', 'debug=false', 'b_lto=true', 'warning_level=2'])

cc = meson.get_compiler('c')
godot_api = get_option('godot_api')
gaskit_build = get_option('gaskit_build')

sources = files(
  'src/engine.h',
  'src/entry.c',
  'src/engine.c',
  'src/classes.c',
  'src/content.c',
  'src/names.c',
  'src/world.c',
  'src/roster.c',
  'src/bodies.c',
  'src/arguments.c',
  'src/actors.c',
  'src/input.c',
  'src/interface.c',
  'src/effects.c',
  'src/signals.c',
  'src/records.c',
  'src/queries.c',
  'src/physics.c',
  'src/saves.c',
  'src/network.c',
  'src/scripts.c',
  'src/members.c',
  'src/abilities.c',
  'src/waits.c',
  'src/script_errors.c',
  'src/debugger.c',
  'src/editor.c',
)

generated = custom_target('generated',
  input: sources,
  output: ['generated.c', 'generated.h', 'gaskit.gdextension'],
  command: ['/usr/bin/python3', '-B', files('generate/main.py'), godot_api / 'extension_api.json',
            '@OUTDIR@', '@INPUT@'],
  env: {'PYTHONPATH': meson.project_source_root() / '../common'},
  depend_files: [files('generate/declarations.py', 'generate/reference.py'),
                 godot_api / 'extension_api.json', gaskit_build / 'libgaskit.a'])

# The addon must need nothing installed, so all is linked in. The exception is civetweb on Linux, of
# which Debian has no static library: that one goes beside the extension.
archives = [gaskit_build / 'src/debugger/libgaskit-debugger.a',
            gaskit_build / 'src/content/libgaskit-content.a', gaskit_build / 'libgaskit.a']
libraries = [declare_dependency(link_args: archives), dependency('threads'),
             cc.find_library('m', required: false), cc.find_library('civetweb')]
foreach name : ['yaml-0.1', 'jansson', 'libsodium', 'libutf8proc']
  libraries += dependency(name, static: true)
endforeach

link_args = []
if host_machine.system() == 'windows'
  libraries += [cc.find_library('ws2_32'), cc.find_library('bcrypt')]
else
  # Godot has its own copies of some of these libraries, and neither may call the other's.
  link_args += ['-Wl,--exclude-libs,ALL', '-Wl,-Bsymbolic', '-Wl,--gc-sections']
  # Debian's libjansson.a names stdin as no shared library may, in a function that is never called.
  link_args += ['-Wl,--wrap=stdin', '-Wl,--defsym=__wrap_stdin=json_loadf']
endif

shared_library('gaskit-godot', sources, generated,
  build_rpath: '$ORIGIN',
  link_depends: archives,
  include_directories: include_directories('src', '../../include'),
  c_args: ['-isystem', godot_api] + cc.get_supported_arguments(
    '-ffp-contract=off', '-Wconversion', '-Wshadow', '-Wvla', '-Wstrict-prototypes', '-Wformat=2',
    '-Wundef', '-mtls-dialect=gnu2', '-Wno-missing-field-initializers'),
  link_args: link_args,
  dependencies: libraries,
  gnu_symbol_visibility: 'hidden')
