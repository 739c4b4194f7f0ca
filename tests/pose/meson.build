suites += {'pose': ['animator', 'blend_spaces', 'clips', 'gltf', 'hitboxes', 'ik', 'montages', 'poses']}
