suites += {'content': ['documents', 'extending', 'scenarios', 'tables']}
