wanted = get_option('arena').require(has_content,
  error_message: 'the arena loads YAML, so it needs -Dcontent=enabled')
arena_deps = []
foreach name : ['sdl2', 'SDL2_ttf', 'cglm', 'libpng']
  # As system headers, they are not held to this project's warnings.
  arena_deps += dependency(name, required: wanted, include_type: 'system')
  if not arena_deps[-1].found()
    subdir_done()
  endif
endforeach
has_arena = true
arena_deps += gaskit_content_dep

# SDL.h would otherwise bring in every x86 intrinsic, which takes longer than our own code.
arena_args = ['-DSDL_DISABLE_IMMINTRIN_H',
              '-DARENA_CONTENT="@0@"'.format(meson.current_source_dir() / 'content/arena.yaml')]
if has_civetweb
  arena_deps += gaskit_debugger_dep
  arena_args += '-DARENA_HAS_DEBUGGER'
endif

# All but main, for the tests to drive.
arena_dep = declare_dependency(
  link_with: static_library('arena-parts',
    'game/actors.c',
    'game/bots.c',
    'game/clips.c',
    'game/controls.c',
    'game/figure.c',
    'game/game.c',
    'game/ground.c',
    'game/movement.c',
    'host/debugging.c',
    'host/files.c',
    'host/history.c',
    'host/input.c',
    'host/options.c',
    'host/screen.c',
    'host/session.c',
    'view/canvas.c',
    'view/fighters.c',
    'view/hud.c',
    'view/inspector.c',
    'view/scenery.c',
    'view/screenshot.c',
    'view/shapes.c',
    'view/sparks.c',
    'view/spells.c',
    'view/stage.c',
    'view/status.c',
    'view/tooltips.c',
    c_args: strict_args + arena_args, dependencies: arena_deps),
  include_directories: '.',
  compile_args: arena_args,
  dependencies: arena_deps)

arena = executable('arena', 'main.c', c_args: strict_args, dependencies: arena_dep)

arena_plugin = shared_module('arena-plugin', 'plugin.c', 'game/clips.c', name_prefix: '',
  c_args: strict_args, gnu_symbol_visibility: 'hidden', dependencies: gaskit_dep)
