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
foreach name : ['model', 'ground', 'view', 'words', 'rows', 'shapes', 'chart', 'pointer', 'map', 'inspector', 'log', 'main']
  page_script += fs.read('page/@0@.js'.format(name)) + '\n'
endforeach
page_text = fs.read('page/page.html').replace('/*STYLE*/', fs.read('page/page.css'))
page_text = page_text.replace('/*SCRIPT*/', page_script)
# A question mark could start a trigraph.
page_text = page_text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?')
page_halves = page_text.replace('\n', '\\n",\n"').split('/*DATA*/')
configure_file(input: 'report_page.h.in', output: 'report_page.h',
  configuration: {'before': '"' + page_halves[0] + '"', 'after': '"' + page_halves[1] + '"'})
