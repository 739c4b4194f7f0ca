suites += {'camera': ['arm', 'framing', 'input', 'modes', 'motion', 'numbers', 'tracking',
                      'volumes']}
