suites += {'tags': ['container', 'ini', 'query', 'table']}
