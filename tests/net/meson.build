suites += {'net': ['prediction']}
