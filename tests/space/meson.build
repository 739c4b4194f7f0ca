suites += {'space': ['space']}
