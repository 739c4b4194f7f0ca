suites += {'effects': ['application', 'attributes', 'cues', 'defaults', 'formula_model', 'live_formulas', 'magnitudes', 'model', 'refreshing',
  'rules']}
