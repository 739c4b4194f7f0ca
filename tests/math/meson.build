suites += {'math': []}
