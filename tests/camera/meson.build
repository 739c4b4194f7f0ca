suites += {'camera': []}
