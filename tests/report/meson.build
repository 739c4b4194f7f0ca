suites += {'report': ['reports']}
