suites += {'save': ['actors', 'files', 'kept', 'patches', 'ranges', 'released', 'replays', 'worlds']}
