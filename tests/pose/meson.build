suites += {'pose': []}
