game = static_library('simulated-game', 
  'animation.c', 'code.c', 'content.c', 'formulas.c', 'keeping.c', 'moves.c', 'numbers.c', 'online.c', 'patches.c', 'patrols.c', 'play.c', 'probes.c', 'sequences.c',
  'reviewed.c', 'rules.c', 'scripts.c', 'served.c',
  'space.c',
  'spawning.c',
  'routines.c',
  'teams.c',
  'waits.c',
  '../support/belief.c', '../support/link.c',
  c_args: lenient_args, dependencies: program_dep.partial_dependency(compile_args: true, includes: true))
simulate = executable('gaskit-simulate', 'main.c',
  c_args: lenient_args, link_with: game, dependencies: program_dep)
seeds = get_option('optimization') == '0' ? '4' : '20'
test('simulation', simulate, args: ['1', seeds], suite: ['save', 'simulation'], timeout: 300, priority: 1)
test('simulation-formulas', simulate, args: ['1000001', '1'], suite: ['save', 'simulation'], timeout: 300)
test('simulation-altered-stride', simulate, args: ['1000058', '1'], suite: ['save', 'simulation'], timeout: 300)

test('simulation-numbers', simulate, args: ['5000001', '1'], suite: ['save', 'simulation'], timeout: 300)
test('simulation-routines', simulate, args: ['50000001', '1'], suite: ['save', 'simulation'], timeout: 300)
test('simulation-space', simulate, args: ['40000001', '4'], suite: ['save', 'simulation'], timeout: 300)
test('simulation-spawning', simulate, args: ['3000001', '2'], suite: ['save', 'simulation'], timeout: 300)
test('simulation-teams', simulate, args: ['20000001', '1'], suite: ['save', 'simulation'], timeout: 300)

test('simulation-waits', simulate, args: ['30000001', '1'], suite: ['save', 'simulation'], timeout: 300)

if cc.has_header('pthread.h')
  threads = executable('threads', 'threads.c',
    c_args: lenient_args, link_with: game, dependencies: [program_dep, dependency('threads')])
  test('threads', threads, suite: ['save', 'simulation'], timeout: 300)
endif
