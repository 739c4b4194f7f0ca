runtime_sources += files('geometry.c')
subdir('patrols')
subdir('cameras')
subdir('animation')
