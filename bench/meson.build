bench_sources = files(
  'busy.c',
  'calls.c',
  'casts.c',
  'formulas.c',
  'game.c',
  'graphs.c',
  'growth.c',
  'hitboxes.c',
  'horde.c',
  'main.c',
  'network.c',
  'patrols.c',
  'poses.c',
  'projectiles.c',
  'recordings.c',
  'saves.c',
  'selection.c',
  'snapshots.c',
  'space.c',
  'tags.c',
  'tree.c',
  'worlds.c',
)
bench_args = strict_args
bench_deps = [program_dep]
bench_objects = []
if cc.has_header('pthread.h')
  bench_sources += files('threads.c')
  bench_args += '-DBENCH_HAS_THREADS'
  bench_deps += dependency('threads')
endif
if has_content
  bench_sources += files('content.c', 'duels.c', 'skirmish.c')
  bench_args += '-DBENCH_HAS_CONTENT'
  bench_objects += libcontent.extract_all_objects(recursive: true)
  bench_deps += [content_libraries, content_threads]
endif
