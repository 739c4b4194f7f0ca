dedicated = {}
foreach name : ['server', 'bot']
  dedicated += {name: executable(name, name + '.c', 'game.c',
    c_args: example_args + posix_args, dependencies: gaskit_enet_dep)}
endforeach
