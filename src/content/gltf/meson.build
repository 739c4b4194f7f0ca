content_sources += files()
