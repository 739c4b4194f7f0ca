suites += {'interface': ['bars', 'descriptions', 'previews']}
