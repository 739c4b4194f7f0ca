# The manual's blocks of code, each compiled or loaded as it is printed.
python = find_program('python3')
pages = files('../../README.md')
foreach page : ['abilities', 'actions', 'animation', 'c-abilities', 'camera', 'combat', 'concepts', 'debugger', 'first-ability', 'formulas', 'game-loop', 'godot', 'graphs', 'interface',
    'content', 'effects', 'tags', 'door-and-intro', 'hero-kit', 'multiplayer', 'two-weapons', 'hitboxes', 'montages', 'networking', 'paths', 'report', 'retargeting', 'saves', 'scenarios', 'simulator', 'space', 'spawning', 'teams', 'timelines', 'transport']
  pages += files('../../docs/@0@.md'.format(page))
endforeach
blocks = custom_target('manual-blocks', input: pages, output: 'blocks.h',
  command: [python, files('extract.py'), '@OUTPUT@', '@INPUT@'])
configure_file(input: 'soldier.gltf', output: 'soldier.gltf', copy: true)
configure_file(input: '../../examples/models/guard.gltf', output: 'guard.gltf', copy: true)

foreach name : ['actions', 'animation', 'basics', 'c_abilities', 'combat', 'formulas', 'interface', 'levels', 'networking', 'space', 'spawning', 'teams'] + (has_enet ? ['transport'] : []) + (has_civetweb ? ['debugger'] : [])
  program = executable('manual-' + name, 'test_@0@.c'.format(name), blocks,
    c_args: test_args, link_with: support, override_options: ['optimization=0'],
    dependencies: test_deps + (name == 'transport' ? [gaskit_enet_dep] : []) + (name == 'debugger' ? [gaskit_debugger_dep] : []))
  test(name, program, suite: 'manual', timeout: 300, env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
    workdir: meson.current_build_dir())
endforeach

test('pages', python, args: [files('test_pages.py'), cc.cmd_array()], suite: 'manual', protocol: 'tap')

if bash.found()
  program = executable('first-ability', 'first_ability.c', blocks,
    c_args: lenient_args, dependencies: [gaskit_dep, gaskit_content_dep])
  test('first-ability', bash, args: [files('test_first_ability.sh'), program],
    suite: 'manual', workdir: meson.current_build_dir())

  program = executable('multiplayer', 'multiplayer.c', blocks,
    c_args: lenient_args, dependencies: [gaskit_dep, gaskit_content_dep])
  test('walk-throughs', bash, args: [files('test_walk_throughs.sh'), tool, program],
    suite: 'manual', timeout: 300, workdir: meson.current_build_dir())
endif
