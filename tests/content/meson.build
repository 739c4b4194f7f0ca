suites += {'content': ['documents', 'scenarios', 'tables']}
