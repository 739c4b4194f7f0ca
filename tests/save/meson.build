suites += {'save': ['actors', 'altered', 'files', 'kept', 'patched_effects', 'patches', 'ranges', 'released', 'replays', 'worlds']}
