# Stands in for the top meson.build of a release that test_releases.py has unpacked. It gives the
# release's own build files what they expect, but with today's libraries and command.
#
# A warning that needs no flag, such as for an undeclared function, means a broken program. The
# others do not: a later release may add members to a struct, and values to an enum.
project('released', 'c', 'cpp',
  default_options: ['c_std=c11', 'buildtype=plain', 'warning_level=0', 'werror=true'])

cc = meson.get_compiler('c')
bash = find_program('bash')
tool = find_program(get_option('command'))
cmocka = dependency('cmocka')
gaskit_dep = dependency('gaskit')
gaskit_content_dep = dependency('gaskit-content')
gaskit_enet_dep = dependency('gaskit-enet', required: get_option('enet'))
program_dep = gaskit_dep
has_content = true
has_enet = gaskit_enet_dep.found()

strict_args = []
lenient_args = []
posix_args = ['-D_XOPEN_SOURCE=700']
test_args = ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())]
test_deps = [gaskit_content_dep, cmocka]
support = static_library('support', 'tests/support/check.c', 'tests/support/stage.c',
  c_args: test_args, dependencies: test_deps)

subdir('examples')
subdir('tests/manual')
if has_arena
  subdir('tests/arena')
endif
if has_dedicated
  test('dedicated', bash, suite: 'examples',
    args: [files('examples/dedicated/play.sh'), meson.current_build_dir() / 'examples/dedicated', '3', '4'])
endif

# No program loads these, so they are played as the manual shows.
foreach name : ['duel', 'raid']
  test('balance ' + name, tool, suite: 'examples',
    args: ['sim', files('examples/balance/@0@.yaml'.format(name)), '--runs', '20'])
endforeach
