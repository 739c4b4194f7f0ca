suites += {'motion': []}
subdir('patrols')
subdir('animation')
