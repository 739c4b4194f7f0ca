suites += {'content': ['documents', 'extending', 'hints', 'json', 'scenarios', 'tables']}
