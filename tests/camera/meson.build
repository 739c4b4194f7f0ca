suites += {'camera': ['framing', 'input', 'modes', 'motion', 'volumes']}
