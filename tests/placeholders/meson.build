suites += {'placeholders': ['placeholders']}
