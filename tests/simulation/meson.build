game = static_library('simulated-game', 
  'animation.c', 'code.c', 'content.c', 'moves.c', 'patrols.c', 'play.c', 'sequences.c',
  c_args: lenient_args, dependencies: program_dep.partial_dependency(compile_args: true, includes: true))
simulate = executable('gaskit-simulate', 'main.c',
  c_args: lenient_args, link_with: game, dependencies: program_dep)
test('simulation', simulate, suite: 'save', timeout: 300)

if cc.has_header('pthread.h')
  threads = executable('threads', 'threads.c',
    c_args: lenient_args, link_with: game, dependencies: [program_dep, dependency('threads')])
  test('threads', threads, suite: 'save', timeout: 300)
endif
