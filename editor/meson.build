# build.js knows when the page is up to date.
find_program('npm')
custom_target('editor-page',
  output: 'page',
  command: [find_program('node'), files('build.js'), '@OUTPUT@'],
  build_always_stale: true,
  install: true,
  install_dir: installed_page)
