suites += {'path': []}
