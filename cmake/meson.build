# From the libraries' folder to the headers', so that the installed tree can be moved.
fs = import('fs')
headers = get_option('includedir')
if fs.is_absolute(get_option('libdir'))
  headers = get_option('prefix') / headers
else
  foreach step : get_option('libdir').split('/')
    headers = '..' / headers
  endforeach
endif

foreach name : ['gaskit-config.cmake', 'gaskit-config-version.cmake']
  configure_file(input: name + '.in', output: name, format: 'cmake@',
    configuration: {'HEADERS': headers, 'OPTIONS': ';'.join(public_args), 'VERSION': meson.project_version()},
    install_dir: get_option('libdir') / 'cmake/gaskit')
endforeach
