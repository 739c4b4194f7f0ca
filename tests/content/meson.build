suites += {'content': ['documents', 'extending', 'hints', 'json', 'names', 'scenarios', 'tables']}
