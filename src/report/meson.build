runtime_sources += files(
  'events.c',
  'lanes.c',
  'map.c',
  'notice_text.c',
  'page.c',
  'places.c',
  'records.c',
  'report.c',
  'strings.c',
)

# The page becomes C strings, one a line because C limits their length. Meson watches what it reads.
fs = import('fs')
page_script = ''
# The editor imports these modules. Here they are joined into one, without their imports, so no two
# may declare the same name.
foreach name : [
  'moments', 'model', 'ground', 'words', 'parts', 'pens', 'viewpoint',
  'rows', 'shapes', 'chart', 'pointer', 'lanes', 'atlas', 'figures', 'map', 'lines', 'log',
  'explanation', 'totals', 'card', 'inspector', 'views', 'main',
]
  after_imports = fs.read('page/@0@.js'.format(name)).replace('\r', '').split('.js";\n')[-1]
  page_script += after_imports.replace('\nexport ', '\n') + '\n'
endforeach
page_text = fs.read('page/page.html').replace('/*STYLE*/', fs.read('page/views.css'))
page_text = page_text.replace('/*COLOURS*/', fs.read('page/colours.css'))
page_text = page_text.replace('/*SCRIPT*/', page_script)
# A question mark could start a trigraph.
page_text = page_text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?')
page_halves = page_text.replace('\n', '\\n",\n"').split('/*DATA*/')
configure_file(input: 'report_page.h.in', output: 'report_page.h',
  configuration: {'before': '"' + page_halves[0] + '"', 'after': '"' + page_halves[1] + '"'})
