bench_sources = files(
  'calls.c',
  'game.c',
  'graphs.c',
  'main.c',
  'network.c',
  'patrols.c',
  'poses.c',
  'selection.c',
  'tags.c',
  'tree.c',
  'worlds.c',
)
bench_args = strict_args
bench_deps = [program_dep]
if has_content
  bench_sources += files('duels.c')
  bench_args += '-DBENCH_HAS_CONTENT'
  bench_deps += declare_dependency(link_with: both ? libcontent.get_static_lib() : libcontent)
endif
