# scripts/docs adds the folders, and the navigation from the README's table of pages.
site_name: gaskit
use_directory_urls: false
strict: true
theme:
  name: material
  font: false
  features: [navigation.top, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: blue grey
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: blue grey
extra_css: [wide.css]
plugins:
  - search:
      # So that a name is found where a bracket or a comma follows it.
      separator: '[\s\-.,:;(){}]+'
markdown_extensions:
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
