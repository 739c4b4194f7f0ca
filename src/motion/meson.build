subdir('patrols')
subdir('cameras')
subdir('animation')
