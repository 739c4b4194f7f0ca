lenient_args = cc.get_supported_arguments('-Wno-missing-field-initializers', '-Wno-missing-braces')
subdir('simulation')

cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# A script cannot start a Windows program by itself, so it is given a launcher.
under_wine = is_windows and meson.is_cross_build()
launcher = files('support/under_wine.sh.in')
if has_content
  tool_for_scripts = tool
  if under_wine
    tool_for_scripts = configure_file(input: launcher, output: 'gaskit', configuration: {'PROGRAM': tool.full_path()})
  endif
endif

# Each folder adds its suite: a list of the NAMEs of its test_NAME.c files.
suites = {}
subdir('tags')
subdir('math')
subdir('path')
subdir('camera')
if has_content
  subdir('world')
  subdir('space')
  subdir('effects')
  subdir('actions')
  subdir('abilities')
  subdir('spawning')
  subdir('interface')
  subdir('formulas')
  subdir('pose')
  subdir('content')
  subdir('save')
  subdir('sequence')
  subdir('motion')
  subdir('placeholders')
  subdir('review')
  subdir('net')
  subdir('report')
  subdir('sim')
endif

test_args = lenient_args + ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())]
test_deps = [gaskit_dep, cmocka, dependency('threads')]
support_sources = files('support/check.c')
if has_content
  test_deps += gaskit_content_dep
  support_sources += files('support/stage.c', 'support/belief.c', 'support/link.c', 'net/match.c')
else
  warning('Without libgaskit-content, only the suites that need no content are built')
endif
# Hidden, or a shared library would call the stage's `send` in place of the system's.
support = static_library('support', support_sources, c_args: test_args, dependencies: test_deps,
  gnu_symbol_visibility: 'hidden')

foreach suite, names : suites
  foreach name : names
    program = executable('@0@-@1@'.format(suite, name), suite / 'test_@0@.c'.format(name),
      c_args: test_args, link_with: support, dependencies: test_deps,
      override_options: ['optimization=0'])
    # Meson goes by the exit code, because cmocka prints a skipped test as "not ok".
    test(name, program, suite: suite, timeout: 300, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})
  endforeach
endforeach

subdir('core')
test('notice_kinds',
  executable('world-notice_kinds', 'world/test_notice_kinds.c', 'support/check.c',
    include_directories: private_includes, c_args: [test_args, public_args],
    objects: libgaskit.extract_all_objects(recursive: true), dependencies: [cmocka, libm]),
  suite: 'world', env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'})

if has_content
  subdir('fuzz')
  subdir('inspect')
endif

bash = find_program('bash', required: false)
if has_content and bash.found()
  test('tool', bash, args: [files('tool/test_tool.sh'), tool_for_scripts],
    suite: 'content', timeout: 300, protocol: 'tap')
  foreach name : ['files', 'names', 'network']
    test('tool-' + name, bash, args: [files('tool/test_@0@.sh'.format(name)), tool_for_scripts],
      suite: 'content', timeout: 300, protocol: 'tap', env: {'GASKIT_SYSTEM': host_machine.system()})
  endforeach
  plugin = shared_module('game', '../examples/plugin/plugin.c', c_args: private_args,
    gnu_symbol_visibility: 'hidden', dependencies: gaskit_dep)
  failing_plugin = shared_module('failing', 'tool/failing_plugin.c', dependencies: gaskit_dep)
  no_plugin = shared_module('no-plugin', 'tool/failing_plugin.c', c_args: '-Dgas_define_plugin=misnamed',
    dependencies: gaskit_dep)
  test('tool-plugins', bash, args: [files('tool/test_plugins.sh'), tool_for_scripts, plugin, failing_plugin, no_plugin],
    suite: 'content', timeout: 300, protocol: 'tap')
  test('commands', bash, args: [files('sim/test_commands.sh'), tool_for_scripts],
    suite: 'sim', timeout: 300, protocol: 'tap')
  if both and host_machine.system() == 'linux' and get_option('b_sanitize') == 'none'
    test('packaging', bash, args: files('packaging/test_packaging.sh'),
      suite: 'packaging', timeout: 600, protocol: 'tap', priority: 1)
  endif
endif

if has_content
  subdir('manual')
  subdir('schema')
endif

if has_enet
  subdir('enet')
endif

if has_arena
  subdir('arena')
endif

if has_content
  subdir('compatibility')
endif

subdir('packaging')
subdir('windows')
