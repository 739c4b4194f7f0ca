example_args = strict_args + ['-DEXAMPLES_FOLDER="@0@"'.format(meson.current_source_dir())]

examples = {
  'duel': 'duel/duel.c',
  'tags': '01_tags.c',
  'effects': '02_effects.c',
  'ability': '03_ability.c',
  'cues': '04_cues.c',
  'rollback': '05_rollback.c',
  'task_kind': '06_task_kind.c',
}
content_examples = {
  'content': '08_content.c',
  'node': '09_node.c',
  'card_battler': 'designs/card_battler.c',
  'moba_hero': 'designs/moba_hero.c',
  'fighter': 'designs/fighter.c',
  'shooter': ['shooter/link.c', 'shooter/main.c', 'shooter/match.c', 'shooter/rifle.c',
              'shooter/soldier.c'],
  'dungeon': ['dungeon/damage.c', 'dungeon/game.c', 'dungeon/items.c', 'dungeon/main.c'],
}

foreach name, source : examples
  test(name, executable(name, source, c_args: example_args, dependencies: program_dep),
    suite: 'examples')
endforeach

foreach name, source : has_content ? content_examples : {}
  test(name, executable(name, source, c_args: example_args, dependencies: gaskit_content_dep),
    suite: 'examples')
endforeach

foreach flag : has_content ? ['--sync-test', '--via-save', '--step=0.016'] : []
  test('level ' + flag, tool, args: ['run', files('level/crypt.yaml'), '--quiet', flag],
    suite: 'examples')
endforeach

foreach flag : has_content ? ['--step=0.1', '--sync-test', '--via-save', '--via-network'] : []
  foreach name : ['lunge', 'ogre']
    test(name + ' ' + flag, tool, args: ['run', files('models' / name + '.yaml'), '--quiet', flag],
      suite: 'examples')
  endforeach
endforeach

if has_content
  subdir('guards')
  subdir('keep')
  subdir('mechanics')
  subdir('in-c')
  subdir('rifleman')
endif

subdir('ggpo')
if has_enet
  subdir('dedicated')
endif

has_arena = false
subdir('arena')

if add_languages('cpp', native: false, required: get_option('tests'))
  cpp_example = executable('cpp', '07_cpp.cpp',
    cpp_args: meson.get_compiler('cpp').get_supported_arguments('-Wpedantic'),
    override_options: ['cpp_std=c++17'],
    dependencies: program_dep)
  test('cpp', cpp_example, suite: 'examples')
endif
