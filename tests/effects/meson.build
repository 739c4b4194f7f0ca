suites += {'effects': ['application', 'attributes', 'cues', 'defaults', 'formula_model', 'hits', 'intercepting_steps', 'live_formulas', 'magnitudes', 'model',
  'pools', 'refreshing', 'rules']}
