if under_wine and has_content
  foreach name : ['archive', 'like_msvc']
    test(name, bash, args: [files('test_@0@.sh'.format(name)), meson.project_build_root()],
      suite: 'windows', timeout: 600, protocol: 'tap', priority: 1)
  endforeach
endif

# The script builds these by itself. clang-tidy reads only the files that have a target.
executable('from-main', 'from_main.c', dependencies: program_dep, build_by_default: false)
if has_civetweb
  executable('watched', 'watched.c', c_args: lenient_args, dependencies: gaskit_debugger_dep, build_by_default: false)
endif
