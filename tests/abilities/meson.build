suites += {'abilities': ['activation', 'chaos', 'inputs_down', 'held_triggers', 'payment', 'stock', 'targeting', 'tasks',
  'triggers']}
