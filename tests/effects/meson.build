suites += {'effects': ['application', 'attributes', 'cues', 'magnitudes', 'model', 'rules']}
