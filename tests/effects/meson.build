suites += {'effects': ['application', 'attributes', 'cues', 'defaults', 'magnitudes', 'model', 'rules']}
